package fmc.ingest.roles;

import fmc.api.source.Sheet;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds columns whose digits spell something that is no quantity: a date, a moment, a postal code, a phone number. */
final class CodedColumns {
    private static final Pattern WORD_BREAK =
            Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\d)|[^\\p{L}\\d]+");

    /** As in income_by_zip, sales_to_date and lines_of_code, whose last words do not say what they hold. */
    private static final Pattern QUALIFIED = Pattern.compile("(?!date ).* (by|per|of|to|in|since|until|from) .*");

    private static final Pattern DURATION = words("elapsed|duration|latency|run|cpu|wall|response|total", true);
    private static final Pattern MOMENT =
            words("(date|unix)?time(stamp)?|date|ts|t|epoch|unix|utc|created|updated|modified|at", true);
    private static final Pattern DATE = words("(birth)?date|dob|birthday|dt|day|month|period|y+m+d*", false);
    private static final Pattern SERIAL_DATE = words("(birth)?date|dob|date( of)? \\p{L}+", false);
    private static final Pattern POSTAL =
            words("zip(code)?|zcta|post(al|code)|postalcode|plz|cep|pincode|fips|geoid|census tract", false);
    private static final Pattern REGISTERED =
            words("(tele|cell)?phone|phonenumber|tel|mobile|fax|msisdn|ssn|isbn|ean|upc|gtin|imei", false);
    private static final Pattern CODE = words(".+ code", false);

    /** Without a name, so many different values must all be dates. */
    private static final int FEWEST_DAYS = 3;

    private static final int FEWEST_MONTHS = 6;

    /** The seconds from 1970 to 1980, and to 2040. */
    private static final double EARLIEST = 3.2e8;

    private static final double LATEST = 2.2e9;

    private CodedColumns() {}

    /** A name that has one of these words: anywhere, or else at its end but for a word such as "number". */
    private static Pattern words(String words, boolean anywhere) {
        return Pattern.compile(
                "(.* )?(" + words + ")" + (anywhere ? "( .*)?" : "( (code|number|num|no|nr|key|\\d+))?"));
    }

    /** Those of some columns that are coded, each with the evidence. */
    static Map<Integer, String> among(Sheet sheet, Map<Integer, ColumnValues> columns) {
        Map<Integer, String> found = new TreeMap<>();
        columns.forEach((column, values) -> {
            String evidence = evidence(sheet.names().get(column), values);
            if (!evidence.isEmpty()) {
                found.put(column, evidence);
            }
        });
        List<Integer> whole = columns.entrySet().stream()
                .filter(entry -> !found.containsKey(entry.getKey()) && mayBePadded(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        FirstCells.of(sheet, whole).forEach((column, cells) -> {
            if (arePadded(cells)) {
                found.put(column, "its whole numbers have leading zeros, as codes do");
            }
        });
        return found;
    }

    /** Whether a column is worth reading again, as text. Ratings and sparse counts are not. */
    private static boolean mayBePadded(ColumnValues values) {
        return values.first().allMatch(value -> value % 1 == 0 && value >= 0)
                && values.first().anyMatch(value -> value > 10)
                && !values.startMostlyZero();
    }

    /** Hours, days and bearings are padded too, but are shorter, or are times of day. */
    private static boolean arePadded(List<String> cells) {
        return cells.stream().anyMatch(cell -> cell.startsWith("0"))
                && cells.stream()
                        .allMatch(cell -> cell.length() >= 4 && cell.chars().allMatch(Character::isDigit))
                && !cells.stream().allMatch(cell -> cell.matches("[0-2]\\d[0-5]\\d"));
    }

    /** Why a column is no quantity; empty if it may be one. */
    private static String evidence(String title, ColumnValues values) {
        // Zero often stands for an unknown code, and says nothing either way.
        if (values.first().noneMatch(value -> value > 0)) {
            return "";
        }
        String spaced = WORD_BREAK.matcher(title).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
        String name = QUALIFIED.matcher(spaced).matches() ? "" : spaced;
        if (areDates(name, values)) {
            return "it holds dates";
        } else if (MOMENT.matcher(name).matches()
                && !DURATION.matcher(name).matches()
                && values.all(value -> value == 0 || isMoment(value))) {
            return "its name and its values make it a time since 1970";
        } else if (POSTAL.matcher(name).matches() && values.all(value -> isCode(value, 100))) {
            return "its name and its whole numbers make it the code of a place";
        } else if ((REGISTERED.matcher(name).matches() && values.all(value -> isCode(value, 1e6)))
                || (CODE.matcher(name).matches() && values.all(value -> value % 1 == 0))
                || (IdColumns.isHinted(title) && haveOneLength(values))) {
            return "its name and its whole numbers make it a code";
        }
        return "";
    }

    private static boolean isCode(double value, double least) {
        return value == 0 || (value % 1 == 0 && value >= least);
    }

    /** Whether they are whole, and all have as many digits, which are five or more. */
    private static boolean haveOneLength(ColumnValues values) {
        double least = Math.pow(10, Math.floor(Math.log10(values.first().max().orElseThrow())));
        return least >= 1e4 && values.all(value -> value % 1 == 0 && value >= least && value < 10 * least);
    }

    private static boolean areDates(String name, ColumnValues values) {
        boolean named = DATE.matcher(name).matches();
        if (values.all(value -> value == 0 || isDay(value))) {
            return named || values.first().distinct().count() >= FEWEST_DAYS;
        } else if (values.all(value -> value == 0 || isDay(100 * value + 1))) {
            return named || values.first().distinct().count() >= FEWEST_MONTHS;
        }
        // The days since 1900 or 1960, as spreadsheets and SAS count them, or a date's digits in another order.
        return SERIAL_DATE.matcher(name).matches() && values.all(value -> value == 0 || value >= 1e4);
    }

    /** As yyyymmdd, perhaps followed by hh, hhmm or hhmmss. Databases write 99991231 for "never". */
    private static boolean isDay(double value) {
        if (value % 1 != 0 || value < 1e7 || value >= 1e14) {
            return false;
        }
        long digits = (long) value;
        while (digits >= 100_000_000) {
            if (digits % 100 > (digits < 10_000_000_000L ? 24 : 59)) {
                return false;
            }
            digits /= 100;
        }
        int year = (int) (digits / 10_000);
        int month = (int) (digits / 100 % 100);
        return ((year >= 1800 && year <= 2100) || year == 9999)
                && month >= 1
                && month <= 12
                && YearMonth.of(year, month).isValidDay((int) (digits % 100));
    }

    /** In seconds, milliseconds, microseconds or nanoseconds. */
    private static boolean isMoment(double value) {
        for (double unit = 1; unit <= 1e9; unit *= 1000) {
            if (value >= EARLIEST * unit && value <= LATEST * unit) {
                return true;
            }
        }
        return false;
    }
}
