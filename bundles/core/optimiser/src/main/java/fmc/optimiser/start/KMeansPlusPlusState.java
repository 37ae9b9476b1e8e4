package fmc.optimiser.start;

import fmc.api.Matrix;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The state of k-means++ on a pool of rows in memory: the vectors chosen so far, and each row's squared distance to the
 * nearest.
 */
final class KMeansPlusPlusState implements GreedySeeding {
    private final Dataset data;
    private final Matrix chosen;
    private final RowDraws draws;
    private final List<BlockDistances> nearest;
    private final Arithmetic arithmetic;
    private int count;

    private record BlockDistances(Block block, double[] distances, int[] closest) {}

    /**
     * Goes on from the first {@code known} rows of a codebook, which it fills in. Gaps in a chosen row take the mean.
     */
    KMeansPlusPlusState(Dataset data, double[] mean, Matrix chosen, int known) {
        this.data = data;
        this.chosen = chosen;
        draws = new RowDraws(data, mean);
        arithmetic = Simd.forWork((double) data.rows() * chosen.values().length);
        nearest = data.map(block -> {
            double[] distances = new double[block.rows()];
            Arrays.fill(distances, Double.POSITIVE_INFINITY);
            return new BlockDistances(block, distances, new int[block.rows()]);
        });
        while (count < known) {
            adopt(chosen.row(count));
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
        // Copies of the first fill up a vector's lanes, and never win.
        Matrix candidates = new Matrix(Math.max(8, trials), data.width());
        for (int t = 0; t < candidates.rows(); t++) {
            candidates.setRow(t, t < trials ? draws.next(random) : candidates.row(0));
        }
        adopt(candidates.row(trials == 1 ? 0 : WinnerTakeAll.winner(changes(new BiasedCodebook(candidates)))));
    }

    private void adopt(double[] best) {
        chosen.setRow(count, best);
        BiasedCodebook winner = new BiasedCodebook(Matrix.of(best));
        double[] safeRadii = safeRadii(winner);
        data.runner().map(nearest.size(), b -> adopt(nearest.get(b), winner, safeRadii));
        count++;
    }

    /** By the triangle inequality, a row this near to its closest vector is nearer to it than to any candidate. */
    private double[] safeRadii(BiasedCodebook candidates) {
        double[] safeRadii = new double[Math.max(1, count)];
        double[] costs = new double[candidates.size()];
        for (int k = 0; k < count; k++) {
            candidates.costs(chosen.row(k), costs, arithmetic);
            safeRadii[k] = costs[WinnerTakeAll.winner(costs)] / 4;
        }
        return safeRadii;
    }

    /** What each candidate would add to the total error. */
    private double[] changes(BiasedCodebook candidates) {
        double[] safeRadii = safeRadii(candidates);
        double[] total = new double[candidates.size()];
        data.runner()
                .inOrder(
                        nearest.size(),
                        b -> changes(nearest.get(b), candidates, safeRadii),
                        part -> Arrays.setAll(total, t -> total[t] + part[t]));
        return total;
    }

    private double[] changes(BlockDistances own, BiasedCodebook candidates, double[] safeRadii) {
        Block block = own.block();
        boolean gaps = WeightsAndGaps.of(block).gaps();
        double[] changes = new double[candidates.size()];
        double[] costs = new double[candidates.size()];
        double[] row = new double[block.width()];
        for (int r = 0; r < block.rows(); r++) {
            if (gaps || own.distances()[r] > safeRadii[own.closest()[r]]) {
                candidates.costs(block.row(r, row), costs, arithmetic);
                for (int t = 0; t < costs.length; t++) {
                    double change = costs[t] - own.distances()[r];
                    changes[t] += change < 0 ? block.weight(r) * change : 0;
                }
            }
        }
        return changes;
    }

    private double adopt(BlockDistances own, BiasedCodebook winner, double[] safeRadii) {
        Block block = own.block();
        boolean gaps = WeightsAndGaps.of(block).gaps();
        double[] row = new double[block.width()];
        double[] weights = new double[block.rows()];
        for (int r = 0; r < block.rows(); r++) {
            if (gaps || own.distances()[r] > safeRadii[own.closest()[r]]) {
                double distance = winner.cost(block.row(r, row), 0);
                if (distance < own.distances()[r]) {
                    own.distances()[r] = distance;
                    own.closest()[r] = count;
                }
            }
            weights[r] = block.weight(r) * own.distances()[r];
        }
        return draws.set(block, weights);
    }
}
