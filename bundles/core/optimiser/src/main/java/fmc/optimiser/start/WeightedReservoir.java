package fmc.optimiser.start;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.api.data.Recipe;
import fmc.api.data.SparseMatrix;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Draws rows in proportion to rates, none twice, in one pass: each row waits an exponential time at its rate, and the
 * first to arrive are drawn (Efraimidis and Spirakis, 2006).
 *
 * @param arrivals the rows drawn, earliest first
 * @param horizon when the next would have arrived
 */
record WeightedReservoir(List<Arrival> arrivals, double horizon) {
    private static final Comparator<Arrival> BY_TIME =
            Comparator.comparingDouble(Arrival::time).thenComparingLong(Arrival::row);

    record Arrival(double time, long row, double rate, double weight) {}

    /** The rows' own weights; a row with nothing in it has none. */
    static double[] weights(Block block) {
        boolean gaps = WeightsAndGaps.of(block).gaps();
        double[] weights = new double[block.rows()];
        Arrays.setAll(weights, r -> gaps && BiasedCodebook.observed(block.row(r)) == 0 ? 0 : block.weight(r));
        return weights;
    }

    /** So many rows, or all whose rate is above zero. */
    static WeightedReservoir draw(Dataset data, int count, long seed, Recipe<Function<Block, double[]>> rates) {
        List<Arrival> first = data.reduce(() -> new ArrivalPass(count + 1, seed, rates.make()));
        first.sort(BY_TIME);
        return first.size() > count
                ? new WeightedReservoir(
                        first.subList(0, count), first.get(count).time())
                : new WeightedReservoir(first, Double.POSITIVE_INFINITY);
    }

    long[] rows() {
        return arrivals.stream().mapToLong(Arrival::row).toArray();
    }

    /** The drawn rows in the data's order, each with its weight over its chance of being drawn. */
    Dataset asWeightedSample(Dataset data) {
        WeightedReservoir sorted = new WeightedReservoir(
                arrivals.stream().sorted(Comparator.comparingLong(Arrival::row)).toList(), horizon);
        double[] weights = sorted.arrivals.stream()
                .mapToDouble(arrival -> arrival.weight / -Math.expm1(-arrival.rate * horizon))
                .toArray();
        if (data.isSparse()) {
            SparseMatrix all = SparseMatrix.stacked(data.pick(
                    sorted.rows(),
                    block -> r -> Objects.requireNonNull(block.sparse()).pick(new int[] {r})));
            return new Dataset(data.columns(), Block.split(all, weights), data.runner());
        }
        Queue<double[]> rows = new ArrayDeque<>(data.pick(sorted.rows()));
        List<Block> blocks = new ArrayList<>();
        for (int from = 0; from < weights.length; from += Block.ROWS) {
            // The rows leave the queue as they are copied, so that the pool is never held twice.
            int count = Math.min(Block.ROWS, weights.length - from);
            blocks.add(Block.of(
                            from,
                            count,
                            data.width(),
                            Matrix.byRow(count, r -> rows.remove()).values())
                    .withWeights(Arrays.copyOfRange(weights, from, from + count)));
        }
        return new Dataset(data.columns(), blocks, data.runner());
    }

    /** Its statistics hold the first arrivals, and perhaps some more. */
    private static final class ArrivalPass implements Pass<List<Arrival>> {
        private final int capacity;
        private final long seed;
        private final Function<Block, double[]> rates;

        /** Enough rows are known to arrive by this time. Threads share it, which only saves them work. */
        private volatile double cutOff = Double.POSITIVE_INFINITY;

        ArrivalPass(int capacity, long seed, Function<Block, double[]> rates) {
            this.capacity = capacity;
            this.seed = seed;
            this.rates = rates;
        }

        @Override
        public List<Arrival> empty() {
            return new ArrayList<>();
        }

        @Override
        public void add(List<Arrival> arrivals, Block block) {
            SplittableRandom random = Seeds.stream(seed, "lottery", block.first());
            double[] own = rates.apply(block);
            double latest = cutOff;
            for (int r = 0; r < own.length; r++) {
                double uniform = random.nextDouble();
                // The time is at least luck / rate, so few rows need a logarithm.
                if (own[r] > 0 && uniform / own[r] <= latest) {
                    arrivals.add(
                            new Arrival(-Math.log1p(-uniform) / own[r], block.first() + r, own[r], block.weight(r)));
                }
            }
            trim(arrivals);
        }

        @Override
        public void merge(List<Arrival> earlier, List<Arrival> later) {
            earlier.addAll(later);
            trim(earlier);
        }

        private void trim(List<Arrival> arrivals) {
            if (arrivals.size() > 2L * capacity) {
                arrivals.sort(BY_TIME);
                arrivals.subList(capacity, arrivals.size()).clear();
                cutOff = Math.min(cutOff, arrivals.get(capacity - 1).time());
            }
        }
    }
}
