package fmc.model.medians;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.compute.stats.ColumnStatistics;
import fmc.contracts.memory.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The exact weighted median of each column in each group of rows, in bounded memory. A pass bins the values that are
 * still in question, and only the bin that holds the median goes on to the next. Once those values fit in memory, a
 * last pass collects them. With many rows, the first pass takes only the values near a sample's median. Gaps and weightless rows are left out.
 */
public final class GroupMedians {
    /** The most bins in one pass's statistics, and the limits for one median. */
    private static final int ALL_BINS = 1 << 16;

    private static final int FEWEST_BINS = 16;
    private static final int MOST_BINS = 1024;

    /** With more rows than this, a guess from a sample saves time. */
    private static final int MANY_ROWS = 50_000;

    /** With more, a larger sample takes less time than its closer guess saves. */
    private static final int VERY_MANY_ROWS = 2_000_000;

    private static final int SAMPLED_BLOCKS = 64;
    private static final int SAMPLED_VALUES = 1 << 18;

    /** About this share of the values lies within the guesses. */
    private static final double GUESSED_SHARE = 0.3;

    /** The most bins for the values of one median that have been collected. */
    private static final int COLLECTED_BINS = 128;

    /** The share of the room for collected values that one thread's part of a pass may fill. */
    private static final double PART_SHARE = 0.25;

    private GroupMedians() {}

    /**
     * A row per group. Where the weight divides evenly between two values it gives their mean, and for no values NaN.
     *
     * @param raw the values, row for row with the data that the groups are found in
     * @param groupOf each row's group, or −1
     */
    public static Matrix of(Dataset raw, Dataset data, int groups, BlockFunction<int[]> groupOf) {
        return raw.isSparse()
                ? SparseMedians.of(raw, data, groups, groupOf)
                : of(raw, data, groups, groupOf, MemoryBudget.current().medianValues());
    }

    /** {@code room} is the most values that may be collected. */
    static Matrix of(Dataset raw, Dataset data, int groups, BlockFunction<int[]> groupOf, long room) {
        ColumnStatistics summary = ColumnStatistics.of(raw);
        Matrix medians = new Matrix(groups, raw.width());
        int step = Math.max(1, ALL_BINS / FEWEST_BINS / groups);
        for (int from = 0; from < raw.width(); from += step) {
            int width = Math.min(step, raw.width() - from);
            int first = from;
            IntFunction<Bracket> whole =
                    i -> new Bracket(summary.min()[first + i % width], summary.max()[first + i % width], 0, 0);
            Bracket[] brackets = new Bracket[groups * width];
            Arrays.setAll(brackets, whole);
            boolean guessed = raw.rows() > MANY_ROWS;
            if (guessed) {
                guess(brackets, sample(raw, data, groupOf, from, width), width);
            }
            int bins =
                    (int) Math.max(FEWEST_BINS, Math.min(Math.min(MOST_BINS, raw.rows()), ALL_BINS / brackets.length));
            double expected = (double) raw.rows() * width * (guessed ? GUESSED_SHARE : 1);
            // The first pass is needed even for a constant column, since a group may have no value in it.
            do {
                boolean collect = expected < room;
                Binning pass = new Binning(raw, groupOf, from, width, brackets, collect ? 0 : bins, room);
                Findings found = data.reduce(() -> pass);
                if (found.collected().isFull()) {
                    expected = room;
                    continue;
                }
                boolean unsure = guessed;
                List<Bracket> next = data.runner().map(brackets.length, i -> {
                    Bracket tried =
                            unsure ? brackets[i].between(found.outside[2 * i], found.outside[2 * i + 1]) : brackets[i];
                    Bins own = collect
                            ? tried.binned(found.collected(), i)
                            : found.bins().part(i * bins, bins);
                    if (unsure && tried.misses(own)) {
                        return whole.apply(i);
                    }
                    Bracket narrowed = tried.narrowed(own);
                    while (collect && narrowed.isOpen()) {
                        narrowed = narrowed.narrowed(narrowed.binned(found.collected(), i));
                    }
                    return narrowed;
                });
                Arrays.setAll(brackets, next::get);
                expected *= 2.0 / bins;
                guessed = false;
            } while (Arrays.stream(brackets).anyMatch(Bracket::isOpen));
            for (int i = 0; i < brackets.length; i++) {
                medians.set(i / width, from + i % width, brackets[i].least);
            }
        }
        return medians;
    }

