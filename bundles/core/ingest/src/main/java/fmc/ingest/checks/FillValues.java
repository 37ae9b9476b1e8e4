package fmc.ingest.checks;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.compute.stats.ColumnStatistics;
import fmc.formats.cells.Cells;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Numbers that stand for no value, such as −9999 or 9.96921e36. One is suspected when it is its column's extreme and lies
 * far from all the other values; the more it looks like a customary fill value, the less far that need be.
 */
public final class FillValues {
    /** A table may have a few fill values on one side, such as 997, 998 and 999. */
    private static final int EXTREMES = 4;

    /** In a wider table some column has a lone 99 by chance, so the columns are judged as one. */
    private static final int MOST_COLUMNS_APART = 50;

    /** The limits of integer types, and NetCDF's fill values for them. */
    private static final Set<Double> LIMITS =
            Set.of(32767.0, 32768.0, 65535.0, 2147483647.0, 2147483648.0, 4294967295.0);

    /** Past this, a value that is written in float32's digits is the same as the one that was stored in float64. */
    private static final double HUGE = 1e15;

    private enum Look {
        ORDINARY,
        ROUND,
        CUSTOMARY
    }

    private FillValues() {}

    /** A block in which some values have become gaps. */
    public static Block blanked(Block block, double[] fills) {
        int width = block.width();
        double[] values = null;
        for (int r = 0; r < block.rows(); r++) {
            for (int c = 0; c < width; c++) {
                if (isAmong(block.get(r, c), fills, block.floats() != null)) {
                    values = values != null ? values : values(block);
                    values[r * width + c] = Double.NaN;
                }
            }
        }
        return values == null ? block : block.withValues(width, values);
    }

    private static double[] values(Block block) {
        double[] values = new double[block.rows() * block.width()];
        Arrays.setAll(values, i -> block.get(i / block.width(), i % block.width()));
        return values;
    }

    /** A fill value that has been through float32, or was printed with six digits, is still that value. */
    private static boolean isAmong(double value, double[] fills, boolean narrow) {
        for (double fill : fills) {
            double size = Math.abs(fill);
            if (value == fill
                    || (value == (float) fill && (narrow || fill != Math.rint(fill)))
                    || (size >= HUGE && Math.abs(value - fill) <= 1e-5 * size)) {
                return true;
            }
        }
        return false;
    }

    /** Refuses rows that seem to hold fill values. */
    public static void refuse(Dataset rows, String place, boolean oneUnit) {
        ColumnStatistics summary = ColumnStatistics.of(rows);
        int[] all = IntStream.range(0, rows.width()).toArray();
        List<int[]> suspects = new ArrayList<>();
        if (oneUnit || all.length > MOST_COLUMNS_APART) {
            suspects.add(all);
        }
        for (int c = 0; c < all.length && !oneUnit; c++) {
            // Where the columns' units differ, a negative fill value shows in its own column however many there are.
            if (all.length <= MOST_COLUMNS_APART || look(summary.min()[c]) == Look.CUSTOMARY) {
                suspects.add(new int[] {c});
            }
        }
        suspects.removeIf(columns -> !mayHoldFill(summary, columns));
        if (suspects.isEmpty()) {
            return;
        }
        Extremes[] extremes = rows.reduce(() -> new Gathering(suspects));
        List<Double> fills = new ArrayList<>();
        int column = -1;
        for (int s = 0; s < extremes.length; s++) {
            List<Double> own = extremes[s].fills();
            if (column < 0 && !own.isEmpty()) {
                double fill = own.get(0);
                column = Arrays.stream(suspects.get(s))
                        .filter(c -> summary.min()[c] == fill || summary.max()[c] == fill)
                        .findFirst()
                        .orElse(suspects.get(s)[0]);
            }
            fills.addAll(own);
        }
        if (column >= 0) {
            List<String> shown =
                    fills.stream().map(FillValues::shown).distinct().toList();
            throw new InputException(
                    place + ", column " + Cells.show(rows.columns().get(column)),
                    shown.get(0) + " looks like a fill value that stands for a gap, and not like a measurement;"
                            + " set data.missing to [" + String.join(",", shown)
                            + "] to treat it as missing, or to [] to keep it");
        }
    }

