package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Trained;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Nearest;
import fmc.errors.Cosine;
import fmc.errors.Euclidean;
import fmc.kernels.Gaussian;
import fmc.lattices.CodeSet;
import fmc.optimiser.start.KMeansPlusPlus;
import fmc.optimiser.start.PcaInitialiser;
import fmc.optimiser.start.SampleInitialiser;
import fmc.optimiser.start.SortedKMeansPlusPlus;
import fmc.optimiser.start.Split;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sparse rows train to the codes, the codebook and the metrics of the same rows with their zeros. */
class SparseTwinTest {
    private static final int WIDTH = 120;

    private static Matrix counts(int rows) {
        Random random = new Random(rows);
        Matrix counts = new Matrix(rows, WIDTH);
        for (int r = 0; r < rows; r++) {
            for (int i = 0, topic = random.nextInt(5); i < 6; i++) {
                counts.set(r, 20 * topic + (int) (38 * Math.pow(random.nextDouble(), 2)), 0.2 + random.nextDouble());
            }
        }
        return counts;
    }

    static Stream<Arguments> pipelines() {
        Matrix start = counts(9);
        // Two codes start far away and win nothing, so that they are moved.
        start.setRow(4, DoubleStream.generate(() -> -9).limit(WIDTH).toArray());
        start.setRow(7, start.row(4));
        return Stream.<ErrorFunction>of(new Euclidean(), new Cosine())
                .flatMap(error -> Stream.of(
                        Arguments.of(1500, quantiser(9, error, new SortedKMeansPlusPlus())),
                        Arguments.of(17_000, quantiser(20, error, new KMeansPlusPlus(null))),
                        Arguments.of(1500, quantiser(9, error, Fixtures.given(start))),
                        Arguments.of(1500, quantiser(5, error, new Split(2))),
                        Arguments.of(2500, map(new Nearest(), error, new PcaInitialiser())),
                        Arguments.of(2500, map(new MinimumDistortion(), error, new SampleInitialiser()))));
    }

    private static Pipeline quantiser(int codes, ErrorFunction error, Initialiser init) {
        return Fixtures.single(new CodeSet(codes), new MinimumDistortion(), error, init);
    }

    private static Pipeline map(Encoder encoder, ErrorFunction error, Initialiser init) {
        return Fixtures.single(Fixtures.grid(3, 4), encoder, error, init, new Gaussian(0.7));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("pipelines")
    void theTwinsAgree(int rows, Pipeline pipeline) {
        Dataset dense = Fixtures.weighted(counts(rows));
        Dataset sparse = dense.derived(dense.columns(), Block::toSparse);
        FoldedChain expected = Fixtures.chain(pipeline, Fixtures.batch(4), dense);
        FoldedChain found = Fixtures.chain(pipeline, Fixtures.batch(4), sparse);
        assertThat(found.state().codebooks().get(0).values())
                .containsExactly(expected.state().codebooks().get(0).values(), within(1e-11));
        for (int b = 0; b < dense.blocks().size(); b++) {
            assertThat(found.encode(sparse, sparse.blocks().get(b), 1).codes())
                    .isEqualTo(expected.encode(dense, dense.blocks().get(b), 1).codes());
        }
        assertThat(found.cheapest(sparse, sparse.blocks().get(0), 3).get(0).codes())
                .isEqualTo(expected.cheapest(dense, dense.blocks().get(0), 3)
                        .get(0)
                        .codes());
        Map<String, Double> metrics = found.metrics(sparse, 1);
        Map<String, Double> wanted = expected.metrics(dense, 1);
        assertThat(metrics).containsOnlyKeys(wanted.keySet());
        wanted.forEach((name, value) -> assertThat(metrics.get(name)).as(name).isCloseTo(value, within(1e-9)));
    }

    @Test
    void rowsThatAreServedExactlyHaveNoError() {
        Matrix three = counts(3);
        Dataset dense = Fixtures.data(Matrix.byRow(300, r -> three.row(r % 3)));
        Trained trained = Fixtures.train(
                Fixtures.quantiser(4, new KMeansPlusPlus(null)),
                Fixtures.batch(1),
                dense.derived(dense.columns(), Block::toSparse));
        assertThat(trained.objective()).isZero();
    }
}
