package fmc.compute.stats;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The few values, such as slips of the pen, that lie so far from the rest of their column that they make up nearly all of
 * its variance. A long tail is not wild: a gap must part them from the rest.
 *
 * @param columns those that have some
 * @param rest each column's summary, with the mean and the variance taken without them
 */
public record ExtremeOutliers(int[] columns, ColumnStatistics rest) {
    /** The share of a column that may be wild. */
    private static final double MOST = 0.02;

    /** Distances from a column's median, in spans of its middle nine tenths: the rest lies within the first, and wild values past the second. */
    private static final double NEAR = 3;

    private static final double FAR = 10;

    /** For each suspect: the weight of the rest, its sum and its squares, and the weights in the gap and beyond it. */
    private static final int SUMS = 5;

    public static ExtremeOutliers of(Dataset data) {
        return data.memo(ExtremeOutliers.class, () -> find(data));
    }

    private static ExtremeOutliers find(Dataset data) {
        ColumnStatistics all = ColumnStatistics.of(data);
        double[] deviation = Arrays.stream(all.variance()).map(Math::sqrt).toArray();
        int[] suspects = IntStream.range(0, data.width())
                .filter(c -> Math.max(all.max()[c] - all.mean()[c], all.mean()[c] - all.min()[c]) > 5 * deviation[c])
                .toArray();
        List<double[]> sample = suspects.length == 0 ? List.of() : data.pick(spread(data.rows()));
        double[] middle = new double[data.width()];
        double[] span = new double[data.width()];
        for (int c : suspects) {
            double[] sorted = sample.stream()
                    .mapToDouble(row -> row[c])
                    .filter(value -> !Double.isNaN(value))
                    .sorted()
                    .toArray();
            int tail = sorted.length / 20;
            middle[c] = tail == 0 ? 0 : sorted[sorted.length / 2];
            span[c] = tail == 0 ? 0 : sorted[sorted.length - 1 - tail] - sorted[tail];
        }
        IntPredicate swamped = c -> span[c] > 0 && span[c] < deviation[c];
        if (Arrays.stream(suspects).noneMatch(swamped)) {
            return new ExtremeOutliers(new int[0], all);
        }
        double[] sums = data.sum(SUMS * suspects.length, (into, block) -> add(into, block, suspects, middle, span));
        ColumnStatistics rest =
                new ColumnStatistics(all.mean().clone(), all.variance().clone(), all.min(), all.max());
        IntStream.Builder wild = IntStream.builder();
        boolean anyApart = false;
        for (int s = 0; s < suspects.length; s++) {
            int c = suspects[s];
            double[] own = Arrays.copyOfRange(sums, SUMS * s, SUMS * (s + 1));
            if (span[c] > 0 && own[4] > 0 && own[4] <= MOST * own[0]) {
                anyApart |= swamped.test(c) && own[3] <= own[4] / 2;
                double shift = own[1] / own[0];
                rest.mean()[c] = middle[c] + shift;
                rest.variance()[c] = own[2] / own[0] - shift * shift;
                wild.add(c);
            }
        }
        // A wild row is often wild in several columns, and they must all be scaled alike.
        return anyApart ? new ExtremeOutliers(wild.build().toArray(), rest) : new ExtremeOutliers(new int[0], all);
    }

    /** About a block's worth of rows, from a few blocks all through the data. */
    private static long[] spread(long rows) {
        int blocks = Block.count(rows);
        int taken = Math.min(blocks, 32);
        return LongStream.range(0, (long) taken * Block.ROWS)
                .filter(i -> i % taken == 0)
                .map(i -> i / Block.ROWS * blocks / taken * Block.ROWS + i % Block.ROWS)
                .filter(row -> row < rows)
                .toArray();
    }

    private static void add(double[] sums, Block block, int[] suspects, double[] middle, double[] span) {
        for (int s = 0; s < suspects.length; s++) {
            int c = suspects[s];
            for (int r = 0; r < block.rows(); r++) {
                double offset = block.get(r, c) - middle[c];
                double weight = block.weight(r);
                if (Math.abs(offset) > FAR * span[c]) {
                    sums[SUMS * s + 4] += weight;
                } else if (!Double.isNaN(offset)) {
                    sums[SUMS * s] += weight;
                    sums[SUMS * s + 1] += weight * offset;
                    sums[SUMS * s + 2] += weight * offset * offset;
                    sums[SUMS * s + 3] += Math.abs(offset) > NEAR * span[c] ? weight : 0;
                }
            }
        }
    }
}
