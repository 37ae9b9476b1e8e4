package fmc.ingest.roles;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.ingest.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the columns of {@code fmc encode} in a table that they were joined to. Whole numbers under {@code code} or
 * {@code cluster} need no more evidence. The other names are common words, so those columns must go with the codes.
 */
final class EncodeColumns {
    /** Ours, perhaps followed by a branch's name or by what a join adds to a name that both sides have. */
    private static final Pattern NAME = Pattern.compile(
            "(?s)((?i:code|cluster)|row|column|position|axis\\d+|mapX|mapY|distance|predicted|received)(\\..+|_[xy])?");

    private static final Set<String> KEYS = Set.of("code", "cluster");
    private static final Set<String> FOLLOWERS = Set.of("distance", "predicted", "received");

    /** How well the measurements must tell the codes apart, if nothing else shows that they were made from them. */
    private static final double SEPARATED = 0.25;

    private final Dataset rows;
    private final SortedMap<Integer, ColumnValues> columns;
    private final Map<Integer, String> kinds = new HashMap<>();
    private final Set<Integer> found = new TreeSet<>();

    /** Those of them that more than a name shows to be ours. */
    private final Set<Integer> proven = new TreeSet<>();

    private EncodeColumns(Dataset rows, SortedMap<Integer, ColumnValues> columns) {
        this.rows = rows;
        this.columns = columns;
    }

    /** Whether a table has a column that is named like our codes or clusters. */
    static boolean mayBeIn(List<String> names) {
        return names.stream().anyMatch(name -> KEYS.contains(kind(name)));
    }

    static boolean isPrediction(String name) {
        return kind(name).equals("predicted");
    }

    private static String kind(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches() ? parts.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** Those of some columns of numbers that are ours. */
    static Set<Integer> among(Dataset rows, List<String> names, SortedMap<Integer, ColumnValues> columns) {
        EncodeColumns search = new EncodeColumns(rows, columns);
        columns.keySet().forEach(c -> search.kinds.put(c, kind(names.get(c))));
        columns.forEach((c, values) -> {
            if (KEYS.contains(kind(names.get(c))) && values.areWholeFrom(-1)) {
                search.tryKey(c, values, KEYS.contains(names.get(c).toLowerCase(Locale.ROOT)));
            }
        });
        search.tryPoint();
        search.addFollowers();
        return search.found;
    }

    private String kindAt(int column) {
        return kinds.getOrDefault(column, "");
    }

    private void tryKey(int key, ColumnValues codes, boolean bare) {
        List<Integer> places = dependents(codes);
        int[] measured = columns.entrySet().stream()
                .filter(entry -> kindAt(entry.getKey()).isEmpty())
                .mapToInt(entry -> entry.getValue().column())
                .toArray();
        if (!places.isEmpty() || GroupSeparation.of(rows, codes.column(), measured) >= SEPARATED) {
            proven.add(key);
            proven.addAll(places);
            found.addAll(proven);
        } else if (bare && !isWord(codes)) {
            found.add(key);
        }
    }

    /** Whether it may be one word's counts, in a table that has a column for each word. */
    private boolean isWord(ColumnValues values) {
        return columns.size() >= Table.FEWEST_WORDS && values.startMostlyZero();
    }

    /** A hexagon's point shows itself: it is a whole number of half steps across. */
    private void tryPoint() {
        columns.forEach((c, values) -> {
            if (kindAt(c).equals("mapx")
                    && kindAt(c + 1).equals("mapy")
                    && values.all(value -> value >= 0 && value % 0.5 == 0)) {
                proven.addAll(List.of(c, c + 1));
                proven.addAll(dependents(values));
                columns.tailMap(c + 1).values().stream().limit(1).forEach(y -> proven.addAll(dependents(y)));
                found.addAll(proven);
            }
        });
    }

    /** A distance is ours if it stands where {@code encode} writes it: straight after other columns of ours. */
    private void addFollowers() {
        columns.forEach((c, values) -> {
            if (FOLLOWERS.contains(kindAt(c))
                    && proven.contains(c - 1)
                    && !(kindAt(c).equals("distance")
                            && (kindAt(c - 1).equals("distance")
                                    || values.first().anyMatch(value -> value < 0)))) {
                proven.add(c);
                found.add(c);
            }
        });
    }

    /** The columns, named like a position on a lattice or a prediction, whose values follow from these. */
    private List<Integer> dependents(ColumnValues key) {
        List<Integer> dependents = new ArrayList<>();
        columns.forEach((c, values) -> {
            String kind = kindAt(c);
            if (!kind.isEmpty()
                    && !KEYS.contains(kind)
                    && !kind.equals("distance")
                    && values.column() != key.column()
                    && follows(values, key.column())) {
                dependents.add(c);
            }
        });
        return dependents;
    }

    /** Whether, in the first block, keys repeat, and rows with one key have one value. */
    private boolean follows(ColumnValues values, int key) {
        Block block = values.start();
        int column = values.column();
        Map<Double, Double> seen = new HashMap<>();
        for (int r = 0; r < block.rows(); r++) {
            Double earlier = seen.putIfAbsent(block.get(r, key), block.get(r, column));
            if (earlier != null && Double.compare(earlier, block.get(r, column)) != 0) {
                return false;
            }
        }
        return block.rows() - seen.size() >= 3;
    }
}
