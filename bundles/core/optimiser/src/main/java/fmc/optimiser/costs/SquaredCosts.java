package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.data.SparseMatrix;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.search.SearchSession;
import fmc.compute.search.WinnerSearch;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.CodeSums;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.RunningSums;
import fmc.compute.stats.SparseDistances;
import fmc.compute.stats.SumsByCode;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Costs under the squared distance. There e_k(x) = ‖x − m_k‖² + v_k, where m_k and v_k are the mean and the variance of
 * the reference vectors that code k may be received as. Encoding is therefore a nearest-neighbour search with a bias
 * for each code.
 */
public final class SquaredCosts extends CodeCosts {
    private final BiasedCodebook plain;
    private final Supplier<BiasedCodebook> moments;
    private final Supplier<WinnerSearch> nearest;
    private final Supplier<WinnerSearch> cheapest;

    public SquaredCosts(TransitionOperator kernels, Matrix codebook, Dataset data) {
        super(kernels, codebook, data);
        plain = new BiasedCodebook(codebook);
        moments = new Lazy<>(() -> kernels.moments(plain, data.runner()));
        nearest = new Lazy<>(() -> new WinnerSearch(plain, data, arithmetic));
        cheapest = kernels.isIdentity() ? nearest : new Lazy<>(() -> new WinnerSearch(moments.get(), data, arithmetic));
    }

    public BiasedCodebook targets(boolean throughKernels) {
        return throughKernels ? moments.get() : plain;
    }

    /** Adds each row's squared distance from its code's reference vector. */
    public void addDistances(Block block, int[] codes, double[] totals) {
        plain.addCosts(block, codes, totals, arithmetic);
    }

    /** The search for the nearest reference vector. */
    public WinnerSearch nearest() {
        return nearest.get();
    }

    @Override
    public double[] costs(double[] row, boolean throughKernels) {
        BiasedCodebook targets = targets(throughKernels);
        double[] costs = new double[targets.size()];
        targets.costs(row, costs, arithmetic);
        return costs;
    }

    @Override
    public double[] costs(Block block, int r, boolean throughKernels) {
        SparseMatrix rows = block.sparse();
        return rows == null
                ? super.costs(block, r, throughKernels)
                : targets(throughKernels).sparse().costs(rows, r);
    }

    @Override
    public int[] winners(Block block, boolean throughKernels) {
        return search(throughKernels).winners(block);
    }

    public WinnerSearch search(boolean throughKernels) {
        return (throughKernels ? cheapest : nearest).get();
    }

    @Override
    public EpochSums emptySums() {
        return new Sums(new CodeSums(moments.get(), arithmetic), null);
    }

    @Override
    public Optional<EpochSums> runningSums(Function<Block, int[]> codes, Supplier<Optional<WinnerSearch>> search) {
        if (data.isSparse()) {
            return sparseSums(codes);
        }
        return data.lent(SearchSession.class)
                .flatMap(session -> session.sums(data))
                .flatMap(running -> withError(
                        running,
                        search.get()
                                .flatMap(found -> found.totals(running))
                                .orElseGet(() -> running.under(codes, kernels.inputs(), arithmetic))));
    }

    /** Σ‖x − w‖² = Σ‖x‖² − Σ_j w_j·(2 S_j − n_j w_j), which spares each row a visit to its code's vector, unless that cancels. */
    private Optional<EpochSums> sparseSums(Function<Block, int[]> codes) {
        if (data.store().residence() == Residence.CLUSTER) {
            return Optional.empty();
        }
        SumsByCode sums = new SumsByCode(kernels.inputs(), data.width());
        double[] masses = new double[kernels.inputs()];
        data.<Coded>inOrder(block -> new Coded(block, codes.apply(block)), coded -> {
            sums.add(Objects.requireNonNull(coded.block.sparse()), coded.codes, coded.block.weights());
            for (int r = 0; r < coded.codes.length; r++) {
                masses[coded.codes[r]] += coded.block.weight(r);
            }
        });
        RunningSums.Totals sent = new RunningSums.Totals(sums.matrix(), masses);
        RunningSums.Totals received = through(kernels, sent.sums(), masses);
        ColumnStatistics columns = ColumnStatistics.of(data);
        double squares = weight()
                * (columns.totalVariance()
                        + Arrays.stream(columns.mean()).map(x -> x * x).sum());
        double error = squares
                - data.runner().map(codebook.rows(), j -> explained(received, j)).stream()
                        .mapToDouble(part -> part)
                        .sum();
        return error > SparseDistances.CANCELLED * squares
                ? Optional.of(new Sums(new CodeSums(plain, arithmetic, sent, error), received))
                : Optional.empty();
    }

