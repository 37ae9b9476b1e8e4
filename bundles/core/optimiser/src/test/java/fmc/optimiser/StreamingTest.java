package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import fmc.api.train.FoldedChain;
import fmc.api.train.Training;
import fmc.couplings.Swap;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Nearest;
import fmc.encoders.Sampled;
import fmc.encoders.Soft;
import fmc.errors.Euclidean;
import fmc.errors.KullbackLeibler;
import fmc.errors.Manhattan;
import fmc.kernels.Gaussian;
import fmc.lattices.CodeSet;
import fmc.local.LocalRunner;
import fmc.optimiser.start.KMeansPlusPlus;
import fmc.optimiser.start.PcaInitialiser;
import fmc.optimiser.start.SampleInitialiser;
import fmc.optimiser.start.Split;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows on disk give the bits that rows in memory give. */
class StreamingTest {
    private static final Runner CRAMPED = new LocalRunner(3, 0);
    private static final Dataset WHOLE = Fixtures.weighted(Fixtures.positive(100_000, 2, 1));
    private static final Dataset GAPPY = Fixtures.data(withGaps(Fixtures.positive(100_000, 2, 2)));

    @AfterAll
    static void close() {
        CRAMPED.close();
    }

    private static Matrix withGaps(Matrix rows) {
        Random random = new Random(3);
        Arrays.setAll(rows.values(), i -> random.nextInt(20) == 0 ? Double.NaN : rows.values()[i]);
        return rows;
    }

    private static Dataset onDisk(Dataset data) {
        Store store = CRAMPED.keep((runner, runs) -> data.blocks().forEach(runs));
        assertThat(store.residence()).isEqualTo(Residence.DISK);
        return new Dataset(data.columns(), store);
    }

    static Stream<Pipeline> pipelines() {
        Lattice map = Fixtures.grid(3, 4);
        return Stream.of(
                Fixtures.quantiser(70, new KMeansPlusPlus(null)),
                Fixtures.quantiser(4, new Split(2)),
                Fixtures.single(map, new Nearest(), new Euclidean(), new PcaInitialiser(), new Gaussian(1)),
                Fixtures.single(map, new Soft(2.0), new Euclidean(), new SampleInitialiser(), new Gaussian(1)),
                Fixtures.single(new CodeSet(4), new Sampled(2.0), new Euclidean(), new SampleInitialiser()),
                Fixtures.single(
                        new CodeSet(4), new MinimumDistortion(), new KullbackLeibler(), new SampleInitialiser()),
                Fixtures.coupled(2, Fixtures.grid(4), new Swap(0.2), new MinimumDistortion()));
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void theModelAndItsMetricsAreTheSame(Pipeline pipeline) {
        for (Dataset data : List.of(WHOLE, GAPPY)) {
            Dataset streamed = onDisk(data);
            FoldedChain expected = Fixtures.chain(pipeline, Fixtures.batch(3), data);
            FoldedChain actual = Fixtures.chain(pipeline, Fixtures.batch(3), streamed);
            assertThat(actual.state()).isEqualTo(expected.state());
            assertThat(actual.metrics(streamed, 1)).isEqualTo(expected.metrics(data, 1));
        }
    }

    @Test
    void aMedianIsRefusedBeforeAnyEpoch() {
        Pipeline medians =
                Fixtures.single(new CodeSet(4), new MinimumDistortion(), new Manhattan(), new SampleInitialiser());
        assertThatThrownBy(() -> Fixtures.TRAINER.check(progress -> medians, Fixtures.batch(3), onDisk(WHOLE)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("pipeline.error", "median", "-Xmx");
    }

    @Test
    void kMeansPlusPlusFindsLoneRowsAmongMany() {
        Matrix rows = Fixtures.gaussian(200_000, 1, 4);
        double[] lone = {-1e8, 1e4, 1e6};
        for (int i = 0; i < lone.length; i++) {
            rows.set(50_000 * i + 17, 0, lone[i]);
        }
        Matrix start = Fixtures.codebook(
                Fixtures.quantiser(4, new KMeansPlusPlus(null)), Fixtures.batch(0), Fixtures.data(rows));
        assertThat(start.values()).contains(lone);
    }

    /** With a code for each of many tight clusters, one that is missed or taken twice shows. */
    @Test
    void kMeansPlusPlusGivesEachOfThousandsOfClustersOneCode() {
        Matrix rows = Fixtures.gaussian(20_000, 2, 4);
        Arrays.setAll(
                rows.values(),
                i -> 1e-5 * rows.values()[i] + 0.2 * Math.sin(i % 5000) + (i % 2 == 0 ? i / 2 % 50 : i / 100 % 50));
        Pipeline pipeline = Fixtures.quantiser(2500, new KMeansPlusPlus(null));
        Matrix start = Fixtures.codebook(pipeline, Fixtures.batch(0), Fixtures.data(rows));
        assertThat(Arrays.stream(start.toRows())
                        .map(row -> 50 * Math.round(row[0]) + Math.round(row[1]))
                        .distinct())
                .hasSize(2500);
    }

    @Test
    void sampleDrawsByWeight() {
        Dataset data = Fixtures.data(Fixtures.column(0, 1, 2), new double[] {1, 0, 3});
        Pipeline pipeline = Fixtures.quantiser(1, new SampleInitialiser());
        double[] shares = new double[3];
        for (int seed = 0; seed < 2000; seed++) {
            Training training = new Training(
                    progress -> pipeline, Fixtures.batch(0), data, seed, (branch, vectors, names) -> vectors);
            shares[
                            (int) Fixtures.TRAINER
                                    .train(training, null, progress -> {})
                                    .state()
                                    .codebooks()
                                    .get(0)
                                    .get(0, 0)] +=
                    1 / 2000.0;
        }
        assertThat(shares).containsExactly(new double[] {0.25, 0, 0.75}, within(0.03));
    }
}
