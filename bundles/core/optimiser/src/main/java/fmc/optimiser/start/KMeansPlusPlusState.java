package fmc.optimiser.start;

import fmc.api.Matrix;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.Coverage;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** The state of k-means++ on a pool of rows in memory: the vectors chosen so far, and each row's squared distance to the nearest. */
final class KMeansPlusPlusState {
    private final Dataset data;
    private final Matrix chosen;
    private final RowDraws draws;
    private final List<Nearest> nearest;
    private final Arithmetic arithmetic;
    private int count;

    private record Nearest(Block block, double[] distances, int[] owners) {}

    /** Goes on from the first {@code known} rows of a codebook, which it fills in. Gaps in a chosen row take the mean. */
    KMeansPlusPlusState(Dataset data, double[] mean, Matrix chosen, int known) {
        this.data = data;
        this.chosen = chosen;
        draws = new RowDraws(data, mean);
        arithmetic = Simd.forWork((double) data.rows() * chosen.values().length);
        nearest = data.map(block -> {
            double[] distances = new double[block.rows()];
            Arrays.fill(distances, Double.POSITIVE_INFINITY);
            return new Nearest(block, distances, new int[block.rows()]);
        });
        while (count < known) {
            adopt(chosen.row(count));
        }
    }

    /** The weighted sum of the squared distances. */
    double potential() {
        return draws.total();
    }

    void add(int trials, RandomGenerator random) {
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
        double[] reach = reach(winner);
        data.runner().map(nearest.size(), b -> adopt(nearest.get(b), winner, reach));
        count++;
    }

    /** By the triangle inequality, a row nearer than this to its owner is nearer to it than to any candidate. */
    private double[] reach(BiasedCodebook candidates) {
        double[] reach = new double[Math.max(1, count)];
        double[] costs = new double[candidates.size()];
        for (int k = 0; k < count; k++) {
            candidates.costs(chosen.row(k), costs, arithmetic);
            reach[k] = costs[WinnerTakeAll.winner(costs)] / 4;
        }
        return reach;
    }

    /** What each candidate would add to the total error. */
    private double[] changes(BiasedCodebook candidates) {
        double[] reach = reach(candidates);
        double[] total = new double[candidates.size()];
        data.runner()
                .inOrder(
                        nearest.size(),
                        b -> changes(nearest.get(b), candidates, reach),
                        part -> Arrays.setAll(total, t -> total[t] + part[t]));
        return total;
    }

    private double[] changes(Nearest own, BiasedCodebook candidates, double[] reach) {
        Block block = own.block();
        boolean gaps = Coverage.of(block).gaps();
        double[] changes = new double[candidates.size()];
        double[] costs = new double[candidates.size()];
        double[] row = new double[block.width()];
        for (int r = 0; r < block.rows(); r++) {
            if (gaps || own.distances()[r] > reach[own.owners()[r]]) {
                candidates.costs(block.row(r, row), costs, arithmetic);
                for (int t = 0; t < costs.length; t++) {
                    double change = costs[t] - own.distances()[r];
                    changes[t] += change < 0 ? block.weight(r) * change : 0;
                }
            }
        }
        return changes;
    }

    private double adopt(Nearest own, BiasedCodebook winner, double[] reach) {
        Block block = own.block();
        boolean gaps = Coverage.of(block).gaps();
        double[] row = new double[block.width()];
        double[] weights = new double[block.rows()];
        for (int r = 0; r < block.rows(); r++) {
            if (gaps || own.distances()[r] > reach[own.owners()[r]]) {
                double distance = winner.cost(block.row(r, row), 0);
                if (distance < own.distances()[r]) {
                    own.distances()[r] = distance;
                    own.owners()[r] = count;
                }
            }
            weights[r] = block.weight(r) * own.distances()[r];
        }
        return draws.set(block, weights);
    }
}
