package fmc.ingest.checks;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * Finds the rows of one table that sum up others: totals, subtotals, and means at its top or bottom. The numbers must
 * agree to within their rounding, and so closely that measurements would hardly do so by chance. That chance is the
 * product, over the columns that agree, of the gap to the sum as a share of the sum.
 */
final class SummaryRows {
    /** The chances below which a row is a total of the table, a mean, or one of a series of subtotals. */
    private static final double TOTAL = 1e-3;

    private static final double MEAN = 1e-4;
    private static final double SUBTOTALS = 1e-6;

    /** How much less a label such as "Sum", or a blank one, makes the chance. */
    private static final double LABELLED = 1e-3;

    private static final double BLANK = 0.03;

    /** How far off a labelled total may be. It may have been typed before the last change, or count rows that are not shown. */
    private static final double STALE = 0.05;

    /** With subtotals at two levels, the table's sum is four times its grand total. */
    private static final int MOST_LEVELS = 4;

    private static final int LAST_ROWS = 8;
    private static final int ROUNDING_SAMPLE = 200;

    private static final Pattern SUM_WORD =
            Pattern.compile("(?is)(.*\\b)?((sub)?total(s|e)?|sum(me|a)?|all|overall|(ins)?gesamt)(\\b.*)?");
    private static final Pattern MEAN_WORD =
            Pattern.compile("(?is)(.*\\b)?(mean|average|avg|total|all|overall)(\\b.*)?");

    /**
     * One row, or the sum of several that are known to be ordinary.
     *
     * @param row its number, or −1 for several
     * @param values 0 where missing
     * @param counts how many rows have a value in each column
     */
    record Entry(long row, double[] values, double[] counts, List<String> texts) {
        boolean isRow() {
            return row >= 0;
        }
    }

    /** The sums of some entries, and the greatest size of a row's value among them. */
    private final class Sum {
        final double[] values = new double[width];
        final double[] counts = new double[width];
        final double[] largest = new double[width];
        int entries;

        Sum add(Entry entry) {
            for (int c = 0; c < width; c++) {
                values[c] += entry.values[c];
                counts[c] += entry.counts[c];
                largest[c] = Math.max(largest[c], entry.isRow() ? Math.abs(entry.values[c]) : 0);
            }
            entries++;
            return this;
        }
    }

    private final List<Entry> entries;
    private final int width;
    private final Map<Long, String> found = new TreeMap<>();

    /** Each column's last decimal place, and the greatest number that divides its values. Worked out when first needed. */
    private final double[] place;

    private final double[] step;

    private SummaryRows(List<Entry> entries) {
        this.entries = entries;
        width = entries.get(0).values.length;
        place = new double[width];
        step = new double[width];
    }

    /** The numbers of the rows that sum up others, each with what it is. */
    static Map<Long, String> in(List<Entry> entries) {
        SummaryRows table = new SummaryRows(entries);
        table.findGrandTotal();
        table.findSubtotals(table.ordinary(), "is the sum of rows above it");
        List<Entry> upwards = table.ordinary();
        Collections.reverse(upwards);
        table.findSubtotals(upwards, "is the sum of rows below it");
        table.findMeans();
        return table.found;
    }

    private List<Entry> ordinary() {
        List<Entry> ordinary = new ArrayList<>(entries);
        ordinary.removeIf(entry -> found.containsKey(entry.row));
        return ordinary;
    }

    private Sum sum(List<Entry> some) {
        Sum sum = new Sum();
        some.forEach(sum::add);
        return sum;
    }

    /** A total, wherever it stands, is half of its column's sum; or a third or a quarter, if there are subtotals. */
    private void findGrandTotal() {
        Sum all = sum(entries);
        for (Entry entry : entries) {
            for (int levels = 2; levels <= MOST_LEVELS && entry.isRow() && entries.size() > levels; levels++) {
                int share = levels;
                if (!any(c -> isNear(share * entry.values[c], all.values[c]))) {
                    continue;
                }
                List<Entry> others = new ArrayList<>(entries);
                others.removeIf(other -> other.row == entry.row);
                Sum rest = sum(others);
                Arrays.setAll(rest.values, c -> rest.values[c] / (share - 1));
                // With subtotals, or among values of both signs, any row could come near: only the largest is a
                // candidate.
                boolean largest = any(
                        c -> isNear(entry.values[c], rest.values[c]) && Math.abs(entry.values[c]) > rest.largest[c]);
                double tries =
                        largest ? (share - 1) * (share - 1) : share == 2 ? entries.size() : Double.POSITIVE_INFINITY;
                if (chanceOfSum(entry, rest) * tries < (share == 2 ? TOTAL : SUBTOTALS)) {
                    found.put(entry.row, "is the sum of the other rows");
                    return;
                }
            }
        }
    }

