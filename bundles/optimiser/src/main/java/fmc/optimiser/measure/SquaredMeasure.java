package fmc.optimiser.measure;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.Chain;
import fmc.compute.Coverage;
import fmc.compute.Search;
import fmc.compute.Targets;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The squared distance: e_k(x) = ‖x − m_k‖² + v_k, so encoding is one biased search. */
public final class SquaredMeasure extends Measure {
    private static final double[] ONES =
            DoubleStream.generate(() -> 1).limit(Block.ROWS).toArray();

    private final Targets plain;
    private final Supplier<Targets> moments;
    private final Supplier<Search> nearest;
    private final Supplier<Search> cheapest;

    public SquaredMeasure(Chain chain, Matrix codebook, Dataset data) {
        super(chain, codebook, data);
        plain = new Targets(codebook);
        moments = new Once<>(() -> chain.moments(plain));
        nearest = new Once<>(() -> new Search(plain, data.blocks().get(0), data.rows(), arithmetic));
        cheapest = chain.isIdentity()
                ? nearest
                : new Once<>(() -> new Search(moments.get(), data.blocks().get(0), data.rows(), arithmetic));
    }

    public Targets targets(boolean throughKernels) {
        return throughKernels ? moments.get() : plain;
    }

    /** The search for the nearest reference vector. */
    public Search nearest() {
        return nearest.get();
    }

    @Override
    public double[] costs(double[] row, boolean throughKernels) {
        Targets targets = targets(throughKernels);
        double[] costs = new double[targets.size()];
        targets.costs(row, costs, arithmetic);
        return costs;
    }

    @Override
    public int[] winners(Block block, boolean throughKernels) {
        return (throughKernels ? cheapest : nearest).get().winners(block);
    }

    @Override
    public Tally tally() {
        return new Sums();
    }

    /** n_k and S_k. Rows with gaps weigh on their own columns only. */
    private final class Sums extends Tally {
        private final Targets targets = moments.get();
        private final int width = codebook.columns();
        private final Matrix sums = new Matrix(chain.inputs(), width);
        private final double[] whole = new double[chain.inputs()];
        private @Nullable Matrix partial;
        private double error;

        @Override
        public void add(double[] row, long index, int code, double weight) {
            error += weight * targets.cost(row, code);
            gather(row, Targets.observed(row) == width, code, weight);
        }

        @Override
        public void add(double[] row, long index, double[] shares, double weight) {
            double[] costs = costs(row, true);
            boolean complete = Targets.observed(row) == width;
            for (int k = 0; k < shares.length; k++) {
                if (shares[k] * weight > 0) {
                    error += shares[k] * weight * costs[k];
                    gather(row, complete, k, shares[k] * weight);
                }
            }
        }

        @Override
        public void add(Block block, int[] codes) {
            if (Coverage.of(block).gaps()) {
                super.add(block, codes);
                return;
            }
            double[] weights = Objects.requireNonNullElse(block.weights(), ONES);
            double[] errors = new double[width];
            // A few rows at a time, so that they stay in the nearest cache while their columns are gone through.
            int step = Math.max(8, 4096 / width);
            for (int from = 0; from < codes.length; from += step) {
                arithmetic.gather(
                        block,
                        from,
                        Math.min(codes.length, from + step),
                        codes,
                        weights,
                        targets.means().values(),
                        sums.values(),
                        errors);
            }
            double sum = 0;
            for (double part : errors) {
                sum += part;
            }
            for (int r = 0; r < codes.length; r++) {
                whole[codes[r]] += weights[r];
                sum += weights[r] * targets.bias(codes[r]);
            }
            error += sum;
        }

        private void gather(double[] row, boolean complete, int code, double weight) {
            if (complete) {
                arithmetic.addScaled(weight, row, 0, sums.values(), code * width, width);
                whole[code] += weight;
                return;
            }
            double[] weights = partial().values();
            for (int c = 0; c < width; c++) {
                if (!Double.isNaN(row[c])) {
                    sums.values()[code * width + c] += weight * row[c];
                    weights[code * width + c] += weight;
                }
            }
        }

        private Matrix partial() {
            if (partial == null) {
                partial = new Matrix(sums.rows(), width);
            }
            return partial;
        }

        @Override
        public void merge(Tally later) {
            Sums other = (Sums) later;
            error += other.error;
            arithmetic.addScaled(1, other.sums.values(), 0, sums.values(), 0, sums.values().length);
            arithmetic.addScaled(1, other.whole, 0, whole, 0, whole.length);
            if (other.partial != null) {
                arithmetic.addScaled(1, other.partial.values(), 0, partial().values(), 0, sums.values().length);
            }
        }

        @Override
        public double[] masses() {
            double[] masses = whole.clone();
            for (int k = 0; partial != null && k < masses.length; k++) {
                masses[k] += Arrays.stream(partial.row(k)).sum() / width;
            }
            return masses;
        }

        @Override
        public double distortion() {
            return 2 * error / weight();
        }

        @Override
        public Matrix centroids() {
            return centroidsThrough(chain);
        }

        @Override
        public Matrix reassigned() {
            if (partial != null) {
                throw new InputException(
                        "optimiser.reassign", "needs rows with no missing values; fill them in, or leave it out");
            }
            return centroidsThrough(IndexAssignment.improve(chain, sums, whole).then(chain));
        }

        private Matrix centroidsThrough(Chain route) {
            Matrix received = route.push(sums);
            double[] masses = route.push(whole);
            Matrix more = partial == null ? null : route.push(partial);
            Matrix centroids = codebook.copy();
            for (int j = 0; j < masses.length; j++) {
                for (int c = 0; c < width; c++) {
                    double mass = masses[j] + (more == null ? 0 : more.get(j, c));
                    if (mass > LEAST_WEIGHT) {
                        centroids.set(j, c, received.get(j, c) / mass);
                    }
                }
            }
            return centroids;
        }

        /** The distortion at the centroids [25]. */
        @Override
        public Optional<Estimate> folded(Function<Supplier<Tally>, Tally> again, long seed) {
            return Optional.of(new Estimate(
                    again.apply(new SquaredMeasure(chain, centroids(), data)::tally)
                            .distortion(),
                    0));
        }
    }
}
