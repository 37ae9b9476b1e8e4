package fmc.config.json;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Suggests the nearest valid name for one that is not known. */
public final class Spelling {
    private static final int LISTED = 20;

    private Spelling() {}

    /** Says that a name is unknown, and gives the nearest valid one and the others. */
    public static String unknown(String what, String name, Collection<String> known) {
        String problem = "unknown " + what + " \"" + name + "\"; ";
        if (known.isEmpty()) {
            return problem + "there are none here, so remove it";
        }
        String typed = name.substring(0, Math.min(name.length(), 100)).toLowerCase(Locale.ROOT);
        String nearest = Collections.min(
                known, Comparator.comparingInt(other -> distance(typed, other.toLowerCase(Locale.ROOT))));
        String all = known.stream().distinct().limit(LISTED).collect(Collectors.joining(", "));
        return problem + "did you mean \"" + nearest + "\"? The choices are " + all
                + (known.size() > LISTED ? ", ..." : "");
    }

    /** Levenshtein's distance. */
    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < b.length(); j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[b.length()];
    }
}
