package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.optimiser.chain.StandardChain;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits an ordered map more closely to its rows, and keeps its order. A kernel pulls all of a winner's neighbours towards
 * a row, which shrinks the map, though the row is in order once any one neighbour is its second-best code. So each step
 * here moves the reference vectors to lower Σ ‖x − w_k‖² + pull_k ‖x − w_j‖², where k is the nearest code to the row x,
 * and j is the nearest of k's neighbours on the lattice. After each step, pull_k grows by its first value times the
 * share of k's rows that were out of order, up to 1. The map is thus smoothed only where the rows need it.
 */
final class MapRefinement {
    private static final int STEPS = 10;

    private MapRefinement() {}

    /** Whether this is a Kohonen map: one lattice with positions, the nearest code, and the squared error. */
    static boolean suits(StandardChain chain) {
        Pipeline pipeline = chain.pipeline();
        return pipeline.coupling() == null
                && pipeline.isWinnerTakeAll()
                && !pipeline.encodesThroughKernels()
                && pipeline.error() instanceof SquaredError
                && !chain.receiver(0).coordinates().isEmpty();
    }

    static State of(StandardChain start, Dataset data, double firstPull) {
        Lattice lattice = start.receiver(0);
        int[][] neighbours = IntStream.range(0, lattice.size())
                .mapToObj(k -> IntStream.range(0, lattice.size())
                        .filter(other -> other != k && lattice.adjacent(k, other))
                        .toArray())
                .toArray(int[][]::new);
        State state = start.state();
        double[] pulls = new double[lattice.size()];
        Arrays.fill(pulls, firstPull);
        for (int step = 0; step < STEPS; step++) {
            Matrix codebook = state.codebooks().get(0).copy();
            double[] sums =
                    sums(new StandardChain(start.pipeline(), state, data.columns()), data, neighbours, pulls.clone());
            int size = codebook.values().length;
            // A value that no row pulls on stays as it is.
            Arrays.setAll(
                    codebook.values(), i -> sums[2 * i + 1] > 0 ? sums[2 * i] / sums[2 * i + 1] : codebook.values()[i]);
            for (int k = 0, at = 2 * size; k < pulls.length; k++, at += 2) {
                pulls[k] = Math.min(1, pulls[k] + (sums[at] > 0 ? firstPull * sums[at] / sums[at + 1] : 0));
            }
            state = state.withCodebooks(List.of(codebook));
        }
        return state;
    }

    /** The sums of {@link #add}, and then for each code the weight of its rows that are out of order, and of all its rows. */
    private static double[] sums(StandardChain chain, Dataset data, int[][] neighbours, double[] pulls) {
        double[][] vectors = chain.state().codebooks().get(0).toRows();
        int tallies = 2 * vectors.length * data.width();
        return data.sum(tallies + 2 * vectors.length, (sums, block) -> {
            int[][] best = chain.onData(data).make().squared().get(0).nearest().twoBest(block);
            double[] row = new double[block.width()];
            for (int r = 0; r < block.rows(); r++) {
                int code = best[0][r];
                if (code >= 0) {
                    add(sums, code, block.row(r, row), block.weight(r));
                    sums[tallies + 2 * code + 1] += block.weight(r);
                }
                if (code >= 0 && neighbours[code].length > 0) {
                    boolean inOrder = Arrays.binarySearch(neighbours[code], best[1][r]) >= 0;
                    int neighbour = inOrder ? best[1][r] : nearest(neighbours[code], vectors, row);
                    add(sums, neighbour, row, pulls[code] * block.weight(r));
                    sums[tallies + 2 * code] += inOrder ? 0 : block.weight(r);
                }
            }
        });
    }

    /** For each code and column, the sums hold Σ weight × value and then Σ weight, over the values that are there. */
    private static void add(double[] sums, int code, double[] row, double weight) {
        for (int c = 0, at = 2 * code * row.length; c < row.length; c++, at += 2) {
            if (!Double.isNaN(row[c])) {
                sums[at] += weight * row[c];
                sums[at + 1] += weight;
            }
        }
    }

    private static int nearest(int[] codes, double[][] vectors, double[] row) {
        int best = codes[0];
        double least = Double.POSITIVE_INFINITY;
        for (int code : codes) {
            double distance = 0;
            for (int c = 0; c < row.length; c++) {
                double step = Double.isNaN(row[c]) ? 0 : row[c] - vectors[code][c];
                distance += step * step;
            }
            if (distance < least) {
                least = distance;
                best = code;
            }
        }
        return best;
    }
}