    /** Follows the rows from the first on, for as long as each run of them ends in its sum. Runs of subtotals may do so too. */
    private void findSubtotals(List<Entry> rows, String what) {
        List<Entry> subtotals = new ArrayList<>();
        Sum run = new Sum();
        Sum runOfSubtotals = new Sum();
        double all = 1;
        for (Entry entry : rows) {
            double chance = chanceOfSubtotal(entry, run);
            if (chance < 1) {
                runOfSubtotals.add(entry);
            } else if (run.entries == 0 && runOfSubtotals.entries > 0) {
                chance = chanceOfSubtotal(entry, runOfSubtotals);
                runOfSubtotals = chance < 1 ? new Sum() : runOfSubtotals;
            }
            if (chance < 1 || (run.entries == 1 && repeats(entry, run) && !subtotals.isEmpty())) {
                subtotals.add(entry);
                all *= Math.min(1, chance);
                run = new Sum();
            } else {
                run.add(entry);
            }
        }
        // One total that only a few rows follow is the table's, above its other statistics.
        boolean closing = subtotals.size() == 1 && run.entries < LAST_ROWS && rows.size() > 2 * LAST_ROWS;
        if (all < (closing ? TOTAL : SUBTOTALS)) {
            subtotals.forEach(entry -> found.put(entry.row, what));
        }
    }

    /** 1 unless the row is plainly the run's sum. */
    private double chanceOfSubtotal(Entry entry, Sum run) {
        if (!entry.isRow()
                || run.entries < 2
                || !any(c -> isNear(entry.values[c], run.values[c]) && Math.abs(entry.values[c]) > run.largest[c])) {
            return 1;
        }
        double chance = chanceOfSum(entry, run) * Math.min(run.entries, LAST_ROWS);
        return chance < 0.1 ? chance : 1;
    }

    /** Whether a row is the subtotal of a group of one. */
    private boolean repeats(Entry entry, Sum run) {
        return entry.isRow() && Arrays.equals(entry.values, run.values);
    }

