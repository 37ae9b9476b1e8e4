package fmc.optimiser.start;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.api.data.Recipe;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.Coverage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Rows drawn in proportion to rates, none twice, in one pass: each row waits an exponential time at its rate, and the
 * first to arrive are drawn (Efraimidis and Spirakis, 2006).
 *
 * @param tickets in the order of arrival
 * @param horizon when the next would have arrived
 */
record WeightedReservoir(List<Ticket> tickets, double horizon) {
    private static final Comparator<Ticket> ARRIVAL =
            Comparator.comparingDouble(Ticket::time).thenComparingLong(Ticket::row);

    record Ticket(double time, long row, double rate, double weight) {}

    /** The rows' own weights; a row with nothing in it has none. */
    static double[] weights(Block block) {
        boolean gaps = Coverage.of(block).gaps();
        double[] weights = new double[block.rows()];
        Arrays.setAll(weights, r -> gaps && BiasedCodebook.observed(block.row(r)) == 0 ? 0 : block.weight(r));
        return weights;
    }

    /** So many rows, or all whose rate is above zero. */
    static WeightedReservoir draw(Dataset data, int count, long seed, Recipe<Function<Block, double[]>> rates) {
        List<Ticket> first = data.reduce(() -> new Race(count + 1, seed, rates.make()));
        first.sort(ARRIVAL);
        return first.size() > count
                ? new WeightedReservoir(
                        first.subList(0, count), first.get(count).time())
                : new WeightedReservoir(first, Double.POSITIVE_INFINITY);
    }

    long[] rows() {
        return tickets.stream().mapToLong(Ticket::row).toArray();
    }

    /** The drawn rows in the data's order, each with its weight over its chance of being drawn. */
    Dataset standingFor(Dataset data) {
        WeightedReservoir sorted = new WeightedReservoir(
                tickets.stream().sorted(Comparator.comparingLong(Ticket::row)).toList(), horizon);
        double[] weights = sorted.tickets.stream()
                .mapToDouble(ticket -> ticket.weight / -Math.expm1(-ticket.rate * horizon))
                .toArray();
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
    private static final class Race implements Pass<List<Ticket>> {
        private final int places;
        private final long seed;
        private final Function<Block, double[]> rates;

        /** All the places are known to be taken by this time. Threads share it, which only saves them work. */
        private volatile double closed = Double.POSITIVE_INFINITY;

        Race(int places, long seed, Function<Block, double[]> rates) {
            this.places = places;
            this.seed = seed;
            this.rates = rates;
        }

        @Override
        public List<Ticket> empty() {
            return new ArrayList<>();
        }

        @Override
        public void add(List<Ticket> tickets, Block block) {
            SplittableRandom random = Seeds.stream(seed, "lottery", block.first());
            double[] own = rates.apply(block);
            double latest = closed;
            for (int r = 0; r < own.length; r++) {
                double luck = random.nextDouble();
                // The time is at least luck / rate, so few rows need a logarithm.
                if (own[r] > 0 && luck / own[r] <= latest) {
                    tickets.add(new Ticket(-Math.log1p(-luck) / own[r], block.first() + r, own[r], block.weight(r)));
                }
            }
            trim(tickets);
        }

        @Override
        public void merge(List<Ticket> earlier, List<Ticket> later) {
            earlier.addAll(later);
            trim(earlier);
        }

        private void trim(List<Ticket> tickets) {
            if (tickets.size() > 2L * places) {
                tickets.sort(ARRIVAL);
                tickets.subList(places, tickets.size()).clear();
                closed = Math.min(closed, tickets.get(places - 1).time());
            }
        }
    }
}
