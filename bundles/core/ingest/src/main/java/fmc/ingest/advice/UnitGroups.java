package fmc.ingest.advice;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.Sheet;
import fmc.compute.stats.ColumnStatistics;
import fmc.ingest.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sorts a table's columns into groups that have one unit, by their names and their values. */
final class UnitGroups {
    /** What programs call columns that have no names. */
    private static final Set<String> PLACEHOLDERS =
            Set.of("", "x", "v", "c", "f", "a", "var", "col", "column", "feature", "feat", "attr", "att", "attribute");

    /** An antigen, a metal's channel or a dye's channel. Scatter has another unit. */
    private static final Pattern MARKER = Pattern.compile(
            "(.*[^A-Za-z])?((?i:CD\\d|C?CR\\d|CX\\d?CR\\d|HLA.?DR|TCR|Ki.?67|FoxP3)|Ig[ADEGM]|[A-Z][a-z]?\\d{2,3}\\)?D[id]).*"
                    + "|(?![FS]SC).{2,}[-.][AH]");

    /** The greatest ratio between the variances of unnamed columns that are taken to have one unit. */
    private static final double LIKE_VARIANCES = 100;

    /** Values after asinh or logicle stay below this. A cytometer's own pass it, or are whole numbers. */
    private static final double MOST_TRANSFORMED = 12;

    private static final int FEWEST_BY_VALUES = 2 * Table.FEWEST_ALIKE;

    private final Dataset rows;
    private final List<String> names;
    private final List<List<Integer>> groups = new ArrayList<>();

    /** The columns that are in no group. */
    private final List<Integer> ungrouped;

    private UnitGroups(Dataset rows, List<String> columns) {
        this.rows = rows;
        names = rows.columns();
        ungrouped = new ArrayList<>(indicesOf(columns));
    }

    /**
     * Groups some columns of the rows, first as their sheet says and then by the evidence.
     *
     * @param oneUnit whether all are known to have one unit, whatever the sheet says
     * @param unnamed whether like variances are evidence enough, as they are for a quantiser of columns with no names
     */
    static UnitGroups of(Dataset rows, List<String> columns, Sheet sheet, boolean oneUnit, boolean unnamed) {
        UnitGroups units = new UnitGroups(rows, columns);
        if (oneUnit || sheet.sharesUnit()) {
            units.addGroup(units.ungrouped);
        }
        for (List<Integer> list : new TreeMap<>(sheet.lists()).values()) {
            units.addGroup(units.indicesOf(list.stream().map(sheet.names()::get).toList()));
        }
        if (!units.ungrouped.isEmpty()) {
            units.infer(sheet.cofactor().isPresent(), unnamed);
        }
        return units;
    }

    private List<Integer> indicesOf(List<String> columns) {
        Set<String> wanted = new HashSet<>(columns);
        return IntStream.range(0, names.size())
                .filter(c -> wanted.contains(names.get(c)))
                .boxed()
                .toList();
    }

    List<List<Integer>> groups() {
        return groups;
    }

    /** The columns that are in no group, and vary. */
    List<Integer> ungrouped() {
        return where(ungrouped, c -> span(c) > 0);
    }

    /** Makes a group of these columns, leaving out any that are in a group already. */
    private void addGroup(Collection<Integer> columns) {
        Set<Integer> wanted = new HashSet<>(columns);
        List<Integer> group = where(ungrouped, wanted::contains);
        if (!group.isEmpty()) {
            groups.add(group);
            ungrouped.removeAll(wanted);
        }
    }

    /** {@code cytometer} says whether the columns are known to be a cytometer's channels. */
    private void infer(boolean cytometer, boolean unnamed) {
        if (areNamedAlike(ungrouped)
                || (unnamed && haveLikeVariances(ungrouped()))
                || haveLikeRanges(ungrouped())
                || haveUnitRows()) {
            addGroup(ungrouped);
            return;
        }
        addGroup(markers(cytometer));
        addGroup(wordCounts());
        Map<String, List<Integer>> byStem = ungrouped().stream()
                .collect(Collectors.groupingBy(c -> Table.stem(names.get(c)), LinkedHashMap::new, Collectors.toList()));
        for (List<Integer> alike : byStem.values()) {
            if (haveLikeRanges(alike) || areEmbedding(alike)) {
                addGroup(alike);
            }
        }
    }

    /** Whether a cytometer's channel, by its greatest value, has been through asinh or logicle. */
    static boolean isTransformed(double greatest) {
        return greatest <= MOST_TRANSFORMED && greatest != Math.rint(greatest);
    }

    /** Whether the names differ only in their numbers, as pixel_0_1 and pixel_7_7 do. */
    private boolean areNamedAlike(List<Integer> columns) {
        Set<String> stems = columns.stream().map(c -> Table.stem(names.get(c))).collect(Collectors.toSet());
        return columns.size() >= Table.FEWEST_ALIKE && stems.size() == 1 && !PLACEHOLDERS.containsAll(stems);
    }

