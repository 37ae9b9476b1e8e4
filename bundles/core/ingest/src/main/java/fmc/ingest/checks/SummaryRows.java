package fmc.ingest.checks;

import static fmc.ingest.checks.Agreement.isNear;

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
 * Finds the rows of one table that sum up others: totals, subtotals and, through {@link StatisticRows}, statistics. A sum
 * must agree to within rounding, and so closely that measurements would hardly do so by chance. That chance is the
 * product, over the columns that agree, of the gap to the sum as a share of the sum.
 */
final class SummaryRows {
    /** The chances below which a row is the total of the table, or of a part of it. */
    private static final double TOTAL = 1e-3;

    private static final double SUBTOTALS = 1e-6;

    /** With subtotals at two levels, the table's sum is four times its grand total. */
    private static final int MOST_LEVELS = 4;

    /** So many rows are a table's top or its bottom. */
    private static final int END_ROWS = 8;

    /** The most rows that a total of some of the table's rows is looked for over. */
    private static final int LONGEST_GROUP = 300;

    private static final Pattern SUM_WORD =
            Pattern.compile("(?is)(.*\\b)?((sub)?total(s|e)?|sum(me|a)?|all|overall|(ins)?gesamt)(\\b.*)?");

    /** The sums of some entries, and the greatest size of a row's value among them. */
    private final class Sum {
        final double[] values = new double[width];
        final double[] counts = new double[width];
        final double[] largest = new double[width];
        int entries;

        Sum add(RowOrSum entry) {
            for (int c = 0; c < width; c++) {
                values[c] += entry.values()[c];
                counts[c] += entry.counts()[c];
                largest[c] = Math.max(largest[c], entry.isRow() ? Math.abs(entry.values()[c]) : 0);
            }
            entries++;
            return this;
        }
    }

    private final List<RowOrSum> entries;
    private final int width;
    private final Map<Long, String> found = new TreeMap<>();
    private final Agreement agreement;

    private SummaryRows(List<RowOrSum> entries) {
        this.entries = entries;
        width = entries.get(0).values().length;
        agreement = new Agreement(entries);
    }

    /** The numbers of the rows that sum up others, each with what it is. */
    static Map<Long, String> in(List<RowOrSum> entries) {
        SummaryRows table = new SummaryRows(entries);
        table.findGrandTotal();
        table.findSubtotals(table.ordinary(), "is the sum of rows above it");
        table.findSubtotals(table.upwards(), "is the sum of rows below it");
        table.findGroupTotals(table.ordinary(), "is the sum of rows below it");
        table.findGroupTotals(table.upwards(), "is the sum of rows above it");
        table.found.putAll(StatisticRows.in(table.ordinary(), table.agreement));
        return table.found;
    }

    private List<RowOrSum> upwards() {
        List<RowOrSum> rows = ordinary();
        Collections.reverse(rows);
        return rows;
    }

    private List<RowOrSum> ordinary() {
        List<RowOrSum> ordinary = new ArrayList<>(entries);
        ordinary.removeIf(entry -> found.containsKey(entry.row()));
        return ordinary;
    }

    private Sum sum(List<RowOrSum> some) {
        Sum sum = new Sum();
        some.forEach(sum::add);
        return sum;
    }

    /** A total, wherever it stands, is half of its column's sum; or a third or a quarter, if there are subtotals. */
    private void findGrandTotal() {
        Sum all = sum(entries);
        for (RowOrSum entry : entries) {
            for (int levels = 2; levels <= MOST_LEVELS && entry.isRow() && entries.size() > levels; levels++) {
                int share = levels;
                if (!any(c -> isNear(share * entry.values()[c], all.values[c]))) {
                    continue;
                }
                List<RowOrSum> others = new ArrayList<>(entries);
                others.removeIf(other -> other.row() == entry.row());
                Sum rest = sum(others);
                Arrays.setAll(rest.values, c -> rest.values[c] / (share - 1));
                // With subtotals, or among values of both signs, any row could come near, so prefer the largest.
                boolean largest = any(c ->
                        isNear(entry.values()[c], rest.values[c]) && Math.abs(entry.values()[c]) > rest.largest[c]);
                double tries =
                        largest ? (share - 1) * (share - 1) : share == 2 ? entries.size() : Double.POSITIVE_INFINITY;
                if (chanceOfSum(entry, rest) * tries < (share == 2 ? TOTAL : SUBTOTALS)) {
                    found.put(entry.row(), "is the sum of the other rows");
                    return;
                }
            }
        }
    }