    private static String shown(double value) {
        return (float) value == value && (Math.abs(value) > HUGE || value != Math.rint(value))
                ? Cells.ofFloat((float) value)
                : Cells.of(value);
    }

    /** Whether the least or the greatest of all the values looks like a fill value. It is far quicker than {@link #refuse}. */
    public static boolean mayHoldFill(Dataset rows) {
        double[] all = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        rows.<double[]>inOrder(FillValues::range, range -> widen(all, range));
        return mayHoldFill(all[0], all[1]);
    }

    private static double[] range(Block block) {
        double[] range = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        float[] floats = block.floats();
        if (floats == null) {
            widen(range, Objects.requireNonNull(block.doubles()));
            return range;
        }
        float least = Float.POSITIVE_INFINITY;
        float most = Float.NEGATIVE_INFINITY;
        for (float value : floats) {
            if (value < least || value > most) {
                least = Math.min(least, value);
                most = Math.max(most, value);
            }
        }
        return new double[] {least, most};
    }

    private static void widen(double[] range, double[] values) {
        double least = range[0];
        double most = range[1];
        for (double value : values) {
            if ((value < least || value > most) && Double.isFinite(value)) {
                least = Math.min(least, value);
                most = Math.max(most, value);
            }
        }
        range[0] = least;
        range[1] = most;
    }

    private static boolean mayHoldFill(ColumnStatistics summary, int[] columns) {
        double least =
                Arrays.stream(columns).mapToDouble(c -> summary.min()[c]).min().orElse(0);
        double most =
                Arrays.stream(columns).mapToDouble(c -> summary.max()[c]).max().orElse(0);
        return mayHoldFill(least, most);
    }

    private static boolean mayHoldFill(double least, double most) {
        // Arrays that are scaled to run from −1 are spared a pass.
        boolean low = look(least) != Look.ORDINARY && (least != -1 || most > 5);
        return least <= most && (low || look(most) != Look.ORDINARY);
    }

    /** Customary are nines (−999, 9999.9, −999.25), types' limits and huge values. Round are −1, −9.99, 99, 8888, 997 and 1e6. */
    private static Look look(double value) {
        double size = Math.abs(value);
        if (size < 9 || Double.isInfinite(size)) {
            return value == -1 ? Look.ROUND : Look.ORDINARY;
        }
        String digits = new BigDecimal(size, new MathContext((float) size == size && size < 1e7 ? 7 : 12))
                .stripTrailingZeros()
                .unscaledValue()
                .toString();
        if (size >= HUGE) {
            return digits.matches("1|9{4,}.*|10{6,}.*|99692.*|34028.*|17976.*|92233.*") ? Look.CUSTOMARY : Look.ROUND;
        }
        boolean nines = digits.matches("9{3,}(25)?") && size > 99;
        if (nines || LIMITS.contains(size)) {
            return value < 0 || size > 990 ? Look.CUSTOMARY : Look.ROUND;
        }
        boolean round = digits.matches("9{2,}|7{3,}|8{3,}|\\d?9{2,}[6-9]") || (digits.equals("1") && size >= 1000);
        return (round && size > 90) || (value < 0 && digits.matches("9+")) ? Look.ROUND : Look.ORDINARY;
    }

    /** Whether a value is too far from the next to be a measurement. The rest have this span, or 0 if it is unknown. */
    private static boolean isApart(double value, double next, double span, boolean repeats) {
        boolean customary = look(value) == Look.CUSTOMARY;
        double gap = Math.abs(next - value);
        if (Math.abs(value) >= HUGE) {
            return customary ? gap > 1e3 * Math.abs(next) : span > 0 && gap > 1e9 * span;
        } else if (value == -1) {
            // Scales often run from −1, so the other values must keep well away from zero.
            return repeats && span > 0 && next >= Math.max(5, span / 2);
        } else if (value < 0 && next >= 0 && repeats) {
            return customary || span > 0;
        } else if (value < 0 && customary) {
            return gap > Math.max(span, -next) / 2;
        }
        return span > 0 && (customary ? gap > (repeats ? 2 : 10) * span : repeats && gap > 5 * span);
    }

