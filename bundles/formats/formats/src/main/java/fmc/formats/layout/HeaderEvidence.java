package fmc.formats.layout;

import fmc.formats.cells.Amount;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * How unlike the rows below it a row of numbers is. Each part is the rough chance that a row of measurements would look
 * so, and 1 means nothing odd. Years, wavelengths and time points are odd in several ways at once.
 *
 * @param text for its cells in the columns of text, such as "date" above dates
 * @param order for numbers that run one way, or in even steps
 * @param size for numbers that are all whole where few are, or far outside their columns
 */
record HeaderEvidence(double text, double order, double size) {
    /** The chance that is given to what measurements hardly ever do. */
    static final double HARDLY_EVER = 1e-3;

    /** One column shows no more than this, however long it is, since a first row is often special. */
    private static final double RARELY = 0.01;

    private static final double OUTSIDE = 0.07;

    /** So many rows may be further rows of the header, and are not compared with. */
    private static final int MAYBE_HEADER = 4;

    private static final int FEWEST_ROWS = 3;

    /** Apart, so that a table with an ordinary header never waits for it to compile. */
    private static final class Words {
        static final Pattern KEY = Pattern.compile(
                "(?i)(.*[ ._])?(id|name|key|index|sample|subject|gene|country|station|date|time|wavelength)");
    }

    double chance() {
        return text * order * size;
    }

    /** Compares a row with those below it, given which columns hold numbers. */
    static HeaderEvidence of(SampleRow row, List<SampleRow> below, boolean[] numeric) {
        List<SampleRow> rows = below.subList(Math.min(MAYBE_HEADER, below.size() / MAYBE_HEADER), below.size());
        List<Integer> columns = new ArrayList<>();
        double text = 1;
        for (int c = 0; c < numeric.length; c++) {
            if (!numeric[c]) {
                text = Math.min(text, ofText(row.cell(c), rows, c));
            } else if (!Double.isNaN(value(row.cell(c)))) {
                columns.add(c);
            }
        }
        if (columns.isEmpty() || rows.size() < FEWEST_ROWS) {
            return new HeaderEvidence(text, 1, 1);
        }
        double[] own = values(row, columns);
        List<double[]> others = rows.stream().map(line -> values(line, columns)).toList();
        boolean couldName = text < 1 || Arrays.stream(own).distinct().count() == own.length;
        // A series often starts at round numbers.
        boolean series = startsSeries(row, below, columns);
        double whole = couldName && !series ? ofWholeness(own, others) : 1;
        double distance = text < 1 || isMonotone(own) ? ofDistance(own, others) : 1;
        return new HeaderEvidence(text, ofOrder(own, others), whole * distance);
    }

    /** The chance of a cell in a column of text, from the look of those below. */
    static double ofText(String cell, List<SampleRow> rows, int column) {
        Map<String, Integer> counts = new HashMap<>();
        rows.forEach(row -> counts.merge(row.cell(column), 1, Integer::sum));
        if (counts.containsKey(cell)) {
            return 1;
        }
        boolean dates = rows.size() >= FEWEST_ROWS && counts.keySet().stream().allMatch(Preamble::startsWithDigit);
        if (isKey(cell) || (dates && look(cell).matches("[aA]+"))) {
            return HARDLY_EVER;
        }
        String look = look(cell);
        // Good and Turing's estimate: something new is as likely as something that was seen once.
        Map<String, Integer> looks = new HashMap<>();
        counts.forEach((other, count) -> looks.merge(look(other), count, Integer::sum));
        long once = (looks.containsKey(look) ? counts : looks)
                .values().stream().filter(count -> count == 1).count();
        double chance = (once + 1.0) / (rows.size() + 1);
        return chance > 0.2 ? 1 : Math.max(chance, RARELY);
    }

    /** Whether a cell is a usual name for the column that tells rows apart. */
    static boolean isKey(String cell) {
        return Words.KEY.matcher(cell).matches();
    }

    /** The kind of a cell's first character, and whether it has small letters and digits. */
    private static String look(String cell) {
        if (cell.isEmpty()) {
            return "";
        }
        char first = cell.charAt(0);
        return (Character.isUpperCase(first) ? "A" : Character.isLetter(first) ? "a" : "9")
                + (cell.chars().anyMatch(Character::isLowerCase) ? "a" : "")
                + (cell.chars().anyMatch(Character::isDigit) ? "9" : "");
    }

    /** The least chance among the patterns that the row has. None is rarer than it is in the rows below. */
    private static double ofOrder(double[] own, List<double[]> others) {
        int count = own.length;
        double monotone = 2;
        for (int k = 2; k <= count && monotone > 0; k++) {
            monotone /= k;
        }
        double even = monotone * Math.pow(0.1, count - 2);
        double counting = count > 2 ? HARDLY_EVER : 0.05;
        double years = count > 1 ? HARDLY_EVER : 0.1;
        return Math.min(
                Math.min(
                        ofPattern(HeaderEvidence::isMonotone, Math.min(1, monotone), own, others),
                        ofPattern(HeaderEvidence::isEven, even, own, others)),
                Math.min(
                        ofPattern(HeaderEvidence::isCounting, counting, own, others),
                        ofPattern(HeaderEvidence::isYears, years, own, others)));
    }

