package fmc.ingest.advice;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.stats.ColumnStatistics;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What the values of a cytometer's channels say about how to transform them. */
record CytometerChannels(Dataset events, Block firstBlock) {
    private static final Pattern WIDTH = Pattern.compile("(?i).*[-_ ](w|width)");

    /** The usual asinh cofactor is not used if it is this many times the value of a dim event. */
    private static final double TOO_LARGE = 30;

    CytometerChannels(Dataset events) {
        this(events, events.blocks().get(0));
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
     * The usual cofactor, unless the instrument's scale is so much smaller that asinh would leave the markers linear and
     * tiny. Then it is the size of a dim event: the median, over the channels, of the lower quartile of their sizes.
     */
    double cofactor(int usual) {
        double[] dim = channels(false)
                .mapToObj(c -> firstValues(c)
                        .map(Math::abs)
                        .filter(size -> size > 0)
                        .sorted()
                        .toArray())
                .filter(sizes -> sizes.length > 0)
                .mapToDouble(sizes -> sizes[sizes.length / 4])
                .sorted()
                .toArray();
        return dim.length == 0 || TOO_LARGE * dim[dim.length / 2] > usual
                ? usual
                : new BigDecimal(dim[dim.length / 2], new MathContext(1)).doubleValue();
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

    private DoubleStream firstValues(int channel) {
        return IntStream.range(0, firstBlock.rows())
                .mapToDouble(r -> firstBlock.get(r, channel))
                .filter(Double::isFinite);
    }

    private double variance(int channel, double cofactor) {
        double[] values = firstValues(channel)
                .map(x -> Math.copySign(StrictMath.log(Math.abs(x / cofactor) + StrictMath.hypot(x / cofactor, 1)), x))
                .toArray();
        double mean = Arrays.stream(values).average().orElse(0);
        return Arrays.stream(values).map(y -> (y - mean) * (y - mean)).average().orElse(0);
    }
}
