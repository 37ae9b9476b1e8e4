package fmc.compute.linalg;

import fmc.api.Matrix;
import fmc.api.data.Runner;
import java.util.Arrays;
import java.util.Optional;

/**
 * The orthogonal matrix nearest to a square one, U Vᵀ where the matrix is U S Vᵀ. The Newton–Schulz iteration X ← X (3 I − XᵀX) / 2
 * takes every singular value to 1 by matrix products alone, which is several times quicker here than finding U and V.
 */
public final class PolarFactor {
    private static final int MOST_STEPS = 60;

    /** A step squares the error, so one that starts this near ends at float64's own rounding. */
    private static final double NEAR = 1e-7;

    /** A step that is scaled for smaller singular values than this takes the largest too near to 0. */
    private static final double LEAST_SCALED = 1e-6;

    private PolarFactor() {}

    /**
     * Nothing if the matrix is singular.
     *
     * @param least about the least singular value. Each step is scaled to suit that, so a good guess halves the time
     */
    public static Optional<Matrix> of(Matrix matrix, double least, Runner runner) {
        double largest = Arrays.stream(matrix.values()).map(Math::abs).max().orElseThrow();
        double length = largest
                * Math.sqrt(Arrays.stream(matrix.values())
                        .map(value -> (value / largest) * (value / largest))
                        .sum());
        if (!(length > 0)) {
            return Optional.empty();
        }
        Matrix x = new Matrix(
                matrix.rows(),
                matrix.columns(),
                Arrays.stream(matrix.values()).map(value -> value / length).toArray());
        double low = Math.min(1, Math.max(LEAST_SCALED, least / length));
        for (int step = 0; step < MOST_STEPS; step++) {
            Matrix factor = MatrixProducts.of(x.transpose(), x, runner);
            boolean last = distanceFromIdentity(factor) < NEAR;
            // This scale takes both ends of the range from low to 1 to the same value.
            double scale = last ? 1 : Math.sqrt(3 / (1 + low + low * low));
            toFactor(factor, scale);
            x = MatrixProducts.of(x, factor, runner);
            low = scale * low * (3 - scale * scale * low * low) / 2;
            if (last) {
                return Optional.of(x);
            }
        }
        return Optional.empty();
    }

    /** Turns XᵀX into s (3 I − s² XᵀX) / 2. */
    private static void toFactor(Matrix products, double scale) {
        double[] values = products.values();
        for (int i = 0; i < values.length; i++) {
            values[i] *= -scale * scale * scale / 2;
        }
        for (int i = 0; i < values.length; i += products.columns() + 1) {
            values[i] += 1.5 * scale;
        }
    }

    private static double distanceFromIdentity(Matrix matrix) {
        double sum = 0;
        for (int r = 0; r < matrix.rows(); r++) {
            for (int c = 0; c < matrix.columns(); c++) {
                double offset = matrix.get(r, c) - (r == c ? 1 : 0);
                sum += offset * offset;
            }
        }
        return Math.sqrt(sum);
    }
}