    private boolean haveLikeVariances(List<Integer> columns) {
        DoubleSummaryStatistics deviations = summarise(columns, this::deviation);
        return deviations.getMax() <= Math.sqrt(LIKE_VARIANCES) * deviations.getMin();
    }

    /** Whether most of many columns cover a good part of the range that they all span together. */
    private boolean haveLikeRanges(List<Integer> columns) {
        double all = summarise(columns, this::max).getMax()
                - summarise(columns, this::min).getMin();
        return columns.size() >= FEWEST_BY_VALUES
                && 3 * where(columns, c -> span(c) >= all / 2).size() >= 2 * columns.size();
    }

    /** Whether each of the first rows has a length of 1 or 0, as normalised embeddings and tf-idf do. */
    private boolean haveUnitRows() {
        if (ungrouped.size() < Table.FEWEST_ALIKE) {
            return false;
        }
        Block block = rows.blocks().get(0);
        int units = 0;
        for (int r = 0; r < block.rows(); r++) {
            double squares = 0;
            for (int c : ungrouped) {
                squares += block.get(r, c) * block.get(r, c);
            }
            if (squares != 0 && !(Math.abs(squares - 1) < 0.02)) {
                return false;
            }
            units += squares == 0 ? 0 : 1;
        }
        return units > 0;
    }

    /** Whether many columns hold fractions, nearly all with about one spread. A few may be far wider. */
    private boolean areEmbedding(List<Integer> columns) {
        if (columns.size() < FEWEST_BY_VALUES) {
            return false;
        }
        double typical = median(columns, this::deviation);
        List<Integer> usual =
                where(columns, c -> max(c) % 1 != 0 && deviation(c) <= 3 * typical && typical <= 3 * deviation(c));
        // A column of whole numbers that is far wider counts something else.
        return 5 * usual.size() >= 4 * columns.size()
                && columns.stream().allMatch(c -> deviation(c) <= (max(c) % 1 == 0 ? 3 : 200) * typical);
    }

    /**
     * Finds word counts or tf-idf weights. If most of many columns are mostly zero, these are the columns that are
     * never negative and whose range is like theirs.
     */
    private List<Integer> wordCounts() {
        List<Integer> columns = ungrouped();
        if (columns.size() < Table.FEWEST_WORDS) {
            return List.of();
        }
        Block block = rows.blocks().get(0);
        List<Integer> sparse = where(columns, c -> min(c) == 0 && isMostlyZero(block, c));
        if (4 * sparse.size() < 3 * columns.size()) {
            return List.of();
        }
        double typical = median(sparse, this::max);
        return where(columns, c -> min(c) >= 0 && max(c) <= (min(c) == 0 ? 30 : 2) * typical);
    }

    private static boolean isMostlyZero(Block block, int column) {
        int zeros = 0;
        for (int r = 0; r < block.rows(); r++) {
            zeros += block.get(r, column) == 0 ? 1 : 0;
        }
        return 2 * zeros > block.rows();
    }

    /**
     * Finds a cytometer's transformed markers, and the other columns on their scale. It finds none unless a third of
     * the columns are named like markers.
     */
    private List<Integer> markers(boolean cytometer) {
        List<Integer> columns = ungrouped();
        List<Integer> named =
                where(columns, c -> cytometer || MARKER.matcher(names.get(c)).matches());
        if (named.size() < 2 || 3 * named.size() < columns.size()) {
            return List.of();
        }
        Set<Integer> known = new HashSet<>(named);
        if (2 * where(named, c -> isTransformed(max(c))).size() > named.size()) {
            return where(columns, c -> isTransformed(max(c)) || (known.contains(c) && max(c) <= MOST_TRANSFORMED));
        }
        // On a display's scale, such as 0 to 4095, markers have like ranges and fill them. Raw ones have long tails.
        double typical = median(named, this::span);
        IntPredicate onScale = c -> span(c) <= 2 * typical && typical <= 2 * span(c);
        return named.size() > 2
                        && 4 * where(named, onScale).size() >= 3 * named.size()
                        && median(named, c -> deviation(c) / span(c)) >= 0.1
                ? where(columns, c -> onScale.test(c) || (!cytometer && known.contains(c)))
                : List.of();
    }

    private double min(int column) {
        return ColumnStatistics.of(rows).min()[column];
    }

    private double max(int column) {
        return ColumnStatistics.of(rows).max()[column];
    }

    private double span(int column) {
        return max(column) - min(column);
    }

    private double deviation(int column) {
        return Math.sqrt(ColumnStatistics.of(rows).variance()[column]);
    }

    private static List<Integer> where(List<Integer> columns, IntPredicate test) {
        return columns.stream().filter(test::test).toList();
    }

    private static DoubleSummaryStatistics summarise(List<Integer> columns, IntToDoubleFunction statistic) {
        return columns.stream().mapToDouble(statistic::applyAsDouble).summaryStatistics();
    }

    private static double median(List<Integer> columns, IntToDoubleFunction statistic) {
        return columns.stream().mapToDouble(statistic::applyAsDouble).sorted().toArray()[columns.size() / 2];
    }
}
