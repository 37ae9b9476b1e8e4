package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import fmc.encoders.Nearest;
import fmc.encoders.Soft;
import fmc.errors.Euclidean;
import fmc.kernels.Bubble;
import fmc.lattices.CodeSet;
import fmc.optimiser.start.KMeansPlusPlus;
import fmc.optimiser.start.PcaInitialiser;
import fmc.optimiser.start.SampleInitialiser;
import fmc.optimiser.start.Split;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Faults that users have met in similar tools. */
class PitfallsTest {
    @Test
    void thePcaStartLiesOnTheDatasLine() {
        Matrix rows = Matrix.of(IntStream.rangeClosed(-2, 2)
                .mapToObj(t -> new double[] {100 + t, 200 + 2 * t, 300})
                .toArray(double[][]::new));
        Matrix codebook = Fixtures.codebook(
                Fixtures.single(Fixtures.grid(2, 5), new Nearest(), new Euclidean(), new PcaInitialiser()),
                Fixtures.batch(0),
                Fixtures.data(rows));
        for (int j = 0; j < 10; j++) {
            double t = (j % 5 / 2.0 - 1) * Math.sqrt(2);
            assertThat(codebook.row(j)).containsExactly(new double[] {100 + t, 200 + 2 * t, 300}, within(1e-6));
        }
    }

    @Test
    void metricsAndCodesDescribeTheFinalCodebook() {
        Dataset data = Fixtures.data(Fixtures.column(0, 1, 2, 10));
        FoldedChain chain =
                Fixtures.chain(Fixtures.quantiser(2, Fixtures.given(Fixtures.column(0, 1))), Fixtures.batch(1), data);
        assertThat(chain.encode(data, data.blocks().get(0), 0).codes()[0]).containsExactly(0, 0, 0, 1);
        assertThat(chain.metrics(data, 0).get("meanSquaredError"))
                .isCloseTo((1 + 4 + Math.pow(10 - 13 / 3.0, 2)) / 4, within(1e-12));
    }

    @Test
    void aMissingValueIsNotZero() {
        Dataset data = Fixtures.data(Matrix.of(new double[] {9, Double.NaN}, new double[] {Double.NaN, Double.NaN}));
        FoldedChain chain = Fixtures.chain(
                Fixtures.quantiser(2, Fixtures.given(Matrix.of(new double[] {0, 0}, new double[] {10, 10}))),
                Fixtures.batch(0),
                data);
        Encoded encoded = chain.encode(data, data.blocks().get(0), 0);
        assertThat(encoded.codes()[0]).containsExactly(1, -1);
        assertThat(encoded.distances()[0]).isEqualTo(Math.sqrt(2));
        assertThat(encoded.distances()[1]).isNaN();
    }

    @Test
    void everyRowCountsInFloat64() {
        float[] values = new float[1001];
        Arrays.fill(values, 0.5f);
        values[0] = 4096;
        Dataset data = new Dataset(List.of("x"), List.of(Block.of(0, 1001, 1, values)), Fixtures.RUNNER);
        Pipeline pipeline = Fixtures.quantiser(1, Fixtures.given(Fixtures.column(0)));
        double square = (4096.0 * 4096 + 250) / 1001;
        assertThat(Fixtures.chain(pipeline, Fixtures.batch(0), data)
                        .metrics(data, 0)
                        .get("meanSquaredError"))
                .isEqualTo(square);
        assertThat(Fixtures.chain(pipeline, Fixtures.batch(1), data)
                        .metrics(data, 0)
                        .get("meanSquaredError"))
                .isCloseTo(square - Math.pow(4596.0 / 1001, 2), within(1e-9));
    }

    static Stream<Initialiser> initialisers() {
        return Stream.of(new SampleInitialiser(), new PcaInitialiser(), new Split(10), new KMeansPlusPlus(null));
    }

    @ParameterizedTest
    @MethodSource("initialisers")
    void fewerDistinctRowsThanCodesGiveNoError(Initialiser init) {
        Dataset data = Fixtures.data(Fixtures.column(1, 1, 2, 2));
        assertThat(Fixtures.chain(Fixtures.quantiser(3, init), Fixtures.batch(5), data)
                        .metrics(data, 0))
                .containsEntry("distortion", 0.0)
                .containsEntry("codesUsed", 2.0)
                .doesNotContainKey("snr");
    }

    @ParameterizedTest
    @MethodSource("initialisers")
    void aFillValueRuinsNoSum(Initialiser init) {
        double[] vectors = Fixtures.codebook(
                        Fixtures.quantiser(2, init),
                        Fixtures.batch(5),
                        Fixtures.data(Fixtures.column(280.1, 282.3, 9.97e36)))
                .values();
        assertThat(vectors).containsExactlyInAnyOrder((280.1 + 282.3) / 2, 9.97e36);
    }

    @Test
    void anEmptyCodeTakesARowOnlyWhereThereIsNoKernelButNeverStaysOutside() {
        Dataset data = Fixtures.data(Fixtures.column(0, 1, 10));
        Initialiser start = Fixtures.given(Fixtures.column(0, 99));
        assertThat(Fixtures.codebook(Fixtures.quantiser(2, start), Fixtures.batch(2), data)
                        .values())
                .containsExactly(0.5, 10);
        assertThat(Fixtures.codebook(
                                Fixtures.single(Fixtures.grid(2), new Nearest(), new Euclidean(), start, new Bubble(0)),
                                Fixtures.batch(2),
                                data)
                        .get(1, 0))
                .isBetween(9.9, 10.0);
    }

    @Test
    void scoringTakesAboutAsManyPassesAsTrainingForOneEpoch() {
        Counting runner = new Counting(new AtomicInteger());
        Dataset rows = Fixtures.data(Fixtures.gaussian(100_000, 6, 1));
        Dataset data = new Dataset(rows.columns(), rows.blocks(), runner);
        FoldedChain chain = Fixtures.chain(
                Fixtures.quantiser(20, Fixtures.given(Fixtures.gaussian(20, 6, 2))), Fixtures.batch(1), data);
        int training = runner.tasks().getAndSet(0);
        assertThat(chain.metrics(data, 0)).containsKeys("distortion", "meanSquaredError");
        assertThat(runner.tasks().get()).isBetween(data.blocks().size(), 2 * training);
    }

    @Test
    void aSoftEncoderWithNoBetaDoesNotCareAboutUnits() {
        Pipeline pipeline = Fixtures.single(new CodeSet(2), new Soft(null), new Euclidean(), new SampleInitialiser());
        double[] values = Fixtures.gaussian(500, 1, 1).values();
        double[] plain = Fixtures.codebook(pipeline, Fixtures.batch(50), Fixtures.data(Fixtures.column(values)))
                .values();
        double[] tiny = Fixtures.codebook(
                        pipeline,
                        Fixtures.batch(50),
                        Fixtures.data(Fixtures.column(
                                Arrays.stream(values).map(x -> x * 1e-6).toArray())))
                .values();
        assertThat(Math.abs(plain[0] - plain[1])).isGreaterThan(1);
        assertThat(Arrays.stream(tiny).map(w -> w * 1e6).toArray()).containsExactly(plain, within(1e-9));
    }

    private record Counting(AtomicInteger tasks) implements Runner {
        @Override
        public <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results) {
            tasks.addAndGet(count);
            Fixtures.RUNNER.inOrder(count, task, results);
        }

        @Override
        public void close() {}
    }
}
