package fmc.formats;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Tells a row of names from a row of values, by comparing it with the columns of numbers below it. */
final class HeaderRow {
    enum Verdict {
        NAMES,
        VALUES,
        UNCLEAR
    }

    /** How many times a column's span a value must lie outside it, to be no measurement like the others. */
    private static final int FAR = 10;

    /** Fewer rows may span little by chance. */
    private static final int FEWEST_TO_SPAN = 8;

    private HeaderRow() {}

    /** Judges a row, given those below it and which of their columns hold numbers. */
    static Verdict judge(Line row, List<Line> below, boolean[] numeric) {
        int words = 0;
        int columns = 0;
        List<Integer> numbers = new ArrayList<>();
        boolean marked = !below.isEmpty();
        // R leaves out the name of the column of row names.
        int shift = row.cells().size() == numeric.length - 1 ? 1 : 0;
        for (int c = shift; c < numeric.length; c++) {
            String cell = row.cell(c - shift);
            columns += numeric[c] ? 1 : 0;
            if (numeric[c] && !cell.isEmpty()) {
                marked = marked
                        && row.quoted().get(c - shift)
                        && !below.get(0).quoted().get(c);
                if (Notation.looksNumeric(cell)) {
                    numbers.add(c - shift);
                } else if (!Cells.isMissing(cell)) {
                    words++;
                }
            }
        }
        if (columns == 0) {
            boolean values = row.quoted().isEmpty()
                    && row.cells().stream().allMatch(cell -> Cells.isMissing(cell) || Notation.looksNumeric(cell));
            return values ? Verdict.VALUES : Verdict.NAMES;
        }
        if (words > numbers.size()
                || (marked
                        && row.filled() > 0
                        && (words > 0 || !numbers.isEmpty() || !row.cells().contains("")))) {
            return Verdict.NAMES;
        }
        if (words > 0) {
            return Verdict.UNCLEAR;
        }
        if (row.cell(0).isEmpty()
                && row.extent() > 1
                && countsFromZero(row)
                && !below.isEmpty()
                && !below.get(0).cell(0).isEmpty()) {
            return Verdict.NAMES;
        }
        return isScale(row, below, numbers) || standsApart(row, below, numbers) ? Verdict.UNCLEAR : Verdict.VALUES;
    }

    /** How pandas heads columns that have no names. */
    private static boolean countsFromZero(Line row) {
        return IntStream.range(1, row.extent()).allMatch(c -> row.cell(c).equals(Integer.toString(c - 1)));
    }

    /** Whether a row is whole numbers in even steps, like years or wavelengths, and unlike the rows below. */
    private static boolean isScale(Line row, List<Line> below, List<Integer> columns) {
        if (columns.size() < 3
                || below.size() < 3
                || !hasEvenSteps(row, columns)
                || hasEvenSteps(below.get(0), columns)) {
            return false;
        }
        for (int c : columns) {
            int digits = row.cell(c).length();
            if (below.stream().allMatch(line -> isWhole(line.cell(c)))
                    && below.stream().anyMatch(line -> line.cell(c).length() == digits)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a row's numbers run one way, and each lies outside the column below: far outside, unless their steps are even. */
    private static boolean standsApart(Line row, List<Line> below, List<Integer> columns) {
        if (columns.size() < 3 || below.size() < 3) {
            return false;
        }
        boolean even = isEven(steps(row, columns)) && !isEven(steps(below.get(0), columns));
        DoubleSummaryStatistics steps = steps(row, columns);
        if (!(steps.getMin() > 0 || steps.getMax() < 0) || (!even && below.size() < FEWEST_TO_SPAN)) {
            return false;
        }
        for (int c : columns) {
            DoubleSummaryStatistics column = below.stream()
                    .mapToDouble(line -> value(line.cell(c)))
                    .filter(Double::isFinite)
                    .summaryStatistics();
            double value = value(row.cell(c));
            double outside = Math.max(value - column.getMax(), column.getMin() - value);
            if (!(outside > (even ? 1 : FAR) * (column.getMax() - column.getMin()))) {
                return false;
            }
        }
        return true;
    }

    private static DoubleSummaryStatistics steps(Line row, List<Integer> columns) {
        return IntStream.range(1, columns.size())
                .mapToDouble(i -> value(row.cell(columns.get(i))) - value(row.cell(columns.get(i - 1))))
                .summaryStatistics();
    }

    /** Even but for rounding. */
    private static boolean isEven(DoubleSummaryStatistics steps) {
        return steps.getMax() - steps.getMin() < 0.05 * Math.abs(steps.getAverage());
    }

    private static double value(String cell) {
        String pointed = cell.replace(',', '.');
        return Cells.isNumber(pointed) ? Double.parseDouble(pointed) : Double.NaN;
    }

    private static boolean hasEvenSteps(Line row, List<Integer> columns) {
        long step = 0;
        for (int i = 0; i < columns.size(); i++) {
            String cell = row.cell(columns.get(i));
            if (!isWhole(cell)) {
                return false;
            }
            if (i > 0) {
                long next = Long.parseLong(cell) - Long.parseLong(row.cell(columns.get(i - 1)));
                if (next <= 0 || (i > 1 && next != step)) {
                    return false;
                }
                step = next;
            }
        }
        return true;
    }

    private static boolean isWhole(String cell) {
        return !cell.isEmpty() && cell.length() < 10 && cell.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
