package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.FactoredError;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.SumsByCode;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Costs under an error that is an inner product, d(x, x′) = f(x)·g(x′). Then e_k(x) = f(x)·Σ_j P(j|k) g(w_j), and an
 * epoch needs only each code's sum of f.
 */
class FactoredCosts extends CodeCosts {
    /** With fewer codes, pricing them all costs less than a search. */
    private static final int FEWEST_SEARCHED = 128;

    private final ErrorFunction stage;
    private final FactoredError error;

    /** g of each reference vector, and its mean through the kernels. */
    private final Matrix rights;

    private final Matrix means;

    /** The same with a row per factor. */
    private final Supplier<Matrix> own;

    private final Supplier<Matrix> expected;

    private final Supplier<FactorSearch> nearest;
    private final Supplier<FactorSearch> cheapest;

    FactoredCosts(ErrorFunction stage, FactoredError error, TransitionOperator kernels, Matrix codebook, Dataset data) {
        super(kernels, codebook, data);
        this.stage = stage;
        this.error = error;
        rights = rights(stage, error, codebook);
        means = kernels.expect(rights);
        own = new Lazy<>(rights::transpose);
        expected = kernels.isIdentity() ? own : new Lazy<>(means::transpose);
        nearest = new Lazy<>(() -> new FactorSearch(stage, this::left, rights, data, arithmetic));
        cheapest = kernels.isIdentity()
                ? nearest
                : new Lazy<>(() -> new FactorSearch(stage, this::left, means, data, arithmetic));
    }

    /** g of each vector. */
    static Matrix rights(ErrorFunction stage, FactoredError error, Matrix vectors) {
        Matrix all = new Matrix(vectors.rows(), error.right(vectors.row(0)).length);
        for (int j = 0; j < all.rows(); j++) {
            all.setRow(j, checked(error.right(vectors.row(j)), stage));
        }
        return all;
    }

    /** What the f of a row is multiplied by to give each code's cost. */
    final Matrix rights(boolean throughKernels) {
        return throughKernels ? means : rights;
    }

    static double[] checked(double[] factors, ErrorFunction stage) {
        for (double factor : factors) {
            finite(factor, stage);
        }
        return factors;
    }

    private double[] left(double[] row) {
        double[] left = checked(error.left(row), stage);
        if (left.length != rights.columns()) {
            throw new StageException(
                    stage, "gave " + left.length + " left factors and " + rights.columns() + " right ones");
        }
        return left;
    }

    @Override
    public double[] costs(double[] row, boolean throughKernels) {
        Matrix byFactor = (throughKernels ? expected : own).get();
        double[] left = left(row);
        double[] costs = new double[byFactor.columns()];
        for (int i = 0; i < left.length; i++) {
            if (left[i] != 0) {
                arithmetic.addScaled(left[i], byFactor.values(), i * costs.length, costs, 0, costs.length);
            }
        }
        return costs;
    }

    @Override
    public int[] winners(Block block, boolean throughKernels) {
        if (kernels.inputs() < FEWEST_SEARCHED
                || data.rows() <= Block.ROWS
                || WeightsAndGaps.of(data).gaps()) {
            return super.winners(block, throughKernels);
        }
        int[] winners = (throughKernels ? cheapest : nearest).get().winners(block);
        for (int r = 0; r < winners.length; r++) {
            if (winners[r] == FactorSearch.UNDECIDED) {
                winners[r] = WinnerTakeAll.winner(costs(block.row(r), throughKernels));
            }
        }
        return winners;
    }

    @Override
    public EpochSums emptySums() {
        return new Sums(this::left);
    }

    EpochSums emptyRightSums() {
        return new Sums(row -> checked(error.right(row), stage));
    }

    private record Numbers(SumsByCode sums, double[] masses) {}

    class Sums extends EpochSums {
        private final UnaryOperator<double[]> factors;
        final SumsByCode sums = new SumsByCode(kernels.inputs(), rights.columns());
        final double[] masses = new double[kernels.inputs()];
        private long lastIndex = -1;
        private double[] last = new double[0];

        Sums(UnaryOperator<double[]> factors) {
            this.factors = factors;
        }

        @Override
        public void add(double[] row, long index, int code, double weight) {
            if (index != lastIndex) {
                last = factors.apply(row);
                lastIndex = index;
            }
            arithmetic.addScaled(
                    weight, last, 0, sums.values(), code * rights.columns(), Math.min(last.length, rights.columns()));
            masses[code] += weight;
        }

        @Override
        public Object numbers() {
            return new Numbers(sums, masses);
        }

        @Override
        public void merge(Object later) {
            Numbers other = (Numbers) later;
            sums.merge(other.sums);
            arithmetic.addScaled(1, other.masses, 0, masses, 0, masses.length);
        }

        @Override
        public double[] masses() {
            return masses;
        }

        @Override
        public double distortion() {
            double sum = 0;
            double[] lefts = sums.values();
            for (int i = 0; i < lefts.length; i++) {
                sum += lefts[i] * means.values()[i];
            }
            return 2 * sum / weight();
        }

        @Override
        public Matrix centroids() {
            Matrix received = kernels.push(sums.matrix());
            double[] weights = kernels.push(masses);
            Matrix centroids = codebook.copy();
            for (int j = 0; j < weights.length; j++) {
                int code = j;
                if (weights[j] > LEAST_WEIGHT) {
                    double[] mean = received.row(j);
                    for (int i = 0; i < mean.length; i++) {
                        mean[i] /= weights[j];
                    }
                    error.centroid(mean, codebook.columns())
                            .ifPresent(centroid -> GeneralCosts.place(centroid, centroids, code, stage));
                }
            }
            return centroids;
        }

        /**
         * This is Σ_j P(j) E[f|j]·E[g|j]. It is undefined if rows have gaps, as a round trip must return a whole row.
         */
        @Override
        public Optional<Estimate> folded(Function<OtherSums, EpochSums> again, long seed) {
            if (WeightsAndGaps.of(data).gaps()) {
                return Optional.empty();
            }
            Matrix lefts = kernels.push(sums.matrix());
            Matrix returned = kernels.push(
                    ((Sums) again.apply(codeCosts -> ((FactoredCosts) codeCosts)::emptyRightSums)).sums.matrix());
            double[] weights = kernels.push(masses);
            double sum = 0;
            for (int j = 0; j < weights.length; j++) {
                for (int i = 0; i < lefts.columns() && weights[j] > LEAST_WEIGHT; i++) {
                    sum += lefts.get(j, i) / weights[j] * returned.get(j, i);
                }
            }
            return Optional.of(new Estimate(sum / weight(), 0));
        }
    }
}
