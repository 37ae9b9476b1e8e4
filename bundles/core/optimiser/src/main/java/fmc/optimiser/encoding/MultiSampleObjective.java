package fmc.optimiser.encoding;

import fmc.api.Matrix;
import fmc.api.chain.ParametricEncoder;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.api.data.Recipe;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The distortion of a quantiser that draws n codes for a row and averages their vectors, with its gradient: (2/n) E Σ_k
 * P(k|x) e_k(x) + (2(n − 1)/n) E ‖x − Σ_k P(k|x) m_k‖², where m_k is code k's mean vector after the kernels. One object
 * holds the sums over some rows.
 */
public final class MultiSampleObjective implements Serializable {
    private static final long serialVersionUID = 1;
    private final Matrix gradient;

    /** Σ p(x) P(k|x) times (x, the residual, 1). */
    private final Matrix sums;

    private double distortion;
    private double objective;

    private MultiSampleObjective(Matrix weights, BiasedCodebook targets) {
        gradient = new Matrix(weights.rows(), weights.columns());
        sums = new Matrix(targets.size(), 2 * targets.width() + 1);
    }

    public static MultiSampleObjective of(Recipe<CompiledPipeline> compiled, Dataset all) {
        Dataset data = compiled.make().branches().get(0).columns().of(all);
        return data.reduce(() -> pass(compiled.make(), data));
    }

    private static Pass<MultiSampleObjective> pass(CompiledPipeline compiled, Dataset data) {
        CompiledParametricEncoder weighted = CompiledParametricEncoder.of(
                (ParametricEncoder) compiled.pipeline().encoder(), compiled.state());
        BiasedCodebook targets = compiled.branches()
                .get(0)
                .kernels()
                .moments(new BiasedCodebook(compiled.state().codebooks().get(0)), data.runner());
        Arithmetic arithmetic =
                Simd.forWork((double) data.rows() * targets.means().values().length);
        double total = WeightsAndGaps.of(data).weight();
        return new Pass<>() {
            @Override
            public MultiSampleObjective empty() {
                return new MultiSampleObjective(weighted.weights(), targets);
            }

            @Override
            public void add(MultiSampleObjective statistics, Block block) {
                for (int r = 0; r < block.rows(); r++) {
                    statistics.add(weighted, targets, arithmetic, block.row(r), block.weight(r) / total);
                }
            }

            @Override
            public void merge(MultiSampleObjective earlier, MultiSampleObjective later) {
                earlier.distortion += later.distortion;
                earlier.objective += later.objective;
                arithmetic.addScaled(
                        1, later.gradient.values(), 0, earlier.gradient.values(), 0, later.gradient.values().length);
                arithmetic.addScaled(1, later.sums.values(), 0, earlier.sums.values(), 0, later.sums.values().length);
            }
        };
    }

    private void add(
            CompiledParametricEncoder weighted,
            BiasedCodebook targets,
            Arithmetic arithmetic,
            double[] row,
            double weight) {
        int width = row.length;
        double single = 1.0 / weighted.encoder().samples();
        double[] standard = weighted.standardised(row);
        double[] probabilities = weighted.probabilities(standard, targets.size());
        double[] terms = Arrays.copyOf(row, 2 * width + 1);
        System.arraycopy(row, 0, terms, width, width);
        terms[2 * width] = 1;
        for (int k = 0; k < probabilities.length; k++) {
            arithmetic.addScaled(-probabilities[k], targets.means().values(), k * width, terms, width, width);
        }
        double[] slopes = new double[probabilities.length];
        targets.costs(row, slopes, arithmetic);
        for (int k = 0; k < slopes.length; k++) {
            double along = 0;
            for (int c = 0; c < width; c++) {
                along += terms[width + c] * (row[c] - targets.means().get(k, c));
            }
            distortion += 2 * weight * probabilities[k] * slopes[k];
            objective += 2 * weight * probabilities[k] * (single * slopes[k] + (1 - single) * along);
            slopes[k] = weight * (2 * single * slopes[k] + 4 * (1 - single) * along);
            arithmetic.addScaled(weight * probabilities[k], terms, 0, sums.values(), k * terms.length, terms.length);
        }
        weighted.encoder().addGradient(weighted.weights(), standard, probabilities, slopes, gradient);
    }

    public double distortion() {
        return distortion;
    }

    public double objective() {
        return objective;
    }

    /** With respect to the encoder's weights. */
    public Matrix gradient() {
        return gradient;
    }

    /** A gradient step of 1 / (4 P(j)), which the curvature never exceeds. For one sample it lands on the centroid. */
    public Matrix improved(Matrix codebook, TransitionOperator kernels, int samples) {
        Matrix received = kernels.push(sums);
        Matrix moved = codebook.copy();
        int width = codebook.columns();
        for (int j = 0; j < moved.rows(); j++) {
            double mass = received.get(j, 2 * width);
            for (int c = 0; c < width && mass > EpochSums.LEAST_WEIGHT; c++) {
                double step =
                        received.get(j, c) / mass - moved.get(j, c) + (samples - 1) * received.get(j, width + c) / mass;
                moved.set(j, c, moved.get(j, c) + step / samples);
            }
        }
        return moved;
    }
}
