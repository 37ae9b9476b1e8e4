package fmc.formats.sheet;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.formats.cells.Cells;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the columns that an entry in a list of columns stands for. The first reading that fits is taken: an index, a
 * name or an alias; a list's name; a range with both its ends, such as {@code 2-5} or {@code q1:q10}; a pattern, such as
 * {@code CD*}.
 */
public final class ColumnSelector {
    private static final List<String> RANGE_MARKS = List.of(":", "..", "-");
    private static final Pattern INDEX = Pattern.compile("0|[1-9]\\d{0,8}");

    /** A wildcard, a set of letters and digits in brackets, or any other character. */
    private static final Pattern GLOB_PART = Pattern.compile("(?s)\\*+|\\[!?(\\p{Alnum}(-\\p{Alnum})?){1,64}]|.");

    private final List<String> names;
    private final Map<String, Integer> known;
    private final Map<String, List<Integer>> lists;

    public ColumnSelector(List<String> names, Map<String, Integer> aliases, Map<String, List<Integer>> lists) {
        this.names = names;
        this.lists = lists;
        known = new HashMap<>(aliases);
        for (int c = 0; c < names.size(); c++) {
            known.put(names.get(c), c);
        }
    }

    public ColumnSelector(List<String> names) {
        this(names, Map.of(), Map.of());
    }

    /** Whether the entry is one column's index, name or alias. */
    public boolean isLiteral(Column entry) {
        return entry.name() == null || known.containsKey(entry.name());
    }

    /** The indices of the entry's columns, of which there is at least one. */
    public List<Integer> select(Column entry) {
        // A number past the last index may be a name, such as a year.
        String text = entry.name() == null && entry.index() >= names.size() ? entry.toString() : entry.name();
        if (text == null) {
            return List.of(entry.in(names));
        } else if (known.containsKey(text)) {
            return List.of(known.get(text));
        }
        List<Integer> found = lists.containsKey(text) ? lists.get(text) : range(text);
        found = found.isEmpty() ? matching(text) : found;
        return found.isEmpty() ? List.of(entry.in(names)) : found;
    }

    private List<Integer> range(String text) {
        for (String mark : RANGE_MARKS) {
            List<int[]> readings = new ArrayList<>();
            for (int at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
                String first = text.substring(0, at).strip();
                String last = text.substring(at + mark.length()).strip();
                int[] ends = ends(first, last);
                // "-1" would read as "from the start", where "the last" was meant.
                if (ends[0] >= 0 && ends[1] >= 0 && !(first.isEmpty() && mark.equals("-"))) {
                    readings.add(ends);
                }
            }
            if (readings.size() > 1) {
                throw new InputException(
                        Cells.show(text) + " can be split into a range in several ways; give its ends as indices");
            } else if (readings.size() == 1) {
                return between(text, readings.get(0)[0], readings.get(0)[1]);
            }
        }
        return List.of();
    }

    /** Two numbers are names only if both are. An end that is left out is the table's own. */
    private int[] ends(String first, String last) {
        boolean indices = INDEX.matcher(first).matches()
                && INDEX.matcher(last).matches()
                && !(known.containsKey(first) && known.containsKey(last));
        return new int[] {
            first.isEmpty() ? 0 : end(first, indices), last.isEmpty() ? names.size() - 1 : end(last, indices)
        };
    }

    private int end(String text, boolean index) {
        return !index && known.containsKey(text)
                ? known.get(text)
                : INDEX.matcher(text).matches() ? Integer.parseInt(text) : -1;
    }

    private List<Integer> between(String text, int first, int last) {
        if (Math.max(first, last) >= names.size()) {
            throw new InputException("the range " + Cells.show(text) + " passes the last column, which is "
                    + (names.size() - 1) + "; indices start at 0, and a range includes both its ends");
        } else if (first > last) {
            throw new InputException("the range " + Cells.show(text) + " runs backwards; swap its ends");
        }
        return IntStream.rangeClosed(first, last).boxed().toList();
    }

    private List<Integer> matching(String glob) {
        Pattern pattern = Pattern.compile(
                GLOB_PART.matcher(glob).replaceAll(part -> Matcher.quoteReplacement(regex(part))), Pattern.DOTALL);
        return known.entrySet().stream()
                .filter(name -> pattern.matcher(name.getKey()).matches())
                .map(Map.Entry::getValue)
                .distinct()
                .sorted()
                .toList();
    }

    private static String regex(MatchResult match) {
        String part = match.group();
        if (part.startsWith("*")) {
            return ".*";
        } else if (part.startsWith("[") && part.length() > 1) {
            for (int dash = part.indexOf('-'); dash >= 0; dash = part.indexOf('-', dash + 1)) {
                if (part.charAt(dash - 1) > part.charAt(dash + 1)) {
                    return Pattern.quote(part);
                }
            }
            return part.replace('!', '^');
        }
        return part.equals("?") ? "." : Pattern.quote(part);
    }
}
