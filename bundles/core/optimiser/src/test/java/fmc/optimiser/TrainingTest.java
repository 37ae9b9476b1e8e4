package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.Schedule;
import fmc.api.Scheduled;
import fmc.api.chain.Encoder;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Trained;
import fmc.api.train.Training;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Sampled;
import fmc.encoders.Sigmoid;
import fmc.encoders.Soft;
import fmc.encoders.Softplus;
import fmc.errors.Euclidean;
import fmc.kernels.BinarySymmetric;
import fmc.kernels.Bubble;
import fmc.kernels.Gaussian;
import fmc.lattices.CodeSet;
import fmc.lattices.Grid;
import fmc.lattices.Hex;
import fmc.local.LocalRunner;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.encoding.CompiledParametricEncoder;
import fmc.optimiser.encoding.MultiSampleObjective;
import fmc.optimiser.start.KMeansPlusPlus;
import fmc.optimiser.start.PcaInitialiser;
import fmc.optimiser.start.SampleInitialiser;
import fmc.optimiser.start.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Properties of training that hold for any data. */
class TrainingTest {
    private static Pipeline randomMap(Random random, Encoder encoder) {
        List<Integer> shape = List.of(2 + 2 * random.nextInt(3), 1 + random.nextInt(6));
        Lattice lattice = random.nextBoolean()
                ? new Hex(shape, List.of(random.nextBoolean()))
                : new Grid(shape, List.of(random.nextBoolean()));
        Kernel kernel =
                random.nextBoolean() ? new Gaussian(random.nextDouble(0.2, 2)) : new Bubble(random.nextDouble(0, 3));
        Initialiser init = List.of(
                        new SampleInitialiser(), new PcaInitialiser(), new Split(2), new KMeansPlusPlus(null))
                .get(random.nextInt(4));
        return Fixtures.single(lattice, encoder, new Euclidean(), init, kernel);
    }

