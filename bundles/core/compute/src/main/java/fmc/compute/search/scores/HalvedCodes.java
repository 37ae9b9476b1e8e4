package fmc.compute.search.scores;

import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import fmc.compute.simd.RankingLoops;

/**
 * {@link CentredCodes} as {@link Arithmetic#halve} packs them. Reading a code is most of the cost of an inner product that is
 * taken on its own, and these are half as much to read.
 *
 * @param errors for each code, a bound on the error of its score for a row of length 1
 * @param biases each code's, less its own slack
 */
public record HalvedCodes(int[] pairs, double[] errors, double[] biases) {
    public static HalvedCodes of(CentredCodes codes) {
        Loop.prepare(codes.arithmetic, Loop.KEPT_BOUNDS);
        int[] pairs = new int[codes.size * RankingLoops.halvedWidth(codes.width, codes.arithmetic.lanes())];
        double[] errors = new double[codes.size];
        double[] biases = new double[codes.size];
        for (int k = 0; k < codes.size; k++) {
            // The last term covers squares that underflow.
            double square = codes.arithmetic.halve(codes.rows, k, codes.width, pairs) + 1e-37 * codes.width;
            errors[k] = 2.05 * (Math.sqrt(square) + codes.dotRounding * codes.lengths[k]);
            biases[k] = codes.biases[k] - codes.ownSlacks[k];
        }
        return new HalvedCodes(pairs, errors, biases);
    }
}
