package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.stats.BiasedCodebook;
import fmc.optimiser.costs.GapFilling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Nudges apart reference vectors that coincide. At a low β a soft encoder merges them to the last bit, and they would
 * then get equal updates for ever, however far β rose.
 */
final class SymmetryBreaking {
    /** A vector that coincides with another moves this share of the way to a random row. */
    private static final double NUDGE = 1e-3;

    private SymmetryBreaking() {}

    static State broken(State state, List<Dataset> branches, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Matrix> codebooks = new ArrayList<>();
        for (Dataset data : branches) {
            codebooks.add(nudged(state.codebooks().get(codebooks.size()), data, random));
        }
        return state.withCodebooks(codebooks);
    }

    /** Vectors that coincide are neighbours along any line, so sorting along a random one finds them. */
    private static Matrix nudged(Matrix codebook, Dataset data, SplittableRandom random) {
        Matrix line = new Matrix(
                codebook.columns(), 1, random.doubles(codebook.columns(), -1, 1).toArray());
        double[] places = MatrixProducts.of(codebook, line).values();
        List<Integer> order = IntStream.range(0, places.length)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> places[j]))
                .toList();
        BiasedCodebook vectors = new BiasedCodebook(codebook);
        Matrix moved = codebook.copy();
        List<double[]> rows = data.pick(LongStream.generate(() -> random.nextLong(data.rows()))
                .limit(order.size() - 1L)
                .toArray());
        for (int i = 1; i < order.size(); i++) {
            int code = order.get(i);
            double[] vector = codebook.row(code);
            double[] row = GapFilling.filled(rows.get(i - 1), vector);
            if (vectors.cost(vector, order.get(i - 1)) < NUDGE * NUDGE / 100 * vectors.cost(row, code)) {
                Arrays.setAll(vector, c -> vector[c] + NUDGE * (row[c] - vector[c]));
                moved.setRow(code, vector);
            }
        }
        return moved;
    }
}
