package fmc.model;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.compute.stats.ColumnStatistics;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The exact weighted median of each column in each group of rows, in bounded memory. A pass bins the values that are
 * still in question, and only the bin that holds the median goes on to the next. Gaps and weightless rows are left out.
 */
final class GroupMedians {
    /** The most bins in one pass's statistics, and the limits for one median. */
    private static final int ALL_BINS = 1 << 16;

    private static final int FEWEST_BINS = 16;
    private static final int MOST_BINS = 1024;

    private GroupMedians() {}

    /**
     * A row per group. Where the weight divides evenly between two values it gives their mean, and for no values NaN.
     *
     * @param raw the values, row for row with the data that the groups are found in
     * @param groupOf each row's group, or −1
     */
    static Matrix of(Dataset raw, Dataset data, int groups, BlockFunction<int[]> groupOf) {
        ColumnStatistics summary = ColumnStatistics.of(raw);
        Matrix medians = new Matrix(groups, raw.width());
        int step = Math.max(1, ALL_BINS / FEWEST_BINS / groups);
        for (int from = 0; from < raw.width(); from += step) {
            int width = Math.min(step, raw.width() - from);
            int first = from;
            Bracket[] brackets = new Bracket[groups * width];
            Arrays.setAll(
                    brackets,
                    i -> new Bracket(summary.min()[first + i % width], summary.max()[first + i % width], 0, 0));
            int bins =
                    (int) Math.max(FEWEST_BINS, Math.min(Math.min(MOST_BINS, raw.rows()), ALL_BINS / brackets.length));
            Binning pass = new Binning(raw, groupOf, from, width, brackets, bins);
            // The first pass is needed even for a constant column, since a group may have no value in it.
            do {
                Bins found = data.reduce(() -> pass);
                Arrays.setAll(brackets, i -> brackets[i].narrowed(found, i * bins, bins));
            } while (Arrays.stream(brackets).anyMatch(Bracket::isOpen));
            for (int i = 0; i < brackets.length; i++) {
                medians.set(i / width, from + i % width, brackets[i].least);
            }
        }
        return medians;
    }

    /** The values between which a median lies, and the weight on either side of them. Once it is found, the most is NaN. */
    private record Bracket(double least, double most, double below, double above) {
        static Bracket found(double median) {
            return new Bracket(median, Double.NaN, 0, 0);
        }

        boolean isOpen() {
            return !Double.isNaN(most);
        }

        /** The ends fall in different bins, so every pass makes progress. */
        int bin(double value, int bins) {
            return value == most
                    ? bins - 1
                    : Math.min(bins - 2, (int) ((value / 2 - least / 2) / (most / 2 - least / 2) * (bins - 1)));
        }

        Bracket narrowed(Bins bins, int from, int count) {
            int[] filled = IntStream.range(from, from + count)
                    .filter(b -> bins.weights[b] > 0)
                    .toArray();
            if (filled.length == 0) {
                return isOpen() ? found(Double.NaN) : this;
            }
            double half = (below
                            + above
                            + Arrays.stream(filled)
                                    .mapToDouble(b -> bins.weights[b])
                                    .sum())
                    / 2;
            int low = 0;
            double under = below;
            while (low < filled.length - 1 && under + bins.weights[filled[low]] < half) {
                under += bins.weights[filled[low++]];
            }
            int high = filled.length - 1;
            double over = above;
            while (high > low && over + bins.weights[filled[high]] < half) {
                over += bins.weights[filled[high--]];
            }
            double start = bins.least[filled[high]];
            double end = bins.most[filled[low]];
            return start == end
                    ? found(start)
                    : low < high ? found(end / 2 + start / 2) : new Bracket(start, end, under, over);
        }
    }

    private record Bins(double[] weights, double[] least, double[] most) {
        void add(int bin, double weight, double low, double high) {
            least[bin] = weights[bin] == 0 || low < least[bin] ? low : least[bin];
            most[bin] = weights[bin] == 0 || high > most[bin] ? high : most[bin];
            weights[bin] += weight;
        }
    }

    private record Binning(Dataset raw, BlockFunction<int[]> groupOf, int from, int width, Bracket[] brackets, int bins)
            implements Pass<Bins> {
        @Override
        public Bins empty() {
            int size = brackets.length * bins;
            return new Bins(new double[size], new double[size], new double[size]);
        }

        @Override
        public void add(Bins sums, Block block) {
            int[] groups = groupOf.apply(block);
            Block values = raw.blocks().get(block.index());
            for (int r = 0; r < groups.length; r++) {
                for (int c = 0; c < width && groups[r] >= 0 && block.weight(r) > 0; c++) {
                    int cell = groups[r] * width + c;
                    double value = values.get(r, from + c);
                    if (value >= brackets[cell].least && value <= brackets[cell].most) {
                        sums.add(cell * bins + brackets[cell].bin(value, bins), block.weight(r), value, value);
                    }
                }
            }
        }

        @Override
        public void merge(Bins earlier, Bins later) {
            for (int bin = 0; bin < later.weights.length; bin++) {
                if (later.weights[bin] > 0) {
                    earlier.add(bin, later.weights[bin], later.least[bin], later.most[bin]);
                }
            }
        }

        @Override
        public long grain() {
            return Long.MAX_VALUE;
        }
    }
}