    private boolean any(IntPredicate column) {
        for (int c = 0; c < width; c++) {
            if (column.test(c)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNear(double value, double sum) {
        return value != 0 && Math.abs(value - sum) <= STALE * Math.abs(value);
    }

    private double chanceOfSum(Entry entry, Sum parts) {
        boolean labelled = hasLabel(entry, SUM_WORD);
        List<Double> chances = new ArrayList<>();
        Set<Long> proportions = new HashSet<>();
        int columns = 0;
        double dominance = 1;
        for (int c = 0; c < width; c++) {
            double size = Math.abs(entry.values[c]);
            columns += size > 0 ? 1 : 0;
            if (!isNear(entry.values[c], parts.values[c]) || parts.counts[c] < 2) {
                continue;
            }
            double gap = Math.abs(entry.values[c] - parts.values[c]);
            double slack = slack(c, entry, Math.sqrt(parts.counts[c]));
            // A series that doubles is the sum of what came before it, and columns in proportion say the same thing.
            boolean doubles = Math.abs(size - 2 * parts.largest[c]) < slack && parts.counts[c] > 2;
            if (labelled || (gap <= slack && !doubles && proportions.add(Math.round(1e6 * parts.largest[c] / size)))) {
                chances.add((2 * gap + step[c]) / size);
                dominance = Math.min(dominance, parts.largest[c] / size);
            }
        }
        return chances.isEmpty()
                ? 1
                : combined(chances, columns) * dominance * (labelled ? LABELLED : hasBlank(entry) ? BLANK : 1);
    }

    /** The chance that some columns agree so well, whichever they are. */
    private static double combined(List<Double> chances, int columns) {
        Collections.sort(chances);
        double chance = 1;
        double least = Double.POSITIVE_INFINITY;
        for (int n = 0; n < chances.size(); n++) {
            chance *= chances.get(n) * (columns - n) / (n + 1);
            least = Math.min(least, chance);
        }
        return least;
    }

    /** A table does not go on after its mean: what follows are its other statistics. */
    private void findMeans() {
        List<Entry> rows = ordinary();
        int count = rows.size();
        for (int at = Math.max(count - LAST_ROWS, 3); at < count; at++) {
            if (isMean(rows.get(at), rows.subList(0, at))) {
                rows.subList(at, count).forEach(entry -> found.put(entry.row, "follows the mean of the rows"));
                found.put(rows.get(at).row, "is the mean of the rows above it");
                return;
            }
        }
        if (count > 3 && isMean(rows.get(0), rows.subList(1, count))) {
            found.put(rows.get(0).row, "is the mean of the other rows");
        }
    }

    private boolean isMean(Entry entry, List<Entry> parts) {
        Sum sum = sum(parts);
        // A label that other rows have too is a class, such as "all ages".
        boolean labelled = hasLabel(entry, MEAN_WORD) && parts.stream().noneMatch(part -> hasLabel(part, MEAN_WORD));
        List<Double> chances = new ArrayList<>();
        int columns = 0;
        for (int c = 0; c < width && entry.isRow(); c++) {
            double value = entry.values[c];
            double gap = Math.abs(value - sum.values[c] / sum.counts[c]);
            columns += entry.counts[c] > 0 ? 1 : 0;
            // A labelled mean may be a weighted one, as in a pivot table's margin.
            if (isNear(value, sum.values[c] / sum.counts[c]) && (gap <= slack(c, entry, 0) || labelled)) {
                double scatter = 0;
                int rows = 0;
                int equal = 0;
                for (Entry part : parts) {
                    if (part.isRow() && part.counts[c] > 0) {
                        scatter += Math.abs(part.values[c] - value);
                        equal += part.values[c] == value ? 1 : 0;
                        rows++;
                    }
                }
                // Gaps that were filled with the mean make it a common value.
                chances.add(Math.min(1, Math.max((2 * gap + step[c]) * rows / (3 * scatter), (double) equal / rows)));
            }
        }
        return (labelled || (chances.size() > 1 && 3 * chances.size() >= 2 * columns))
                && combined(chances, columns) * (labelled ? LABELLED : hasBlank(entry) ? BLANK : 1) < MEAN;
    }

    /** How far rounding may part a row's value from a sum whose own rounding errors come to so many last places. */
    private double slack(int column, Entry entry, double places) {
        if (place[column] == 0) {
            measureRounding(column);
        }
        double size = Math.abs(entry.values[column]);
        double own = Math.pow(10, -decimal(size).scale());
        return place[column] * (0.5 + places) + (own < 1e-2 * size && own <= 1 ? own / 2 : 0) + 1e-7 * size;
    }

    private void measureRounding(int column) {
        List<BigDecimal> values = entries.stream()
                .filter(entry -> entry.isRow() && entry.values[column] != 0)
                .limit(ROUNDING_SAMPLE)
                .map(entry -> decimal(entry.values[column]))
                .toList();
        int scale =
                Math.max(0, values.stream().mapToInt(BigDecimal::scale).max().orElse(0));
        BigInteger divisor = values.stream()
                .map(value -> value.setScale(scale).unscaledValue())
                .reduce(BigInteger.ZERO, BigInteger::gcd);
        place[column] = Math.pow(10, -scale);
        step[column] = new BigDecimal(divisor, scale).doubleValue();
    }

    /** A value as it was written. One that float32 holds exactly was stored in it, with seven good digits. */
    private static BigDecimal decimal(double value) {
        boolean narrow = (float) value == value && value != Math.rint(value);
        return new BigDecimal(value, new MathContext(narrow ? 7 : 14)).stripTrailingZeros();
    }

    private static boolean hasLabel(Entry entry, Pattern word) {
        return entry.texts.stream()
                .anyMatch(text -> text.length() < 60 && word.matcher(text).matches());
    }

    /** Whether a row lacks a text that the table's middle row has. */
    private boolean hasBlank(Entry entry) {
        List<String> usual = entries.get(entries.size() / 2).texts;
        return entry.texts.contains("") && !usual.isEmpty() && !usual.contains("");
    }
}