    private record Coded(Block block, int[] codes) {}

    private double explained(RunningSums.Totals received, int code) {
        double product = 0;
        for (int column : plain.sparse().support(code)) {
            product += codebook.get(code, column) * received.sums().get(code, column);
        }
        return 2 * product - received.masses()[code] * plain.sparse().squaredLength(code);
    }

    /** The error follows from what each reference vector receives, which the centroids need anyway. */
    private Optional<EpochSums> withError(RunningSums running, RunningSums.Totals sent) {
        RunningSums.Totals received = through(kernels, sent.sums(), sent.masses());
        OptionalDouble error = running.error(received, codebook);
        return error.isEmpty()
                ? Optional.empty()
                : Optional.of(new Sums(new CodeSums(plain, arithmetic, sent, error.getAsDouble()), received));
    }

    private RunningSums.Totals through(TransitionOperator route, Matrix sums, double[] masses) {
        return new RunningSums.Totals(route.push(sums, data.runner()), route.push(masses));
    }

    /** Each code's weight and the weighted sum of its rows, which are all that a mean needs. */
    private final class Sums extends EpochSums {
        private final CodeSums sums;

        /** The sums after the kernels, if they are known already. */
        private final RunningSums.@Nullable Totals known;

        /** They take the place of the sums that they are made from, since a codebook may fill much of the heap. */
        private @Nullable Matrix centroids;

        Sums(CodeSums sums, RunningSums.@Nullable Totals known) {
            this.sums = sums;
            this.known = known;
        }

        @Override
        public void add(double[] row, long index, int code, double weight) {
            sums.add(row, code, weight);
        }

        @Override
        public void add(double[] row, long index, double[] shares, double weight) {
            sums.add(row, shares, weight);
        }

        @Override
        public void add(Block block, int[] codes) {
            sums.add(block, codes);
        }

        @Override
        public Object numbers() {
            return sums;
        }

        @Override
        public void merge(Object later) {
            sums.merge((CodeSums) later);
        }

        @Override
        public double[] masses() {
            double[] masses = sums.whole().clone();
            Matrix partial = sums.partial();
            for (int k = 0; partial != null && k < masses.length; k++) {
                masses[k] += Arrays.stream(partial.row(k)).average().orElseThrow();
            }
            return masses;
        }

        @Override
        public double distortion() {
            return 2 * sums.error() / weight();
        }

        @Override
        public Matrix centroids() {
            if (centroids == null) {
                centroids = centroidsOf(kernels, known != null ? known : through(kernels, sums.sums(), sums.whole()));
            }
            return centroids;
        }

        @Override
        public Matrix reassigned() {
            TransitionOperator route = IndexAssignment.improve(kernels, sums.sums(), sums.whole(), sums.partial())
                    .then(kernels);
            return centroidsOf(route, through(route, sums.sums(), sums.whole()));
        }

        private Matrix centroidsOf(TransitionOperator route, RunningSums.Totals received) {
            double[] masses = received.masses();
            Matrix partial = sums.partial();
            Matrix more = partial == null ? null : route.push(partial);
            for (int j = 0; j < masses.length; j++) {
                divide(received.sums().values(), masses[j], more, j);
            }
            return received.sums();
        }

        private void divide(double[] received, double whole, @Nullable Matrix partial, int code) {
            for (int at = code * codebook.columns(); at < (code + 1) * codebook.columns(); at++) {
                double mass = whole + (partial == null ? 0 : partial.values()[at]);
                received[at] = mass > LEAST_WEIGHT ? received[at] / mass : codebook.values()[at];
            }
        }

        /** Under this error, the folded distortion is the distortion at the centroids. Luttrell (1994), equation 25. */
        @Override
        public Optional<Estimate> folded(Function<OtherSums, EpochSums> again, long seed) {
            Matrix means = centroids();
            return Optional.of(new Estimate(
                    again.apply(codeCosts -> new SquaredCosts(codeCosts.kernels, means, codeCosts.data)::emptySums)
                            .distortion(),
                    0));
        }
    }
}
