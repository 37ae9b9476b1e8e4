package fmc.ingest.advice;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.stats.ColumnStatistics;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What the values of a cytometer's channels say about how to transform them. */
record CytometerChannels(Dataset events, List<double[]> sample) {
    private static final Pattern WIDTH = Pattern.compile("(?i).*[-_ ](w|width)");

    /** The usual asinh cofactor is not used if it is this many times the value of a dim event. */
    private static final double TOO_LARGE = 30;

    /** The cofactor of 150 belongs with a range of 2¹⁸, and that of 5 with counts. */
    private static final int FLOW_COFACTOR = 150;

    private static final double FLOW_RANGE = 1 << 18;
    private static final int MASS_COFACTOR = 5;

    /** Nor is it used if the range or the noise calls for this many times more. */
    private static final double TOO_SMALL = 3;

    private static final int SAMPLED_BLOCKS = 16;

    /** Looks at events from all through the files. */
    CytometerChannels(Dataset events) {
        this(events, events.pick(spread(events.rows())));
    }

    private static long[] spread(long rows) {
        int blocks = Block.count(rows);
        int taken = Math.min(blocks, SAMPLED_BLOCKS);
        return LongStream.range(0, (long) taken * Block.ROWS)
                .filter(i -> i % Math.max(1, taken / 4) == 0)
                .map(i -> i / Block.ROWS * blocks / taken * Block.ROWS + i % Block.ROWS)
                .filter(row -> row < rows)
                .toArray();
    }

    /** Whether most channels have been through asinh or logicle. */
    boolean areTransformed() {
        return 2
                        * Arrays.stream(ColumnStatistics.of(events).max())
                                .filter(UnitGroups::isTransformed)
                                .count()
                > events.width();
    }

    /**
     * The usual cofactor, unless the values are on another scale. On a far smaller one asinh would leave the markers
     * linear and tiny, so the cofactor is the size of a dim event. On a larger one it would split the unstained events
     * around zero into two peaks, so the cofactor grows with the range, and covers the noise.
     */
    double cofactor(int usual) {
        List<double[]> channels = channels(false)
                .mapToObj(c -> values(c).sorted().toArray())
                .filter(values -> values.length > 0 && values[0] < values[values.length - 1])
                .toList();
        if (channels.isEmpty()) {
            return usual;
        } else if (median(channels, CytometerChannels::countsIons) > 0) {
            return MASS_COFACTOR;
        }
        double dim = median(
                channels,
                values -> quantile(
                        Arrays.stream(values)
                                .map(Math::abs)
                                .filter(size -> size > 0)
                                .sorted()
                                .toArray(),
                        0.25));
        double top = channels.stream()
                .mapToDouble(values -> quantile(values, 0.999))
                .max()
                .orElseThrow();
        double range = Math.scalb(2.0, Math.getExponent(Math.nextDown(top)));
        double wide = Math.max(FLOW_COFACTOR * range / FLOW_RANGE, median(channels, values -> -quantile(values, 0.05)));
        if (usual == FLOW_COFACTOR && wide >= TOO_SMALL * usual) {
            return rounded(wide);
        }
        return TOO_LARGE * dim > usual ? usual : rounded(dim);
    }

    /**
     * 1 for a mass cytometer's channel, or else 0. Many of its events count no ion, which is stored as 0 or drawn evenly from
     * −1 to 0, and others count a few.
     */
    private static double countsIons(double[] sorted) {
        long few = Arrays.stream(sorted).filter(x -> x > 0 && x < MASS_COFACTOR).count();
        double[] none = Arrays.stream(sorted).filter(x -> x <= 0).toArray();
        return sorted[0] >= -1
                        && 10 * none.length > sorted.length
                        && (quantile(none, 0.5) == 0 || Math.abs(quantile(none, 0.5) + 0.5) < 0.1)
                        && 20 * few > sorted.length
                        && sorted[sorted.length - 1] > 4 * MASS_COFACTOR
                ? 1
                : 0;
    }

    private static double quantile(double[] sorted, double share) {
        return sorted[(int) (share * (sorted.length - 1))];
    }

    private static double median(List<double[]> channels, ToDoubleFunction<double[]> statistic) {
        return channels.stream().mapToDouble(statistic).sorted().toArray()[channels.size() / 2];
    }

    private static double rounded(double value) {
        return new BigDecimal(value, new MathContext(1)).doubleValue();
    }

    /**
     * The pulse widths, if after asinh they vary more than the other channels do. A width is an area over a height, so
     * it is mostly noise where those are near zero.
     */
    List<String> noisyWidths(double cofactor) {
        double widths =
                channels(true).mapToDouble(c -> variance(c, cofactor)).average().orElse(0);
        double others = channels(false)
                .mapToDouble(c -> variance(c, cofactor))
                .average()
                .orElse(widths);
        return widths > others ? channels(true).mapToObj(events.columns()::get).toList() : List.of();
    }

    private IntStream channels(boolean widths) {
        return IntStream.range(0, events.width())
                .filter(c -> WIDTH.matcher(events.columns().get(c)).matches() == widths);
    }

    private DoubleStream values(int channel) {
        return sample.stream().mapToDouble(row -> row[channel]).filter(Double::isFinite);
    }

    private double variance(int channel, double cofactor) {
        double[] values = values(channel)
                .map(x -> Math.copySign(StrictMath.log(Math.abs(x / cofactor) + StrictMath.hypot(x / cofactor, 1)), x))
                .toArray();
        double mean = Arrays.stream(values).average().orElse(0);
        return Arrays.stream(values).map(y -> (y - mean) * (y - mean)).average().orElse(0);
    }
}
