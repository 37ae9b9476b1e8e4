package fmc.formats.grids;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether two spellings are of one unit, as m s**-1 and m/s are. */
public final class UnitSpelling {
    /** Each line has spellings of one unit, in lower case. The first stands for them all. */
    private static final List<String> SYNONYMS = List.of(
            "pa pascal pascals",
            "hpa mb mbar millibar millibars hectopascal hectopascals",
            "k kelvin kelvins degk degreek degreesk degreekelvin degreeskelvin",
            "degc c °c celsius degreec degreesc degreecelsius degreescelsius",
            "m meter meters metre metres gpm",
            "s sec second seconds",
            "d day days",
            "% percent");

    private static final Pattern FACTOR = Pattern.compile("(/?)\\s*([\\p{L}°%]+|\\d+(?:\\.\\d+)?(?:e-?\\d+)?)(-?\\d)?");

    private UnitSpelling() {}

    /** Whether they are one unit. One that is not stated may be any. */
    public static boolean areAlike(String first, String second) {
        return first.isBlank() || second.isBlank() || powers(first).equals(powers(second));
    }

    /** The pascals in a unit of pressure, or 1 for any other unit. */
    public static double pascals(String unit) {
        return powers(unit).equals(Map.of("hpa", 1)) ? 100 : 1;
    }

    private static Map<String, Integer> powers(String unit) {
        String plain = unit.toLowerCase(Locale.ROOT).replaceAll("\\*\\*|\\^|(?<=deg|degree|degrees)[_ ]", "");
        Map<String, Integer> powers = new HashMap<>();
        for (Matcher factor = FACTOR.matcher(plain); factor.find(); ) {
            int power = (factor.group(1).isEmpty() ? 1 : -1)
                    * (factor.group(3) == null ? 1 : Integer.parseInt(factor.group(3)));
            powers.merge(usual(factor.group(2)), power, Integer::sum);
        }
        powers.remove("1");
        powers.values().removeIf(power -> power == 0);
        return powers;
    }

    private static String usual(String word) {
        return SYNONYMS.stream()
                .map(line -> List.of(line.split(" ")))
                .filter(line -> line.contains(word))
                .map(line -> line.get(0))
                .findFirst()
                .orElse(word);
    }
}
