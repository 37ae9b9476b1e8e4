package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Coupling;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.TupleCoupling;
import fmc.api.chain.Tuples;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Sampler;
import fmc.api.train.State;
import fmc.api.train.Trained;
import fmc.compute.stats.ColumnStatistics;
import fmc.couplings.Independent;
import fmc.couplings.Layer;
import fmc.couplings.Leak;
import fmc.couplings.MatrixCoupling;
import fmc.couplings.Swap;
import fmc.encoders.FreeTable;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Soft;
import fmc.errors.Euclidean;
import fmc.kernels.Gaussian;
import fmc.lattices.Hex;
import fmc.optimiser.start.PcaInitialiser;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Coupled branches against a dense matrix over tuples. */
class CouplingTest {
    private static final Dataset DATA = Fixtures.weighted(Fixtures.gaussian(60, 3, 1));

    private static Pipeline top(int codes) {
        return Fixtures.single(
                Fixtures.grid(codes),
                new MinimumDistortion(),
                new Euclidean(),
                new PcaInitialiser(),
                new Gaussian(0.4));
    }

    /** P(j_a, j_b, …|k_a, k_b, …). */
    private static double[][] dense(FoldedChain chain) {
        List<Lattice> lattices =
                chain.pipeline().branches().stream().map(Branch::lattice).toList();
        Tuples tuples = Tuples.of(lattices);
        double[][] joint = new double[(int) tuples.count()][(int) tuples.count()];
        TupleCoupling.Law law = ((TupleCoupling) chain.pipeline().coupling()).over(lattices);
        for (int from = 0; from < joint.length; from++) {
            double[] row = joint[from];
            law.list(
                    tuples.codes(from),
                    (codes, probability) -> Arrays.setAll(
                            row,
                            to -> row[to]
                                    + IntStream.range(0, codes.length)
                                            .mapToDouble(b -> chain.neighbourhood(b, codes[b])[tuples.codes(to)[b]])
                                            .reduce(probability, (x, y) -> x * y)));
        }
        return joint;
    }

