package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.Schedule;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Coupling;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Kernel;
import fmc.api.chain.Pipeline;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.Tuples;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.CheapestCodes;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.State;
import fmc.couplings.Independent;
import fmc.couplings.Layer;
import fmc.couplings.Leak;
import fmc.couplings.Swap;
import fmc.encoders.FreeTable;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Nearest;
import fmc.encoders.Sampled;
import fmc.encoders.Sigmoid;
import fmc.encoders.Soft;
import fmc.errors.Cosine;
import fmc.errors.Euclidean;
import fmc.errors.ItakuraSaito;
import fmc.errors.KullbackLeibler;
import fmc.errors.Manhattan;
import fmc.kernels.Gaussian;
import fmc.lattices.CodeSet;
import fmc.optimiser.start.PcaInitialiser;
import fmc.optimiser.start.SampleInitialiser;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The cheapest codes against a sort of every code's cost, each worked out from its definition. */
class CheapestCodesTest {
    private static final Dataset DATA = Fixtures.data(Fixtures.positive(40, 2, 1));
    private static final Kernel BLUR = new Gaussian(0.6);

    private static Pipeline line(Encoder encoder, ErrorFunction error) {
        return Fixtures.single(Fixtures.grid(6), encoder, error, new SampleInitialiser(), BLUR);
    }

    private static Pipeline pair(Coupling coupling, Encoder encoder) {
        return Fixtures.coupled(2, Fixtures.grid(4), coupling, encoder, BLUR);
    }

    static Stream<Pipeline> pipelines() {
        Pipeline higher =
                Fixtures.single(Fixtures.grid(5), new MinimumDistortion(), new Euclidean(), new PcaInitialiser());
        return Stream.of(
                line(new MinimumDistortion(), new Euclidean()),
                line(new MinimumDistortion(), new Manhattan()),
                line(new MinimumDistortion(), new KullbackLeibler()),
                line(new MinimumDistortion(), new ItakuraSaito()),
                line(new MinimumDistortion(), new Cosine()),
                line(new Nearest(), new Euclidean()),
                line(new Soft(2.0), new Euclidean()),
                line(new Sampled(2.0), new Euclidean()),
                line(new FreeTable(null, null), new Euclidean()),
                Fixtures.single(new CodeSet(6), new Sigmoid(1), new Euclidean(), new SampleInitialiser()),
                pair(new Independent(), new MinimumDistortion()),
                pair(new Independent(), new Soft(2.0)),
                pair(new Swap(0.3), new Nearest()),
                pair(new Swap(0.3), new MinimumDistortion()),
                pair(new Leak(0.3), new Soft(2.0)),
                pair(new Layer(higher, true, 3), new MinimumDistortion()));
    }