    private record SampledRow(int group, double[] values) {}

    /** Rows from blocks all through the data, with some of their columns. */
    private static List<SampledRow> sample(
            Dataset raw, Dataset data, BlockFunction<int[]> groupOf, int from, int width) {
        int blocks = Block.count(raw.rows());
        int times = raw.rows() > VERY_MANY_ROWS ? 4 : 1;
        int taken = Math.min(blocks, times * times * SAMPLED_BLOCKS);
        int step = Math.max(1, taken * Block.ROWS / Math.max(1, times * SAMPLED_VALUES / width));
        long[] rows = LongStream.iterate(0, i -> i < (long) taken * Block.ROWS, i -> i + step)
                .map(i -> i / Block.ROWS * blocks / taken * Block.ROWS + i % Block.ROWS)
                .filter(row -> row < raw.rows())
                .toArray();
        return data.pick(rows, block -> {
            int[] groups = groupOf.apply(block);
            Block values = raw.blocks().get(block.index());
            return r -> new SampledRow(groups[r], Arrays.copyOfRange(values.row(r), from, from + width));
        });
    }

    /** Narrows each bracket to the middle of its sample, with room for the sample's error. A wrong guess costs a pass. */
    private static void guess(Bracket[] brackets, List<SampledRow> sample, int width) {
        sample.stream()
                .filter(row -> row.group() >= 0)
                .collect(Collectors.groupingBy(SampledRow::group))
                .forEach((group, rows) -> {
                    for (int c = 0; c < width; c++) {
                        int column = c;
                        double[] sorted = rows.stream()
                                .mapToDouble(row -> row.values()[column])
                                .filter(value -> !Double.isNaN(value))
                                .sorted()
                                .toArray();
                        int tail = (int) (0.47 * sorted.length - 2 * Math.sqrt(sorted.length));
                        if (tail > 0) {
                            brackets[group * width + c] =
                                    new Bracket(sorted[tail], sorted[sorted.length - 1 - tail], 0, 0);
                        }
                    }
                });
    }

    /** The values between which a median lies, and the weight on either side of them. Once it is found, the most is NaN. */
    private record Bracket(double least, double most, double below, double above) {
        static Bracket found(double median) {
            return new Bracket(median, Double.NaN, 0, 0);
        }

        boolean isOpen() {
            return !Double.isNaN(most);
        }

        Bracket between(double under, double over) {
            return new Bracket(least, most, under, over);
        }

        /** Whether half of the weight, or so nearly half that rounding could decide, lies to one side. */
        boolean misses(Bins bins) {
            double all = below + above + bins.weight();
            return all > 0 && Math.max(below, above) > 0.499 * all;
        }

        /** The ends fall in different bins, so every pass makes progress. */
        int bin(double value, int bins) {
            return value == most
                    ? bins - 1
                    : Math.min(bins - 2, (int) ((value / 2 - least / 2) / (most / 2 - least / 2) * (bins - 1)));
        }

        /** Bins those of a cell's collected values that lie within. */
        Bins binned(CollectedValues values, int cell) {
            Bins bins = new Bins(Math.min(COLLECTED_BINS, values.size(cell) + 2));
            for (int i = 0; i < values.size(cell); i++) {
                double value = values.value(cell, i);
                if (value >= least && value <= most) {
                    bins.add(bin(value, bins.count()), values.weight(cell, i), value, value);
                }
            }
            return bins;
        }

        Bracket narrowed(Bins bins) {
            int[] filled = IntStream.range(0, bins.count())
                    .filter(b -> bins.weight(b) > 0)
                    .toArray();
            if (filled.length == 0) {
                return isOpen() ? found(Double.NaN) : this;
            }
            // A little under half, so that the order in which weights were added never decides an even division.
            double half = (below + above + bins.weight()) / 2 * (1 - 1e-9);
            int low = 0;
            double under = below;
            while (low < filled.length - 1 && under + bins.weight(filled[low]) < half) {
                under += bins.weight(filled[low++]);
            }
            int high = filled.length - 1;
            double over = above;
            while (high > low && over + bins.weight(filled[high]) < half) {
                over += bins.weight(filled[high--]);
            }
            double start = bins.least(filled[high]);
            double end = bins.most(filled[low]);
            return start == end
                    ? found(start)
                    : low < high ? found(end / 2 + start / 2) : new Bracket(start, end, under, over);
        }
    }

