package fmc.optimiser.measure;

import fmc.api.chain.BregmanError;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.FactoredError;
import fmc.compute.Targets;
import java.util.Arrays;
import java.util.Optional;

/**
 * A Bregman error as an inner product. With h(w) = φ′(w) w − φ(w), it is Σ φ(x) − φ′(w)·x + Σ h(w). A whole row takes
 * the last sum as one term; a row with gaps takes its own columns of it.
 */
record BregmanFactors(BregmanError error) implements FactoredError {
    /** An error's factors, if it declares any. */
    static Optional<FactoredError> of(ErrorFunction error) {
        return error instanceof FactoredError factored
                ? Optional.of(factored)
                : error instanceof BregmanError bregman ? Optional.of(new BregmanFactors(bregman)) : Optional.empty();
    }

    @Override
    public double between(double[] x, double[] reconstruction) {
        return error.between(x, reconstruction);
    }

    @Override
    public double[] left(double[] x) {
        int width = x.length;
        boolean whole = Targets.observed(x) == width;
        double[] left = new double[2 * width + 2];
        for (int c = 0; c < width; c++) {
            if (!Double.isNaN(x[c])) {
                left[c] = x[c];
                left[width + c] = whole ? 0 : 1;
                left[2 * width] += error.potential(x[c]);
            }
        }
        left[2 * width + 1] = whole ? 1 : 0;
        return left;
    }

    @Override
    public double[] right(double[] w) {
        int width = w.length;
        double[] right = new double[2 * width + 2];
        for (int c = 0; c < width; c++) {
            right[c] = -error.slope(w[c]);
            right[width + c] = -right[c] * w[c] - error.potential(w[c]);
            right[2 * width + 1] += right[width + c];
        }
        right[2 * width] = 1;
        return right;
    }

    /** NaN in a column that no row has. */
    @Override
    public Optional<double[]> centroid(double[] meanLeft, int width) {
        double[] mean = new double[width];
        Arrays.setAll(mean, c -> meanLeft[c] / (meanLeft[width + c] + meanLeft[2 * width + 1]));
        return Optional.of(mean);
    }
}