    /** Follows the rows from the first on, for as long as each run of them ends in its sum. Runs of subtotals may do so too. */
    private void findSubtotals(List<RowOrSum> rows, String what) {
        List<RowOrSum> subtotals = new ArrayList<>();
        Sum run = new Sum();
        Sum runOfSubtotals = new Sum();
        double all = 1;
        for (RowOrSum entry : rows) {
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
        boolean closing = subtotals.size() == 1 && run.entries < END_ROWS && rows.size() > 2 * END_ROWS;
        if (all < (closing ? TOTAL : SUBTOTALS)) {
            subtotals.forEach(entry -> found.put(entry.row(), what));
        }
    }

    /** Looks among the first rows for the sum of a group that follows it, such as a union above its members and others. */
    private void findGroupTotals(List<RowOrSum> rows, String what) {
        for (int at = Math.min(END_ROWS, rows.size()) - 1; at >= 0; at--) {
            Sum group = new Sum();
            for (RowOrSum member : rows.subList(at + 1, Math.min(rows.size(), at + LONGEST_GROUP))) {
                if (group.add(member).entries >= END_ROWS / 2 && chanceOfSubtotal(rows.get(at), group) < SUBTOTALS) {
                    found.put(rows.remove(at).row(), what);
                    break;
                }
            }
        }
    }

    /** 1 unless the row is plainly the run's sum. */
    private double chanceOfSubtotal(RowOrSum entry, Sum run) {
        if (!entry.isRow()
                || run.entries < 2
                || !any(c ->
                        isNear(entry.values()[c], run.values[c]) && Math.abs(entry.values()[c]) > run.largest[c])) {
            return 1;
        }
        double chance = chanceOfSum(entry, run) * Math.min(run.entries, END_ROWS);
        return chance < 0.1 ? chance : 1;
    }

    /** Whether a row is the subtotal of a group of one. */
    private boolean repeats(RowOrSum entry, Sum run) {
        return entry.isRow() && Arrays.equals(entry.values(), run.values);
    }

    private boolean any(IntPredicate column) {
        for (int c = 0; c < width; c++) {
            if (column.test(c)) {
                return true;
            }
        }
        return false;
    }

    /** The chance that a measurement would agree so well with the sum of some rows. */
    private double chanceOfSum(RowOrSum entry, Sum parts) {
        boolean labelled = entry.hasLabel(SUM_WORD);
        List<Double> chances = new ArrayList<>();
        Set<Long> proportions = new HashSet<>();
        int columns = 0;
        double dominance = 1;
        for (int c = 0; c < width; c++) {
            double size = Math.abs(entry.values()[c]);
            columns += size > 0 ? 1 : 0;
            if (!isNear(entry.values()[c], parts.values[c]) || parts.counts[c] < 2) {
                continue;
            }
            double gap = Math.abs(entry.values()[c] - parts.values[c]);
            double slack = agreement.slack(c, entry, Math.sqrt(parts.counts[c]));
            // Columns in proportion say the same thing, so only one of them counts.
            if (labelled
                    || (gap <= slack
                            && !isSeries(entry, c, parts, slack)
                            && proportions.add(Math.round(1e6 * parts.largest[c] / size)))) {
                double chance = (2 * gap + agreement.step(c)) / size;
                chances.add(labelled ? chance : Math.max(chance, chanceByDesign(entry, c, parts)));
                dominance = Math.min(dominance, parts.largest[c] / size);
            }
        }
        return chances.isEmpty()
                ? 1
                : Agreement.combined(chances, columns) * dominance * agreement.ofLabel(entry, labelled);
    }

    /** Whether a column's own rule explains a sum. A sorted column with its total at the end also runs one way. */
    private boolean isSeries(RowOrSum entry, int column, Sum parts, double slack) {
        boolean doubles = Math.abs(Math.abs(entry.values()[column]) - 2 * parts.largest[column]) < slack;
        return (doubles && parts.counts[column] > 2)
                || (parts.entries < entries.size() - 1 && agreement.isSeries(column));
    }

    /**
     * The least chance of a sum, however many digits agree. Grids, levels and fractions add up exactly (1/3 + 1/6 = 1/2),
     * the more often the fewer the terms and the commoner the value.
     */
    private double chanceByDesign(RowOrSum entry, int column, Sum parts) {
        return Math.max(Math.pow(0.1, parts.counts[column]), agreement.shareOfSame(entry, column));
    }
}