    private static double ofPattern(Predicate<double[]> pattern, double chance, double[] own, List<double[]> others) {
        if (!pattern.test(own)) {
            return 1;
        }
        double share = (double) others.stream().filter(pattern).count() / others.size();
        return Math.max(Math.max(share, chance), Math.min(HARDLY_EVER, RARELY / others.size()));
    }

    private static boolean isMonotone(double[] values) {
        DoubleSummaryStatistics steps = steps(values);
        return steps.getMin() > 0 || steps.getMax() < 0;
    }

    /** Even but for rounding. */
    private static boolean isEven(double[] values) {
        DoubleSummaryStatistics steps = steps(values);
        return values.length > 2 && steps.getMax() - steps.getMin() < 0.05 * Math.abs(steps.getAverage());
    }

    /** How programs head columns that have no names: 0, 1, 2 or 1, 2, 3. */
    private static boolean isCounting(double[] values) {
        DoubleSummaryStatistics steps = steps(values);
        return (values[0] == 0 || (values[0] == 1 && values.length > 2)) && steps.getMin() >= 1 && steps.getMax() <= 1;
    }

    private static boolean isYears(double[] values) {
        return isMonotone(values)
                && Arrays.stream(values).allMatch(value -> isWhole(value) && value >= 1900 && value <= 2100);
    }

    private static DoubleSummaryStatistics steps(double[] values) {
        DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
        for (int i = 1; i < values.length; i++) {
            steps.accept(values[i] - values[i - 1]);
        }
        return steps;
    }

    /** Whether, in some column, the row and the next three are evenly spaced. */
    private static boolean startsSeries(SampleRow row, List<SampleRow> below, List<Integer> columns) {
        for (int c : columns) {
            double[] series = {value(row.cell(c)), 0, 0, 0};
            for (int r = 1; r < series.length; r++) {
                series[r] = value(below.get(r - 1).cell(c));
            }
            if (isEven(series)) {
                return true;
            }
        }
        return false;
    }

    private static double ofWholeness(double[] own, List<double[]> others) {
        Predicate<double[]> allWhole = values -> Arrays.stream(values).allMatch(HeaderEvidence::isWhole);
        if (!allWhole.test(own)) {
            return 1;
        }
        double chance = 1;
        for (int c = 0; c < own.length; c++) {
            DoubleSummaryStatistics whole = new DoubleSummaryStatistics();
            for (double[] other : others) {
                whole.accept(Double.isNaN(other[c]) || isWhole(other[c]) ? 1 : 0);
            }
            chance *= Math.max(RARELY, (whole.getSum() + 1) / (others.size() + 1));
        }
        return Math.max(chance, (double) others.stream().filter(allWhole).count() / others.size());
    }

    /** Measurements may have long tails, so a value d spans outside its column has the chance 1/d, in two columns at most. */
    private static double ofDistance(double[] own, List<double[]> others) {
        double[] spans = new double[own.length];
        for (int c = 0; c < own.length; c++) {
            DoubleSummaryStatistics column = new DoubleSummaryStatistics();
            for (double[] other : others) {
                if (!Double.isNaN(other[c])) {
                    column.accept(other[c]);
                }
            }
            double span = column.getMax() - column.getMin();
            spans[c] = span > 0 ? Math.max(own[c] - column.getMax(), column.getMin() - own[c]) / span : 0;
        }
        Arrays.sort(spans);
        // The first row of a sorted table is outside too, so that alone says little.
        double outside = spans[0] > 0 && own.length > 1 ? Math.max(2.0 / (others.size() + 1), OUTSIDE) : 1;
        return outside * Math.pow(Math.max(1, spans[(own.length - 1) / 2]), -Math.min(2, own.length));
    }

    private static boolean isWhole(double value) {
        return value == Math.rint(value);
    }

    private static double[] values(SampleRow row, List<Integer> columns) {
        double[] values = new double[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(row.cell(columns.get(i)));
        }
        return values;
    }

    /** A cell's rough value, before the table's notation is known; NaN if it has none. */
    private static double value(String cell) {
        if (Cells.isNumber(cell)) {
            return Double.parseDouble(cell);
        } else if (!Notation.looksNumeric(cell)) {
            return Double.NaN;
        }
        Amount amount = Amount.of(Notation.plain(cell));
        String digits = amount.digits();
        // The last mark is taken as the decimal one.
        digits = digits.replaceAll("[ ']|[.,](?=.*[.,])", "").replace(',', '.');
        return Cells.isNumber(digits) ? (amount.negative() ? -1 : 1) * Double.parseDouble(digits) : Double.NaN;
    }
}
