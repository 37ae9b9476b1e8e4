package fmc.optimiser.epoch;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.train.State;
import fmc.compute.stats.ColumnStatistics;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Codes that no row reaches, even through the kernels. Training never moves them, so one that started outside the data,
 * as the principal axes' plane may, would stay there.
 */
public final class UnreachedCodes {
    /** Stops a code just short of the edge, so that rounding cannot put it outside again. */
    private static final double SHORT_OF_EDGE = 0.999;

    private UnreachedCodes() {}

    /** The state with each such code moved towards the rows' mean until it lies within every column's range. */
    public static State broughtInside(
            CompiledPipeline compiled, Dataset data, Recipe<PipelineOnData> recipe, long seed) {
        List<Matrix> codebooks = compiled.state().codebooks();
        List<ColumnStatistics> summaries = compiled.branches().stream()
                .map(branch -> ColumnStatistics.of(branch.columns().of(data)))
                .toList();
        boolean anyOutside = IntStream.range(0, codebooks.size())
                .anyMatch(b -> IntStream.range(0, codebooks.get(b).rows())
                        .anyMatch(k -> shareInside(codebooks.get(b).row(k), summaries.get(b)) < 1));
        if (!anyOutside) {
            return compiled.state();
        }
        List<Matrix> moved = new ArrayList<>();
        for (EpochSums sums : BatchEpoch.totals(recipe, seed).inOrder()) {
            int b = moved.size();
            double[] masses = compiled.branches().get(b).kernels().push(sums.masses());
            moved.add(codebooks.get(b).copy());
            for (int k = 0; k < masses.length; k++) {
                if (masses[k] <= EpochSums.LEAST_WEIGHT) {
                    moved.get(b).setRow(k, inside(codebooks.get(b).row(k), summaries.get(b)));
                }
            }
        }
        return compiled.state().withCodebooks(moved);
    }

    private static double[] inside(double[] vector, ColumnStatistics summary) {
        double share = shareInside(vector, summary);
        double[] mean = summary.mean();
        return share == 1
                ? vector
                : IntStream.range(0, vector.length)
                        .mapToDouble(c -> mean[c] + SHORT_OF_EDGE * share * (vector[c] - mean[c]))
                        .toArray();
    }

    /** How much of the way from the mean to a vector lies within the columns' ranges. */
    private static double shareInside(double[] vector, ColumnStatistics summary) {
        double share = 1;
        double[] min = summary.min();
        double[] max = summary.max();
        for (int c = 0; c < vector.length; c++) {
            if (vector[c] >= min[c] && vector[c] <= max[c]) {
                continue;
            }
            double edge = vector[c] < min[c] ? min[c] : max[c];
            if (min[c] < max[c] && Math.abs(vector[c] - edge) > 1e-9 * Math.abs(edge)) {
                share = Math.min(share, (edge - summary.mean()[c]) / (vector[c] - summary.mean()[c]));
            }
        }
        return share;
    }
}
