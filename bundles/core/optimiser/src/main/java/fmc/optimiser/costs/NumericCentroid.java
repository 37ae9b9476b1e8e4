package fmc.optimiser.costs;

import fmc.api.chain.ErrorFunction;
import java.util.Arrays;

/**
 * The best reconstruction under an error that gives no centroid. A pattern search with parabolic steps needs no
 * smoothness, stays in the error's domain and never goes uphill, and each epoch carries on from the last one's answer.
 */
final class NumericCentroid {
    private static final int SWEEPS = 40;
    private static final double PRECISION = 1e-7;

    private final ErrorFunction error;
    private final GeneralCosts.Cell cell;
    private double[] best;
    private double least;

    private NumericCentroid(ErrorFunction error, GeneralCosts.Cell cell, double[] start) {
        this.error = error;
        this.cell = cell;
        best = start;
        least = CodeCosts.finite(cell.error(error, start), error);
    }

    static double[] of(ErrorFunction error, GeneralCosts.Cell cell, double[] current) {
        double[] mean = current.clone();
        double[] spread = new double[mean.length];
        for (int c = 0; c < mean.length; c++) {
            double weight = 0;
            double scatter = 0;
            for (int i = 0; i < cell.rows().length; i++) {
                double offset = cell.rows()[i][c] - mean[c];
                if (!Double.isNaN(offset)) {
                    weight += cell.weights()[i];
                    mean[c] += offset * (cell.weights()[i] / weight);
                    scatter += cell.weights()[i] * offset * (cell.rows()[i][c] - mean[c]);
                }
            }
            spread[c] =
                    Math.max(weight > 0 ? Math.sqrt(Math.max(0, scatter) / weight) : 0, Math.abs(mean[c] - current[c]));
        }
        NumericCentroid search = new NumericCentroid(error, cell, current);
        search.attempt(mean);
        double[] steps = Arrays.stream(spread).map(value -> value / 4).toArray();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int c = 0; c < steps.length; c++) {
                if (steps[c] > PRECISION * spread[c]) {
                    steps[c] = search.improve(c, steps[c]);
                }
            }
        }
        return search.best;
    }

    /** Tries a step each way and the vertex of the parabola through them; returns the next step. */
    private double improve(int column, double step) {
        double[] from = best;
        double here = least;
        double below = attempt(moved(from, column, -step));
        double above = attempt(moved(from, column, step));
        double curvature = below + above - 2 * here;
        if (curvature > 0 && Double.isFinite(curvature)) {
            attempt(moved(from, column, Math.max(-8, Math.min(8, (below - above) / (2 * curvature))) * step));
        }
        double moved = Math.abs(best[column] - from[column]);
        return Math.max(step / 4, moved >= 0.99 * step ? 2 * moved : moved);
    }

    private static double[] moved(double[] vector, int column, double by) {
        double[] moved = vector.clone();
        moved[column] += by;
        return moved;
    }

    private double attempt(double[] vector) {
        double value = error.objection(vector).isPresent() ? Double.NaN : cell.error(error, vector);
        if (value < least && Double.isFinite(value)) {
            least = value;
            best = vector;
        }
        return value;
    }
}
