package fmc.ingest.checks;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;

/** Judges whether a row's number agrees with one worked out from other rows, and how easily it might do so by chance. */
final class Agreement {
    /** How much less likely chance is under a label such as "Sum", or under a blank one. */
    private static final double LABELLED = 1e-3;

    private static final double BLANK = 0.03;

    /** How far off a labelled row may be. It may have been typed before the last change, or count rows that are not shown. */
    private static final double STALE = 0.05;

    private static final int ROUNDING_SAMPLE = 200;

    private final List<RowOrSum> entries;

    /** Each column's last decimal place, and the greatest number that divides its values. Worked out when first needed. */
    private final double[] place;

    private final double[] step;

    Agreement(List<RowOrSum> entries) {
        this.entries = entries;
        place = new double[entries.get(0).values().length];
        step = new double[place.length];
    }

    static boolean isNear(double value, double sum) {
        return value != 0 && Math.abs(value - sum) <= STALE * Math.abs(value);
    }

    /** The chance that some columns agree so well, whichever they are. */
    static double combined(List<Double> chances, int columns) {
        Collections.sort(chances);
        double chance = 1;
        double least = Double.POSITIVE_INFINITY;
        for (int n = 0; n < chances.size(); n++) {
            chance *= chances.get(n) * (columns - n) / (n + 1);
            least = Math.min(least, chance);
        }
        return least;
    }

    /** The factor by which a row's label, or its lack of a text that the table's middle row has, lessens the chance. */
    double ofLabel(RowOrSum entry, boolean labelled) {
        List<String> usual = entries.get(entries.size() / 2).texts();
        boolean blank = entry.texts().contains("") && !usual.isEmpty() && !usual.contains("");
        return labelled ? LABELLED : blank ? BLANK : 1;
    }

    /** The share of the table's first rows, other than this one, that have the same value in a column. */
    double shareOfSame(RowOrSum entry, int column) {
        List<RowOrSum> first = entries.subList(0, Math.min(entries.size(), ROUNDING_SAMPLE));
        long same = first.stream()
                .filter(other -> other.row() != entry.row() && other.values()[column] == entry.values()[column])
                .count();
        // Two groups may well have the same total.
        return same > 1 ? (double) same / first.size() : 0;
    }

    /** Whether a column only rises or only falls, as a time, a running sum or a geometric series does. */
    boolean isSeries(int column) {
        boolean rises = false;
        boolean falls = false;
        double last = Double.NaN;
        for (int e = 0; e < entries.size() && !(rises && falls); e++) {
            if (entries.get(e).has(column)) {
                double value = entries.get(e).values()[column];
                rises |= value > last;
                falls |= value < last;
                last = value;
            }
        }
        return !(rises && falls);
    }

    /** The greatest number that divides a column's values. */
    double step(int column) {
        measureRounding(column);
        return step[column];
    }

    /** How far rounding may part a row's value from a sum whose own rounding errors come to so many last places. */
    double slack(int column, RowOrSum entry, double places) {
        measureRounding(column);
        double size = Math.abs(entry.values()[column]);
        double own = Math.pow(10, -decimal(size).scale());
        return place[column] * (0.5 + places) + (own < 1e-2 * size && own <= 1 ? own / 2 : 0) + 1e-7 * size;
    }

    private void measureRounding(int column) {
        if (place[column] > 0) {
            return;
        }
        List<BigDecimal> values = entries.stream()
                .filter(entry -> entry.isRow() && entry.values()[column] != 0)
                .limit(ROUNDING_SAMPLE)
                .map(entry -> decimal(entry.values()[column]))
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
}
