package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.FactoredError;
import fmc.api.chain.SquaredError;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The folded distortion, which is the mean error of a round trip, and its gradient, for an encoder that is given as a
 * table. Both come from the pull of each received code on each row, a_j(x) = Σ_x′ Q(x′|j) (d(x, x′) + d(x′, x)).
 * Luttrell (1994), equations 24 and 55.
 */
public final class FoldedDistortion {
    /** An error with no structure needs a matrix of all pairs of rows. */
    public static final int MOST_PAIRED_ROWS = 4096;

    private final ErrorFunction error;
    private final Dataset data;
    private final TransitionOperator kernels;
    private final double[] masses;

    /** Q(x|j), a row per received code. */
    private final Matrix decoder;

    /** a_j(x) less half its mean under Q(·|j): the cost of sending x to j. */
    private final Matrix costs;

    private double distortion;

    /** The joint law p(x) P(k|x) has a row per code and a column per row of data. */
    public FoldedDistortion(ErrorFunction error, Dataset data, TransitionOperator kernels, Matrix joint) {
        this.error = error;
        this.data = data;
        this.kernels = kernels;
        decoder = kernels.push(joint).copy();
        masses = new double[decoder.rows()];
        for (int j = 0; j < masses.length; j++) {
            double mass = Arrays.stream(decoder.row(j)).sum();
            masses[j] = mass > EpochSums.LEAST_WEIGHT ? mass : 0;
            decoder.setRow(
                    j,
                    Arrays.stream(decoder.row(j))
                            .map(p -> mass > EpochSums.LEAST_WEIGHT ? p / mass : 0)
                            .toArray());
        }
        costs = pulls();
        for (int j = 0; j < masses.length; j++) {
            double within = 0;
            for (int x = 0; x < costs.columns(); x++) {
                within += decoder.get(j, x) * costs.get(j, x) / 2;
            }
            distortion += masses[j] * CodeCosts.finite(within, error);
            for (int x = 0; x < costs.columns(); x++) {
                costs.set(j, x, costs.get(j, x) - within);
            }
        }
    }

    /** For a table with a row per row of data. */
    public static FoldedDistortion of(ErrorFunction error, Dataset data, TransitionOperator kernels, Matrix table) {
        double total = WeightsAndGaps.of(data).weight();
        Matrix joint = table.transpose();
        Arrays.setAll(joint.values(), i -> joint.values()[i] * (data.weight(i % table.rows()) / total));
        return new FoldedDistortion(error, data, kernels, joint);
    }

    public static boolean needsPairs(ErrorFunction error) {
        return !BregmanFactors.exist(error);
    }

    public double distortion() {
        return distortion;
    }

    /** ∂D/∂P(k|x) over p(x), a row per row of data. It has no meaning for a code that {@link #dead} lists. */
    public Matrix gradient() {
        return kernels.expect(costs).transpose();
    }

    /** The codes that can reach a received code with no weight, where Bayes' decoder is not defined. */
    public boolean[] dead() {
        double[] reach = kernels.expect(
                Arrays.stream(masses).map(mass -> mass > 0 ? 0 : 1).toArray());
        boolean[] dead = new boolean[reach.length];
        for (int k = 0; k < dead.length; k++) {
            dead[k] = reach[k] > 1e-9;
        }
        return dead;
    }

    /**
     * The mean of the rows behind each received code, or its old vector if it has no weight. Luttrell (1994), equation
     * 27.
     */
    public Matrix means(Matrix previous) {
        Matrix means = MatrixProducts.of(decoder, rows(UnaryOperator.identity()));
        for (int j = 0; j < masses.length; j++) {
            if (masses[j] == 0) {
                means.setRow(j, previous.row(j));
            }
        }
        return means;
    }

    private record PairsKey(ErrorFunction error) implements MemoKey<Matrix> {
        @Override
        public boolean replacesOthers() {
            return true;
        }
    }

    private Matrix pulls() {
        if (error instanceof SquaredError) {
            return squaredPulls();
        }
        Optional<FactoredError> factored = BregmanFactors.of(error, data);
        if (factored.isEmpty()) {
            return MatrixProducts.of(decoder, data.blocks().get(0).memo(new PairsKey(error), this::pairs));
        }
        Matrix lefts = rows(factored.get()::left);
        Matrix rights = rows(factored.get()::right);
        Matrix pulls = MatrixProducts.of(MatrixProducts.of(decoder, rights), lefts.transpose());
        MatrixProducts.add(MatrixProducts.of(decoder, lefts), rights.transpose(), pulls);
        return pulls;
    }

    /** 2 (‖x − w_j‖² + the variance about w_j). */
    private Matrix squaredPulls() {
        Matrix rows = rows(UnaryOperator.identity());
        Matrix means = MatrixProducts.of(decoder, rows);
        BiasedCodebook targets = new BiasedCodebook(rows);
        Matrix pulls = new Matrix(means.rows(), rows.rows());
        double[] distances = new double[rows.rows()];
        for (int j = 0; j < means.rows(); j++) {
            targets.costs(means.row(j), distances, Simd.forWork((double) pulls.values().length * rows.columns()));
            double variance = 0;
            for (int x = 0; x < distances.length; x++) {
                variance += decoder.get(j, x) * distances[x];
            }
            for (int x = 0; x < distances.length; x++) {
                pulls.set(j, x, 2 * (distances[x] + variance));
            }
        }
        return pulls;
    }

    private Matrix pairs() {
        double[][] rows =
                IntStream.range(0, (int) data.rows()).mapToObj(data::row).toArray(double[][]::new);
        Matrix pairs = new Matrix(rows.length, rows.length);
        for (int a = 0; a < rows.length; a++) {
            for (int b = 0; b <= a; b++) {
                double both = error.between(rows[a], rows[b]) + error.between(rows[b], rows[a]);
                pairs.set(a, b, both);
                pairs.set(b, a, both);
            }
        }
        return pairs;
    }

    private Matrix rows(UnaryOperator<double[]> function) {
        return Matrix.byRow((int) data.rows(), x -> function.apply(data.row(x)));
    }
}