    /** The few least and greatest values, each with how often it comes. */
    private static final class Extremes implements Serializable {
        private static final long serialVersionUID = 1;
        final TreeMap<Double, Long> low = new TreeMap<>();

        /** With their signs changed, so that both ends are judged alike. */
        final TreeMap<Double, Long> high = new TreeMap<>();

        static void add(NavigableMap<Double, Long> end, double value, long count) {
            end.merge(value + 0.0, count, Long::sum);
            if (end.size() > EXTREMES) {
                end.pollLastEntry();
            }
        }

        List<Double> fills() {
            List<Double> fills = new ArrayList<>(fills(low, high, 1));
            fills.addAll(fills(high, low, -1));
            return fills;
        }

        /** The outermost values at one end, if a wide gap parts them from the rest. */
        private static List<Double> fills(NavigableMap<Double, Long> end, NavigableMap<Double, Long> other, int sign) {
            List<Double> values = List.copyOf(end.keySet());
            double far = -other.keySet().stream()
                    .filter(value -> look(-sign * value) != Look.CUSTOMARY)
                    .findFirst()
                    .orElse(other.isEmpty() ? 0 : other.lastKey());
            int fills = 0;
            for (int n = 0; n < values.size() && look(sign * values.get(n)) != Look.ORDINARY; n++) {
                double value = values.get(n);
                boolean customary = look(sign * value) == Look.CUSTOMARY;
                if (values.size() == 1) {
                    fills = customary && (sign * value < 0 || Math.abs(value) >= HUGE) ? 1 : 0;
                } else if (n + 1 < values.size() && value < 0) {
                    // With few distinct values, their span says little.
                    double span = values.size() == EXTREMES ? far - values.get(n + 1) : 0;
                    boolean repeats = end.getOrDefault(value, 0L) > 1;
                    fills = isApart(sign * value, sign * values.get(n + 1), span, repeats) ? n + 1 : fills;
                }
            }
            return values.subList(0, fills).stream().map(value -> sign * value).toList();
        }
    }

    /** Gathers the extremes of each group of columns. */
    private record Gathering(List<int[]> groups) implements Pass<Extremes[]> {
        @Override
        public Extremes[] empty() {
            return groups.stream().map(group -> new Extremes()).toArray(Extremes[]::new);
        }

        @Override
        public void add(Extremes[] all, Block block) {
            for (int g = 0; g < all.length; g++) {
                add(all[g].low, block, groups.get(g), 1);
                add(all[g].high, block, groups.get(g), -1);
            }
        }

        private static void add(NavigableMap<Double, Long> end, Block block, int[] columns, int sign) {
            double bar = Double.POSITIVE_INFINITY;
            double common = Double.NaN;
            for (int r = 0; r < block.rows(); r++) {
                for (int c : columns) {
                    double value = sign * block.get(r, c);
                    if (value <= bar && value != common && block.weight(r) > 0) {
                        Extremes.add(end, value, 1);
                        // It matters only whether a value comes twice.
                        common = end.getOrDefault(value + 0.0, 0L) > 1 ? value : common;
                        bar = end.size() < EXTREMES ? bar : end.lastKey();
                    }
                }
            }
        }

        @Override
        public void merge(Extremes[] earlier, Extremes[] later) {
            for (int g = 0; g < earlier.length; g++) {
                Extremes into = earlier[g];
                later[g].low.forEach((value, count) -> Extremes.add(into.low, value, count));
                later[g].high.forEach((value, count) -> Extremes.add(into.high, value, count));
            }
        }
    }
}