    /** The expected error of sending these codes of these branches. Each of several branches has one column. */
    private static double cost(FoldedChain chain, double[] row, int[] branches, int[] codes) {
        double cost = 0;
        for (int i = 0; i < branches.length; i++) {
            int b = branches[i];
            double[] own = chain.pipeline().branches().size() == 1 ? row : new double[] {row[b]};
            Matrix codebook = chain.state().codebooks().get(b);
            double[] received = branches.length > 1 ? chain.neighbourhood(b, codes) : chain.neighbourhood(b, codes[i]);
            for (int j = 0; j < received.length; j++) {
                double share = chain.pipeline().encoder() instanceof Nearest ? (j == codes[i] ? 1 : 0) : received[j];
                cost += share * chain.pipeline().error().between(own, codebook.row(j));
            }
        }
        return cost;
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void theyAreThoseOfAFullSort(Pipeline pipeline) {
        Encoder encoder = pipeline.encoder();
        Optimiser optimiser = encoder instanceof TableEncoder ? new Transition(1, 0, 1) : Fixtures.batch(3);
        FoldedChain chain = Fixtures.chain(
                pipeline, encoder instanceof Sigmoid ? new Gradient(3, Schedule.constant(0.3), 0, 1) : optimiser, DATA);
        Block block = DATA.blocks().get(0);
        int[][] sent = chain.encode(DATA, block, 1).codes();
        List<CheapestCodes> results = chain.cheapest(DATA, block.slice(5, 40), 3);
        assertThat(results.stream().flatMapToInt(found -> IntStream.of(found.branches())))
                .hasSize(sent.length);
        for (CheapestCodes found : results) {
            int[] branches = found.branches();
            Tuples tuples = new Tuples(IntStream.of(branches)
                    .map(b -> pipeline.lattices().get(b).size())
                    .toArray());
            assertThat(found.probabilities()).hasNumberOfRows(encoder instanceof WinnerTakeAll ? 0 : 3);
            for (int r = 0; r < 35; r++) {
                int at = r;
                double[] costs = IntStream.range(0, (int) tuples.count())
                        .mapToDouble(tuple -> cost(chain, block.row(at + 5), branches, tuples.codes(tuple)))
                        .toArray();
                double[] sorted = Arrays.stream(costs).sorted().toArray();
                double[] probabilities = encoder instanceof CostEncoder
                        ? Arrays.stream(costs).map(cost -> Math.exp(-2 * cost)).toArray()
                        : chain.probabilities(DATA, r + 5, 0);
                int[] ranked = Stream.of(found.codes())
                        .mapToInt(codes -> tuples.index(
                                Stream.of(codes).mapToInt(own -> own[at]).toArray()))
                        .toArray();
                assertThat(ranked).hasSize(3).doesNotHaveDuplicates();
                for (int rank = 0; rank < 3; rank++) {
                    assertThat(found.costs()[rank][r])
                            .isCloseTo(sorted[rank], within(1e-10))
                            .isCloseTo(costs[ranked[rank]], within(1e-10));
                    if (encoder instanceof WinnerTakeAll) {
                        assertThat(tuples.codes(ranked[0]))
                                .isEqualTo(IntStream.of(branches)
                                        .map(b -> sent[b][at + 5])
                                        .toArray());
                    } else {
                        assertThat(found.probabilities()[rank][r])
                                .isCloseTo(
                                        probabilities[ranked[rank]]
                                                / Arrays.stream(probabilities).sum(),
                                        within(1e-10));
                    }
                }
            }
        }
    }

    @Test
    void tiesGoToTheLowerCodeGapsCostNothingAndAnEmptyRowHasNoCodes() {
        Matrix codebook = new Matrix(3, 2, new double[] {3, 0, 1, 5, -1, 9});
        Dataset rows = Fixtures.data(new Matrix(2, 2, new double[] {0, Double.NaN, Double.NaN, Double.NaN}));
        CheapestCodes found = Fixtures.TRAINER
                .chain(
                        Fixtures.quantiser(3, new SampleInitialiser()),
                        new State(List.of(codebook), Map.of()),
                        rows.columns())
                .cheapest(rows, rows.blocks().get(0), 7)
                .get(0);
        assertThat(found.codes()).isDeepEqualTo(new int[][][] {{{1, -1}}, {{2, -1}}, {{0, -1}}});
        assertThat(Arrays.deepToString(found.costs())).isEqualTo("[[1.0, NaN], [1.0, NaN], [9.0, NaN]]");
    }

    @Test
    void tooManyCoupledTuplesAreRefused() {
        Matrix codebook = Fixtures.gaussian(1100, 1, 1);
        FoldedChain chain = Fixtures.TRAINER.chain(
                Fixtures.coupled(2, new CodeSet(1100), new Swap(0.1), new MinimumDistortion()),
                new State(List.of(codebook, codebook), Map.of()),
                DATA.columns());
        assertThatThrownBy(() -> chain.cheapest(DATA, DATA.blocks().get(0), 2))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--top");
    }
}
