package fmc.optimiser.epoch;

import fmc.api.Matrix;
import fmc.api.chain.RotationCoupling;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.train.Step;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.linalg.PolarFactor;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.costs.SquaredCosts;
import fmc.optimiser.pipeline.BranchColumns;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Ends an epoch of an optimised product quantiser. With the rows' codes held, the best rotation is the orthogonal R with the least
 * E ‖x R − y‖², where y is the decoded row. That is the polar factor of their covariance, Σ_j n_j (μ_j − μ)ᵀ w_j, in which μ_j is the
 * centroid of the whole rows that are received as j. Each reference vector then becomes its columns of μ_j R.
 */
public final class RotationStep {
    /**
     * The old rotation is added to the covariance, times this share of a column's variance. Directions with hardly any variance then
     * stay as they were, where the polar factor would be slow to find or not unique.
     */
    private static final double HOLD = 0.02;

    private RotationStep() {}

    /** Training starts from no rotation, which keeps whatever neighbouring columns have in common. */
    public static Matrix first(Dataset data) {
        Matrix identity = new Matrix(data.width(), data.width());
        IntStream.range(0, data.width()).forEach(c -> identity.set(c, c, 1));
        return identity;
    }

    /** A step that moved the codebooks of this pipeline on these rows, with the rotation moved too, by about {@code overshoot} times the best angle. */
    public static Step after(Step step, Recipe<PipelineOnData> recipe, long seed, double overshoot) {
        PipelineOnData onData = recipe.make();
        Dataset data = onData.data();
        List<CompiledBranch> branches = onData.compiled().branches();
        double[] mean = ColumnStatistics.of(data).mean();
        double weight = WeightsAndGaps.of(data).weight();
        List<EpochSums> sums = data.reduce(() -> wholeRows(recipe.make(), seed)).inOrder();

        List<Cells> cells = new ArrayList<>();
        Matrix covariance = new Matrix(data.width(), data.width());
        for (int b = 0; b < branches.size(); b++) {
            Matrix codebook = step.state().codebooks().get(b);
            cells.add(new Cells(
                    sums.get(b).centroids(),
                    branches.get(b).kernels().push(sums.get(b).masses())));
            Matrix part = MatrixProducts.of(
                    cells.get(b).offsets(mean, weight).transpose(),
                    cells.get(b).centred(codebook, weight),
                    data.runner());
            MatrixProducts.copyColumns(
                    part, 0, covariance, branches.get(b).columns().indices().get(0), part.columns());
        }

        Matrix old = CompiledPipeline.learned(step.state(), RotationCoupling.ROTATION);
        Matrix rotation = turned(
                old, covariance, ColumnStatistics.of(data).totalVariance() / data.width(), overshoot, data.runner());
        List<Matrix> codebooks = IntStream.range(0, branches.size())
                .mapToObj(b -> cells.get(b)
                        .codebook(
                                step.state().codebooks().get(b),
                                rotation,
                                branches.get(b).columns().indices().get(0),
                                data.runner()))
                .toList();
        return new Step(
                step.state().withCodebooks(codebooks).with(RotationCoupling.ROTATION, rotation),
                step.measures(),
                step.objective());
    }

    /** The turn from R comes from the part of Rᵀ C that is not symmetric, so that is what an overshoot multiplies. */
    private static Matrix turned(Matrix old, Matrix covariance, double variance, double overshoot, Runner runner) {
        double[] values = covariance.values();
        double[] mirrored = MatrixProducts.of(MatrixProducts.of(old, covariance.transpose(), runner), old, runner)
                .values();
        Arrays.setAll(
                values,
                i -> values[i] + (overshoot - 1) / 2 * (values[i] - mirrored[i]) + HOLD * variance * old.values()[i]);
        return PolarFactor.of(covariance, HOLD * variance, runner).orElse(old);
    }

    /** Sums the whole rows, as they are before the rotation, by each branch's codes. */
    private static EpochPass wholeRows(PipelineOnData onData, long seed) {
        Dataset data = onData.data();
        BranchColumns all = BranchColumns.of(IntStream.range(0, data.width()).toArray(), data.width());
        List<CompiledBranch> branches = onData.compiled().branches().stream()
                .map(branch -> branch.seeing(all))
                .toList();
        List<CodeCosts> costs = branches.stream()
                .<CodeCosts>map(branch -> new SquaredCosts(
                        branch.kernels(), new Matrix(branch.kernels().outputs(), data.width()), data))
                .toList();
        return new EpochPass(onData.presenting(seed), branches, EpochPass.everyBranch(costs), null, null);
    }

    /** The centroid and the weight of the whole rows that each of a branch's reference vectors stands for. */
    private record Cells(Matrix centroids, double[] masses) {
        /** P(j) (μ_j − μ). */
        Matrix offsets(double[] mean, double weight) {
            Matrix offsets = new Matrix(masses.length, mean.length);
            for (int j = 0; j < masses.length; j++) {
                for (int c = 0; c < mean.length && masses[j] > EpochSums.LEAST_WEIGHT; c++) {
                    offsets.set(j, c, masses[j] / weight * (centroids.get(j, c) - mean[c]));
                }
            }
            return offsets;
        }

        /** The offsets sum to zero only to within rounding, which vectors far from the origin would magnify. */
        Matrix centred(Matrix codebook, double weight) {
            double[] sum = MatrixProducts.of(Matrix.of(masses), codebook).values();
            Matrix centred = codebook.copy();
            Arrays.setAll(centred.values(), i -> codebook.values()[i] - sum[i % sum.length] / weight);
            return centred;
        }

        /** The centroids in a branch's rotated columns. A vector that stands for no rows stays where the epoch left it. */
        Matrix codebook(Matrix before, Matrix rotation, int first, Runner runner) {
            Matrix axes = new Matrix(rotation.rows(), before.columns());
            MatrixProducts.copyColumns(rotation, first, axes, 0, before.columns());
            Matrix codebook = MatrixProducts.of(centroids, axes, runner);
            for (int j = 0; j < masses.length; j++) {
                if (masses[j] <= EpochSums.LEAST_WEIGHT) {
                    codebook.setRow(j, before.row(j));
                }
            }
            return codebook;
        }
    }
}