    static Stream<Pipeline> pipelines() {
        Kernel kernel = new Gaussian(0.5);
        return Stream.of(
                Fixtures.coupled(3, Fixtures.grid(3), new Swap(0.3), new MinimumDistortion(), kernel),
                Fixtures.coupled(3, Fixtures.grid(3), new Swap(0.3), new Soft(2.0), kernel),
                Fixtures.coupled(
                        3, new Hex(List.of(2, 2), List.of(false)), new Leak(0.3), new MinimumDistortion(), kernel),
                Fixtures.coupled(
                        3,
                        Fixtures.grid(2),
                        new MatrixCoupling(new FreeTable(null, null).start(8, 8, new Random(1)), null),
                        new MinimumDistortion()));
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void metricsFollowTheDefinitions(Pipeline pipeline) {
        FoldedChain chain = Fixtures.chain(pipeline, Fixtures.batch(2), DATA);
        Tuples tuples =
                Tuples.of(pipeline.branches().stream().map(Branch::lattice).toList());
        double[][] kernel = dense(chain);
        Matrix vectors = new Matrix(kernel.length, 3);
        Arrays.setAll(
                vectors.values(), i -> chain.state().codebooks().get(i % 3).get(tuples.codes(i / 3)[i % 3], 0));
        double[][] joint = Dense.joint(DATA, x -> {
            double[] law = new double[kernel.length];
            ((CostEncoder) pipeline.encoder()).encode(Dense.costs(DATA.row(x), kernel, vectors, new Euclidean()), law);
            return Dense.times(law, kernel);
        });
        Map<String, Double> metrics = chain.metrics(DATA, 0);
        assertThat(metrics.get("distortion"))
                .isCloseTo(
                        2
                                * IntStream.range(0, kernel.length)
                                        .mapToDouble(
                                                j -> Dense.cellError(joint, j, DATA, new Euclidean(), vectors.row(j)))
                                        .sum(),
                        within(1e-10));
        assertThat(metrics.get("foldedDistortion"))
                .isCloseTo(Dense.folded(joint, DATA, new Euclidean()), within(1e-10));
        assertThat(metrics.get("boundLessGap")).isCloseTo(metrics.get("foldedDistortion"), within(1e-10));
        Fixtures.assertNeverRises(
                Fixtures.train(pipeline, Fixtures.batch(8), DATA),
                pipeline.encoder() instanceof Soft ? "freeEnergy" : "distortion");
    }

    /** A swap that does not declare its structure. */
    private record PlainSwap(double probability) implements TupleCoupling {
        @Override
        public Law over(List<Lattice> lattices) {
            return new Swap(probability).over(lattices);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.5, 1})
    void aSwapChoosesTheTupleThatASearchOfAllWould(double probability) {
        Function<Coupling, Pipeline> under = coupling ->
                Fixtures.coupled(3, Fixtures.grid(4, 4), coupling, new MinimumDistortion(), new Gaussian(0.5));
        FoldedChain chain = Fixtures.chain(under.apply(new Swap(probability)), Fixtures.batch(1), DATA);
        FoldedChain searched = chain.rewired(under.apply(new PlainSwap(probability)));
        assertThat(chain.encode(DATA, DATA.blocks().get(0), 0).codes())
                .isDeepEqualTo(searched.encode(DATA, DATA.blocks().get(0), 0).codes());
    }

    @Test
    void aCouplingThatDoesNothingEqualsSeparateBranches() {
        for (Optimiser optimiser : List.of(Fixtures.batch(3), Fixtures.online(2, 0.3))) {
            // The second lattice has too many tuples to list.
            for (Lattice lattice : List.of(Fixtures.grid(4), Fixtures.grid(11, 11))) {
                State apart = Fixtures.train(
                                Fixtures.coupled(
                                        3, lattice, new Independent(), new MinimumDistortion(), new Gaussian(1)),
                                optimiser,
                                DATA)
                        .state();
                State joined = Fixtures.train(
                                Fixtures.coupled(
                                        3, lattice, new PlainSwap(0), new MinimumDistortion(), new Gaussian(1)),
                                optimiser,
                                DATA)
                        .state();
                for (int b = 0; b < 3; b++) {
                    assertThat(joined.codebooks().get(b).values())
                            .containsExactly(apart.codebooks().get(b).values(), within(1e-10));
                }
            }
        }
    }

    @Test
    void twoLargeMapsTrainWithoutTheMatrixOfPairs() {
        Pipeline pipeline =
                Fixtures.coupled(2, Fixtures.grid(16, 16), new Swap(0.1), new MinimumDistortion(), new Gaussian(1));
        Trained trained = Fixtures.train(pipeline, Fixtures.batch(3), DATA);
        Fixtures.assertNeverRises(trained, "distortion");
        Map<String, Double> metrics = Fixtures.TRAINER
                .chain(pipeline, trained.state(), DATA.columns())
                .metrics(DATA, 0);
        assertThat(metrics.get("boundLessGap")).isCloseTo(metrics.get("foldedDistortion"), within(1e-10));
    }

    @Test
    void aGreedyLayerLeavesTheBranchesAlone() {
        Pipeline apart =
                Fixtures.coupled(2, Fixtures.grid(5), new Independent(), new MinimumDistortion(), new Gaussian(0.7));
        Pipeline greedy = new Pipeline(apart.branches(), new Layer(top(4), false, 5), apart.encoder(), apart.error());
        assertThat(Fixtures.train(greedy, Fixtures.batch(4), DATA).state().codebooks())
                .isEqualTo(
                        Fixtures.train(apart, Fixtures.batch(4), DATA).state().codebooks());
    }

    @Test
    void aLayerOfOneCodeForgetsEverything() {
        Pipeline pipeline = Fixtures.coupled(3, Fixtures.grid(3), new Layer(top(1), false, 2), new MinimumDistortion());
        assertThat(Fixtures.chain(pipeline, Fixtures.batch(3), DATA)
                        .metrics(DATA, 0)
                        .get("bound"))
                .isCloseTo(2 * ColumnStatistics.of(DATA).totalVariance(), within(1e-9));
    }

    @Test
    void layersNestAndTheirRoundTripsAverageToTheFoldedDistortion() {
        Pipeline middle = Fixtures.coupled(
                2, Fixtures.grid(4), new Layer(top(5), true, 3), new MinimumDistortion(), new Gaussian(0.3));
        Pipeline pipeline = Fixtures.coupled(
                2, Fixtures.grid(6), new Layer(middle, true, 3), new MinimumDistortion(), new Gaussian(0.5));
        for (Optimiser optimiser : List.of(Fixtures.batch(5), Fixtures.online(3, 0.2))) {
            FoldedChain chain = Fixtures.chain(pipeline, optimiser, DATA);
            Map<String, Double> metrics = chain.metrics(DATA, 0);
            assertThat(metrics.get("boundLessGap")).isCloseTo(metrics.get("foldedDistortion"), within(1e-9));
            assertThat(chain.sampler(DATA)
                            .roundTrips(1)
                            .limit(100_000)
                            .mapToDouble(Sampler.Trip::error)
                            .average()
                            .orElseThrow())
                    .isCloseTo(metrics.get("foldedDistortion"), withinPercentage(2));
        }
    }
}