    /**
     * What a pass finds.
     *
     * @param bins those of each bracket in turn, unless its values are collected
     * @param outside for each bracket, the weight below it and then that above it
     */
    private record Findings(Bins bins, CollectedValues collected, double[] outside) {}

    /** {@code cells} has each bin's weight, least value and greatest value, side by side so that one cache line has them. */
    private record Bins(double[] cells) {
        Bins(int count) {
            this(new double[3 * count]);
        }

        int count() {
            return cells.length / 3;
        }

        Bins part(int from, int count) {
            return new Bins(Arrays.copyOfRange(cells, 3 * from, 3 * (from + count)));
        }

        double weight() {
            return IntStream.range(0, count()).mapToDouble(this::weight).sum();
        }

        double weight(int bin) {
            return cells[3 * bin];
        }

        double least(int bin) {
            return cells[3 * bin + 1];
        }

        double most(int bin) {
            return cells[3 * bin + 2];
        }

        void add(int bin, double weight, double low, double high) {
            int at = 3 * bin;
            boolean empty = cells[at] == 0;
            cells[at] += weight;
            cells[at + 1] = empty ? low : Math.min(low, cells[at + 1]);
            cells[at + 2] = empty ? high : Math.max(high, cells[at + 2]);
        }
    }

    /** {@code ends} has each bracket's least and most. For a median that has been found, both are that median. With no bins, the values are collected. */
    private record Binning(
            Dataset raw,
            BlockFunction<int[]> groupOf,
            int from,
            int width,
            Bracket[] brackets,
            double[] ends,
            int bins,
            long room)
            implements Pass<Findings> {
        Binning(
                Dataset raw,
                BlockFunction<int[]> groupOf,
                int from,
                int width,
                Bracket[] brackets,
                int bins,
                long room) {
            this(
                    raw,
                    groupOf,
                    from,
                    width,
                    brackets.clone(),
                    Arrays.stream(brackets)
                            .flatMapToDouble(one -> DoubleStream.of(one.least, one.isOpen() ? one.most : one.least))
                            .toArray(),
                    bins,
                    room);
        }

        @Override
        public Findings empty() {
            return new Findings(
                    new Bins(brackets.length * bins), new CollectedValues(brackets.length), new double[ends.length]);
        }

        @Override
        public void add(Findings sums, Block block) {
            int[] groups = groupOf.apply(block);
            Block values = raw.blocks().get(block.index());
            double[] row = new double[values.width()];
            for (int r = 0; r < groups.length; r++) {
                if (groups[r] >= 0 && block.weight(r) > 0) {
                    add(sums, values.row(r, row), groups[r] * width, block.weight(r));
                }
            }
        }

        /** Most values are outside their bracket, on either side by chance, so the side is found without a branch. */
        private void add(Findings sums, double[] row, int firstCell, double weight) {
            double[] outside = sums.outside;
            for (int c = 0, end = 2 * firstCell; c < width; c++, end += 2) {
                double value = row[from + c];
                double toMost = ends[end + 1] - value;
                if ((value - ends[end]) * toMost < 0) {
                    outside[end + (int) (Double.doubleToRawLongBits(toMost) >>> 63)] += weight;
                } else {
                    addNear(sums, firstCell + c, value, weight);
                }
            }
        }

        private void addNear(Findings sums, int cell, double value, double weight) {
            Bracket bracket = brackets[cell];
            if (value >= bracket.least && value <= bracket.most) {
                if (bins == 0) {
                    sums.collected.add(cell, value, weight, (long) (PART_SHARE * (double) room));
                } else {
                    sums.bins.add(cell * bins + bracket.bin(value, bins), weight, value, value);
                }
            } else if (!Double.isNaN(value)) {
                sums.outside[2 * cell + (value < bracket.least ? 0 : 1)] += weight;
            }
        }

        @Override
        public void merge(Findings earlier, Findings later) {
            Arrays.setAll(earlier.outside, i -> earlier.outside[i] + later.outside[i]);
            earlier.collected.addAll(later.collected, room);
            Bins more = later.bins;
            for (int bin = 0; bin < more.count(); bin++) {
                if (more.weight(bin) > 0) {
                    earlier.bins.add(bin, more.weight(bin), more.least(bin), more.most(bin));
                }
            }
        }

        @Override
        public long grain() {
            return Long.MAX_VALUE;
        }
    }
}
