package fmc.optimiser.costs;

import fmc.api.chain.BregmanError;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.FactoredError;
import fmc.api.data.Dataset;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.ColumnStatistics;
import java.util.Arrays;
import java.util.Optional;

/**
 * A Bregman error as an inner product. With h(w) = φ′(w) w − φ(w), it is Σ φ(x) − φ′(w)·x + Σ h(w). A whole row takes
 * the last sum as one term; a row with gaps takes its own columns of it.
 *
 * <p>Those terms cancel in a column that is far from zero. About an origin a, the error is instead
 * d(x, a) − (φ′(w) − φ′(a)) (x − a) + d(a, w).
 *
 * @param origins each column's, or 0 for none
 */
record BregmanFactors(BregmanError error, double[] origins) implements FactoredError {
    static boolean exist(ErrorFunction error) {
        return error instanceof FactoredError || error instanceof BregmanError;
    }

    /** An error's factors on these rows, if it declares any. */
    static Optional<FactoredError> of(ErrorFunction error, Dataset data) {
        if (error instanceof FactoredError factored) {
            return Optional.of(factored);
        }
        if (!(error instanceof BregmanError bregman)) {
            return Optional.empty();
        }
        ColumnStatistics summary = ColumnStatistics.of(data);
        double[] origins = new double[data.width()];
        Arrays.setAll(
                origins,
                c -> 2 * (summary.max()[c] - summary.min()[c]) < Math.abs(summary.mean()[c]) ? summary.mean()[c] : 0);
        return Optional.of(new BregmanFactors(bregman, origins));
    }

    @Override
    public double between(double[] x, double[] reconstruction) {
        return error.between(x, reconstruction);
    }

    @Override
    public double[] left(double[] x) {
        int width = x.length;
        boolean whole = BiasedCodebook.observed(x) == width;
        double[] left = new double[2 * width + 2];
        for (int c = 0; c < width; c++) {
            if (!Double.isNaN(x[c])) {
                left[c] = x[c] - origins[c];
                left[width + c] = whole ? 0 : 1;
                left[2 * width] += origins[c] == 0 ? error.potential(x[c]) : error.inColumn(x[c], origins[c]);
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
            right[c] = (origins[c] == 0 ? 0 : error.slope(origins[c])) - error.slope(w[c]);
            right[width + c] =
                    origins[c] == 0 ? -right[c] * w[c] - error.potential(w[c]) : error.inColumn(origins[c], w[c]);
            right[2 * width + 1] += right[width + c];
        }
        right[2 * width] = 1;
        return right;
    }

    /** NaN in a column that no row has. */
    @Override
    public Optional<double[]> centroid(double[] meanLeft, int width) {
        double[] mean = new double[width];
        Arrays.setAll(mean, c -> origins[c] + meanLeft[c] / (meanLeft[width + c] + meanLeft[2 * width + 1]));
        return Optional.of(mean);
    }
}
