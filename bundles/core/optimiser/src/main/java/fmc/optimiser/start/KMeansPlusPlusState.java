package fmc.optimiser.start;

import fmc.api.Matrix;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** The state of k-means++ on a pool of rows in memory: the vectors chosen so far, and each row's squared distance to the nearest. */
final class KMeansPlusPlusState implements GreedySeeding {
    /** So many rows lie side by side, a column at a time, and stay in the cache while all the candidates are tried on them. */
    private static final int TILE = 32;

    private final Dataset data;
    private final Matrix chosen;
    private final RowDraws draws;
    private final List<BlockDistances> nearest;
    private final Arithmetic arithmetic;
    private int count;

    /** Goes on from the first {@code known} rows of a codebook, which it fills in. Gaps in a chosen row take the mean. */
    KMeansPlusPlusState(Dataset data, double[] mean, Matrix chosen, int known) {
        this.data = data;
        this.chosen = chosen;
        draws = new RowDraws(data, mean);
        arithmetic = Simd.forWork((double) data.rows() * chosen.values().length);
        nearest = data.map(BlockDistances::new);
        count = known;
        if (known > 0) {
            data.runner().map(nearest.size(), b -> nearest.get(b).adoptKnown());
        }
    }

    @Override
    public double potential() {
        return draws.total();
    }

    @Override
    public void add(int trials, RandomGenerator random) {
        if (draws.total() == 0) {
            draws.reset();
        }
        double[][] candidates = new double[trials][];
        Arrays.setAll(candidates, t -> draws.next(random));
        double[] changes = new double[trials];
        data.runner()
                .inOrder(
                        nearest.size(),
                        b -> nearest.get(b).changes(candidates),
                        part -> Arrays.setAll(changes, t -> changes[t] + part[t]));
        int best = WinnerTakeAll.winner(changes);
        chosen.setRow(count++, candidates[best]);
        nearest.forEach(own -> own.adopt(best));
    }

    /** One block's rows, and their distances. */
    private final class BlockDistances {
        private final Block block;
        private final double[][] tiles;
        private final double[] weights;
        private final double[] distances;
        private final double[] shares;

        /** Each row's distance from each of the last candidates, by tile and then by candidate. */
        private double[][][] tried = {};

        BlockDistances(Block block) {
            this.block = block;
            tiles = new double[(block.rows() + TILE - 1) / TILE][TILE * block.width()];
            for (int r = 0; r < block.rows(); r++) {
                for (int c = 0; c < block.width(); c++) {
                    tiles[r / TILE][c * TILE + r % TILE] = block.get(r, c);
                }
            }
            weights = WeightedReservoir.weights(block);
            distances = new double[block.rows()];
            shares = new double[block.rows()];
            Arrays.fill(distances, Double.POSITIVE_INFINITY);
        }

        private int rowsIn(int tile) {
            return Math.min(TILE, distances.length - tile * TILE);
        }

        /** A row with gaps is measured over the columns that it has. */
        private void measure(int tile, double[] vector, boolean gaps, double[] costs) {
            double[] values = tiles[tile];
            if (!gaps) {
                arithmetic.distances(vector, values, costs);
                return;
            }
            for (int i = 0; i < TILE; i++) {
                double sum = 0;
                for (int c = 0; c < vector.length; c++) {
                    double offset = vector[c] - values[c * TILE + i];
                    sum += Double.isNaN(offset) ? 0 : offset * offset;
                }
                costs[i] = sum;
            }
        }

        /** What each candidate would add to the total error. */
        double[] changes(double[][] candidates) {
            if (tried.length == 0 || tried[0].length < candidates.length) {
                tried = new double[tiles.length][candidates.length][TILE];
            }
            boolean gaps = WeightsAndGaps.of(block).gaps();
            double[] changes = new double[candidates.length];
            for (int tile = 0; tile < tiles.length; tile++) {
                for (int t = 0; t < candidates.length; t++) {
                    measure(tile, candidates[t], gaps, tried[tile][t]);
                    changes[t] = withChanges(changes[t], tile, tried[tile][t]);
                }
            }
            return changes;
        }

        private double withChanges(double before, int tile, double[] costs) {
            double sum = before;
            for (int i = 0, r = tile * TILE, end = rowsIn(tile); i < end; i++, r++) {
                if (costs[i] < distances[r]) {
                    sum += weights[r] * (costs[i] - distances[r]);
                }
            }
            return sum;
        }

        void adopt(int candidate) {
            for (int tile = 0; tile < tiles.length; tile++) {
                lower(tile, tried[tile][candidate]);
            }
            draws.set(block, shares);
        }

        double adoptKnown() {
            boolean gaps = WeightsAndGaps.of(block).gaps();
            double[] costs = new double[TILE];
            for (int k = 0; k < count; k++) {
                double[] vector = chosen.row(k);
                for (int tile = 0; tile < tiles.length; tile++) {
                    measure(tile, vector, gaps, costs);
                    lower(tile, costs);
                }
            }
            return draws.set(block, shares);
        }

        private void lower(int tile, double[] costs) {
            for (int i = 0, r = tile * TILE, end = rowsIn(tile); i < end; i++, r++) {
                if (costs[i] < distances[r]) {
                    distances[r] = costs[i];
                    shares[r] = weights[r] * costs[i];
                }
            }
        }
    }
}