    static IntStream seeds() {
        return IntStream.range(0, 20);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void distortionAndFreeEnergyNeverRise(int seed) {
        Random random = new Random(seed);
        Dataset data = Fixtures.weighted(Fixtures.gaussian(20 + random.nextInt(1500), 1 + random.nextInt(5), seed));
        Fixtures.assertNeverRises(
                Fixtures.train(randomMap(random, new MinimumDistortion()), Fixtures.batch(12), data), "distortion");
        Fixtures.assertNeverRises(
                Fixtures.train(randomMap(random, new Soft(3.0)), Fixtures.batch(6), data), "freeEnergy");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void foldedDistortionIsTheDistortionAtTheCentroids(int seed) {
        Dataset data = Fixtures.weighted(Fixtures.gaussian(50, 2, seed));
        FoldedChain chain =
                Fixtures.chain(randomMap(new Random(seed), new MinimumDistortion()), Fixtures.batch(200), data);
        Map<String, Double> metrics = chain.metrics(data, 0);
        assertThat(metrics.get("distortion"))
                .isCloseTo(Dense.folded(Dense.joint(chain, data), data, new Euclidean()), withinPercentage(1e-9));
        assertThat(metrics.get("foldedDistortion")).isCloseTo(metrics.get("distortion"), withinPercentage(1e-9));
    }

    @Test
    void reassigningWithGapsFindsTheBestOfAllAssignments() {
        double gap = Double.NaN;
        double[][] rows = {{0, 0}, {0, gap}, {1, 1}, {gap, 1}, {2, 2}, {2, gap}, {3, 3}, {gap, 3}};
        Dataset data = Fixtures.data(Matrix.of(rows));
        List<Double> plain = new ArrayList<>();
        List<Double> reassigned = new ArrayList<>();
        // Up to the channel's symmetries, an assignment is which cell lies opposite the first.
        for (int[] order : new int[][] {{0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 3, 1}}) {
            Matrix start = Matrix.of(
                    Arrays.stream(order).mapToObj(k -> new double[] {k, k}).toArray(double[][]::new));
            Pipeline pipeline = Fixtures.single(
                    new CodeSet(4),
                    new MinimumDistortion(),
                    new Euclidean(),
                    Fixtures.given(start),
                    new BinarySymmetric(0.01));
            plain.add(Fixtures.train(pipeline, Fixtures.batch(10), data).objective());
            reassigned.add(Fixtures.train(pipeline, new Batch(10, 0, 1, true, 0, null), data)
                    .objective());
        }
        assertThat(plain.get(2)).isGreaterThan(1.2 * plain.get(0));
        assertThat(reassigned)
                .allSatisfy(found -> assertThat(found).isCloseTo(Collections.min(plain), withinPercentage(1e-9)));
    }

    @Test
    void reassigningNeverRaisesTheDistortionAndMendsAPoorAssignment() {
        Dataset data = Fixtures.data(Fixtures.gaussian(500, 1, 9));
        Pipeline scrambled = Fixtures.single(
                new CodeSet(4),
                new MinimumDistortion(),
                new Euclidean(),
                Fixtures.given(Fixtures.column(-1.5, 1.5, 0.5, -0.5)),
                new BinarySymmetric(0.01));
        Pipeline natural = Fixtures.single(
                new CodeSet(4),
                new MinimumDistortion(),
                new Euclidean(),
                Fixtures.given(Fixtures.column(-1.5, -0.5, 0.5, 1.5)),
                new BinarySymmetric(0.01));
        Trained reassigned = Fixtures.train(scrambled, new Batch(50, 0, 1, true, 0, null), data);
        Fixtures.assertNeverRises(reassigned, "distortion");
        assertThat(reassigned.objective())
                .isCloseTo(Fixtures.train(natural, Fixtures.batch(50), data).objective(), withinPercentage(1))
                .isLessThan(0.95
                        * Fixtures.train(scrambled, Fixtures.batch(50), data).objective());
    }

    static Stream<Optimiser> optimisers() {
        return Stream.of(
                new Batch(4, 0, 2, false, 0, null),
                new Online(3, null, new Schedule(0.5, 0.05, Schedule.Curve.EXPONENTIAL), true, 0, 2));
    }

    private static Training scheduled(Optimiser optimiser, Dataset data) {
        Scheduled<Pipeline> pipeline = progress -> Fixtures.single(
                Fixtures.grid(4, 5),
                new Sampled(9.0),
                new Euclidean(),
                new KMeansPlusPlus(null),
                new Gaussian(2 - 1.5 * progress));
        return new Training(pipeline, optimiser, data, 7, (branch, vectors, names) -> vectors);
    }

    @ParameterizedTest
    @MethodSource("optimisers")
    void threadsAndResumingChangeNothing(Optimiser optimiser) {
        Dataset data = Fixtures.weighted(Fixtures.gaussian(10_000, 3, 5));
        List<Progress> stops = new ArrayList<>();
        try (Runner one = new LocalRunner(1);
                Runner four = new LocalRunner(4)) {
            Trained whole = Fixtures.TRAINER.train(
                    scheduled(optimiser, new Dataset(data.columns(), data.blocks(), one)), null, stops::add);
            for (Progress stop : Arrays.asList(null, stops.get(1), stops.get(stops.size() - 2))) {
                assertThat(Fixtures.TRAINER.train(
                                scheduled(optimiser, new Dataset(data.columns(), data.blocks(), four)),
                                stop,
                                progress -> {}))
                        .isEqualTo(whole);
            }
        }
    }

    @Test
    void softEncodersReachTheHardQuantisersDistortion() {
        Dataset data = Fixtures.data(Fixtures.gaussian(1000, 1, 2));
        double hard = Fixtures.train(Fixtures.quantiser(4, new Split(10)), Fixtures.batch(200), data)
                .objective();
        Schedule beta = new Schedule(0.01, 100, Schedule.Curve.EXPONENTIAL);
        Scheduled<Pipeline> annealed = progress ->
                Fixtures.single(new CodeSet(4), new Soft(beta.at(progress)), new Euclidean(), new SampleInitialiser());
        Trained trained = Fixtures.TRAINER.train(
                new Training(annealed, Fixtures.batch(400), data, 1, null), null, progress -> {});
        assertThat(trained.history().get(399).get("distortion")).isCloseTo(hard, withinPercentage(3));
        Pipeline sigmoid = Fixtures.single(new CodeSet(4), new Sigmoid(1), new Euclidean(), new KMeansPlusPlus(null));
        assertThat(Fixtures.train(
                                sigmoid,
                                new Gradient(500, new Schedule(0.2, 0.02, Schedule.Curve.EXPONENTIAL), 0, 1),
                                data)
                        .objective())
                .isCloseTo(hard, withinPercentage(10));
    }

    @Test
    void toleranceStopsEarlyButNotUnderASchedule() {
        Dataset data = Fixtures.data(Fixtures.gaussian(100, 2, 6));
        assertThat(Fixtures.train(
                                Fixtures.quantiser(3, new SampleInitialiser()),
                                new Batch(100, 1e-6, 1, false, 0, null),
                                data)
                        .history())
                .hasSizeBetween(2, 30);
        assertThat(Fixtures.TRAINER
                        .train(scheduled(new Batch(40, 0.9, 1, false, 0, null), data), null, progress -> {})
                        .history())
                .hasSize(40);
    }

    @Test
    void anOnlineRowOfDoubleWeightStepsTwice() {
        Matrix codebook = Fixtures.codebook(
                Fixtures.quantiser(1, Fixtures.given(Fixtures.column(0))),
                Fixtures.online(1, 0.5),
                Fixtures.data(Fixtures.column(8, 100, 6, 6), new double[] {4, 0, 1, 1}));
        assertThat(codebook.get(0, 0)).isCloseTo(8 * (1 - 0.25), within(1e-12));
    }

    static Stream<ParametricEncoder> parametric() {
        return Stream.of(new Sigmoid(3), new Softplus(3));
    }

    /** By symmetry, sigmoids on a circle have a gain, a threshold and a radius. This tries them on a grid. */
    @Test
    void gradientDescentFindsTheBestSymmetricSigmoids() {
        double[][] circle = IntStream.range(0, 240)
                .mapToObj(i -> new double[] {Math.cos((i + 0.5) * Math.PI / 120), Math.sin((i + 0.5) * Math.PI / 120)})
                .toArray(double[][]::new);
        double best = Double.POSITIVE_INFINITY;
        for (double gain = 5; gain < 200; gain *= 1.05) {
            for (double threshold = 0.5; threshold < 1.2; threshold += 0.004) {
                best = Math.min(best, ringObjective(gain, threshold));
            }
        }
        Pipeline pipeline = Fixtures.single(new CodeSet(8), new Sigmoid(5), new Euclidean(), new Split(10));
        assertThat(best).isCloseTo(0.04057, within(2e-5));
        assertThat(Fixtures.train(
                                pipeline,
                                new Gradient(2000, new Schedule(0.2, 0.02, Schedule.Curve.EXPONENTIAL), 0, 1),
                                Fixtures.data(Matrix.of(circle)))
                        .objective())
                .isCloseTo(best, withinPercentage(0.1));
    }

    /** For 8 codes and 5 samples it is 2 − 4 r E[m·x] + r² (2/5 + (8/5) E‖m‖²), with m the mean unit vector. */
    private static double ringObjective(double gain, double threshold) {
        double along = 0;
        double square = 0;
        for (int i = 0; i < 15; i++) {
            double[] sums = new double[3];
            for (int k = 0; k < 8; k++) {
                double angle = (i + 0.5) * Math.PI / 120 - k * Math.PI / 4;
                double response = 1 / (1 + Math.exp(-gain * (Math.cos(angle) - threshold)));
                sums[0] += response;
                sums[1] += response * Math.cos(angle);
                sums[2] += response * Math.sin(angle);
            }
            along += sums[1] / sums[0] / 15;
            square += (sums[1] * sums[1] + sums[2] * sums[2]) / sums[0] / sums[0] / 15;
        }
        return 2 - 4 * along * along / (0.4 + 1.6 * square);
    }

    @ParameterizedTest
    @MethodSource("parametric")
    void theMultiSampleGradientMatchesFiniteDifferences(ParametricEncoder encoder) {
        Dataset data = Fixtures.weighted(Fixtures.gaussian(30, 2, 8));
        Pipeline pipeline =
                Fixtures.single(Fixtures.grid(4), encoder, new Euclidean(), new SampleInitialiser(), new Gaussian(0.5));
        State state = Fixtures.train(pipeline, new Gradient(3, Schedule.constant(0.3), 0, 1), data)
                .state();
        CompiledParametricEncoder perceptron = CompiledParametricEncoder.of(encoder, state);
        Matrix gradient = MultiSampleObjective.of(new StandardChain(pipeline, state, data.columns())::compiled, data)
                .gradient();
        for (int i = 0; i < gradient.values().length; i++) {
            double difference = 0;
            for (int sign : new int[] {-1, 1}) {
                Matrix moved = perceptron.weights().copy();
                moved.values()[i] += sign * 1e-5;
                difference += sign
                        * Fixtures.TRAINER
                                .chain(pipeline, state.with(CompiledParametricEncoder.WEIGHTS, moved), data.columns())
                                .metrics(data, 0)
                                .get("multiSampleDistortion");
            }
            assertThat(gradient.values()[i]).isCloseTo(difference / 2e-5, within(1e-8));
        }
    }
}
