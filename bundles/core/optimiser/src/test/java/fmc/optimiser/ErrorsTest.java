package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.CentroidError;
import fmc.api.chain.ColumnwiseError;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.compute.channel.KernelOperators;
import fmc.compute.channel.TransitionOperator;
import fmc.counterexamples.Product;
import fmc.counterexamples.QuadraticForm;
import fmc.counterexamples.Sum;
import fmc.encoders.FreeTable;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Nearest;
import fmc.encoders.Soft;
import fmc.errors.Cosine;
import fmc.errors.Euclidean;
import fmc.errors.ItakuraSaito;
import fmc.errors.KullbackLeibler;
import fmc.errors.Manhattan;
import fmc.kernels.Erasure;
import fmc.kernels.Gaussian;
import fmc.lattices.CodeSet;
import fmc.optimiser.costs.FoldedDistortion;
import fmc.optimiser.costs.GeneralCosts;
import fmc.optimiser.start.SampleInitialiser;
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

/** Every error's path through the optimiser, against the dense definitions. */
class ErrorsTest {
    /** An error that declares nothing. */
    record Quartic() implements ErrorFunction {
        @Override
        public double between(double[] x, double[] w) {
            return IntStream.range(0, x.length)
                    .mapToDouble(c -> Math.pow(x[c] - w[c], 4) + (x[c] > w[c] ? x[c] - w[c] : 0))
                    .sum();
        }
    }

    static Stream<ErrorFunction> errors() {
        QuadraticForm a = new QuadraticForm(0.5, List.of(), 1);
        QuadraticForm b = new QuadraticForm(9, List.of(-1.0, -2.0, -0.5), 1);
        return Stream.of(
                new Euclidean(),
                new Manhattan(),
                new Cosine(),
                new KullbackLeibler(),
                new ItakuraSaito(),
                new Sum(a, b),
                new Product(a, b),
                new Quartic());
    }

    private static Pipeline map(Encoder encoder, ErrorFunction error) {
        return Fixtures.single(
                Fixtures.grid(2, 3), encoder, error, new SampleInitialiser(), new Gaussian(0.6), new Erasure(0.1));
    }

    @ParameterizedTest
    @MethodSource("errors")
    void metricsAndCentroidsFollowTheDefinitions(ErrorFunction error) {
        Dataset data = Fixtures.weighted(Fixtures.positive(40, 3, 1));
        for (Encoder encoder : List.of(new MinimumDistortion(), new Soft(0.7))) {
            FoldedChain chain = Fixtures.chain(map(encoder, error), Fixtures.batch(0), data);
            double[][] joint = Dense.joint(chain, data);
            Matrix codebook = chain.state().codebooks().get(0);
            Map<String, Double> metrics = chain.metrics(data, 0);
            assertThat(metrics.get("distortion"))
                    .isCloseTo(
                            2
                                    * IntStream.range(0, 7)
                                            .mapToDouble(j -> Dense.cellError(joint, j, data, error, codebook.row(j)))
                                            .sum(),
                            withinPercentage(1e-9));
            assertThat(metrics.get("foldedDistortion"))
                    .isCloseTo(Dense.folded(joint, data, error), withinPercentage(1e-9));
            Matrix centroids = chain.centroids(data, 0).state().codebooks().get(0);
            for (int i = 0; i < 7 * 3 * 2; i++) {
                double[] nudged = centroids.row(i / 6);
                nudged[i / 2 % 3] += i % 2 == 0 ? 1e-3 : -1e-3;
                assertThat(Dense.cellError(joint, i / 6, data, error, nudged))
                        .isGreaterThan(Dense.cellError(joint, i / 6, data, error, centroids.row(i / 6)) - 1e-13);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("errors")
    void distortionNeverRises(ErrorFunction error) {
        Fixtures.assertNeverRises(
                Fixtures.train(
                        map(new MinimumDistortion(), error),
                        Fixtures.batch(6),
                        Fixtures.weighted(Fixtures.positive(60, 3, 2))),
                "distortion");
    }

    @ParameterizedTest
    @MethodSource("errors")
    void theTablesGradientMatchesFiniteDifferences(ErrorFunction error) {
        Dataset data = Fixtures.weighted(Fixtures.positive(8, 3, 3));
        TransitionOperator chain = KernelOperators.of(new Gaussian(0.6), Fixtures.grid(3));
        double[][] kernel = IntStream.range(0, 3).mapToObj(chain::row).toArray(double[][]::new);
        Matrix table = new FreeTable(null, null).start(8, 3, new Random(3));
        Matrix gradient = FoldedDistortion.of(error, data, chain, table).gradient();
        double total = IntStream.range(0, 8).mapToDouble(data::weight).sum();
        for (int i = 0; i < 24; i++) {
            double[] sides = new double[2];
            for (int side = 0; side < 2; side++) {
                Matrix moved = table.copy();
                moved.values()[i] += side == 0 ? -1e-5 : 1e-5;
                sides[side] = Dense.folded(Dense.joint(data, x -> Dense.times(moved.row(x), kernel)), data, error);
            }
            assertThat(gradient.values()[i] * data.weight(i / 3) / total)
                    .isCloseTo((sides[1] - sides[0]) / 2e-5, within(1e-6));
        }
    }

    @Test
    void countsMayBeZero() {
        Dataset counts = Fixtures.data(
                Matrix.of(new double[] {4, 0}, new double[] {2, 0}, new double[] {0, 1}, new double[] {2, 5}));
        Initialiser start = Fixtures.given(Matrix.of(new double[] {4, 0}, new double[] {0, 1}));
        FoldedChain chain = Fixtures.chain(
                Fixtures.single(new CodeSet(2), new MinimumDistortion(), new KullbackLeibler(), start),
                Fixtures.batch(5),
                counts);
        assertThat(chain.state().codebooks().get(0).values()).containsExactly(3, 0, 1, 3);
        double sum = 4 * Math.log(4 / 3.0)
                + 2 * Math.log(2 / 3.0)
                + Math.log(1 / 3.0)
                + 2 * Math.log(2)
                + 5 * Math.log(5 / 3.0);
        assertThat(chain.metrics(counts, 1).get("distortion")).isCloseTo(2 * sum / 4, within(1e-12));
    }

    @Test
    void pastTheLimitTheFoldedDistortionIsSampled() {
        // For one code on n evenly spaced points, E|x − x′| = (n² − 1) / 3n.
        int n = GeneralCosts.MOST_EXACT + 1;
        Dataset data = Fixtures.data(
                Fixtures.column(IntStream.range(0, n).asDoubleStream().toArray()));
        FoldedChain chain = Fixtures.chain(
                Fixtures.single(new CodeSet(1), new Nearest(), new Manhattan(), new SampleInitialiser()),
                Fixtures.batch(1),
                data);
        Map<String, Double> metrics = chain.metrics(data, 0);
        assertThat(chain.state().codebooks().get(0).values()).containsExactly((n - 1) / 2.0);
        assertThat(metrics.get("foldedDistortionStandardError")).isBetween(0.4, 0.6);
        assertThat(metrics.get("foldedDistortion")).isCloseTo((n * n - 1) / (3.0 * n), within(2.0));
    }

    /** Manhattan's definitions, without its declared structure. */
    record Undeclared() implements ColumnwiseError, CentroidError {
        @Override
        public double inColumn(double x, double w) {
            return Math.abs(x - w);
        }

        @Override
        public double[] centroid(double[][] rows, double[] weights) {
            return new Manhattan().centroid(rows, weights);
        }
    }

    @Test
    void mediansFromHistogramsAreThoseOfAllTheRows() {
        Matrix rows = Fixtures.gaussian(3000, 3, 5);
        Arrays.setAll(
                rows.values(),
                i -> i % 7 == 0 ? Double.NaN : i % 3 == 0 ? Math.rint(rows.values()[i]) : rows.values()[i]);
        Dataset data = Fixtures.weighted(rows);
        for (Encoder encoder : List.of(new MinimumDistortion(), new Soft(2.0))) {
            assertThat(Fixtures.codebook(map(encoder, new Manhattan()), Fixtures.batch(3), data)
                            .values())
                    .containsExactly(
                            Fixtures.codebook(map(encoder, new Undeclared()), Fixtures.batch(3), data)
                                    .values(),
                            within(0.0));
        }
    }

    @Test
    void missingValuesAreLeftOut() {
        Matrix rows = Fixtures.positive(50, 3, 4);
        IntStream.range(0, 30).forEach(i -> rows.values()[i * 5] = Double.NaN);
        Dataset data = Fixtures.weighted(rows);
        for (ErrorFunction error : List.of(new Euclidean(), new KullbackLeibler(), new Manhattan())) {
            FoldedChain chain = Fixtures.chain(map(new MinimumDistortion(), error), Fixtures.batch(1), data);
            double[][] joint = Dense.joint(chain, data);
            Matrix centroids = chain.centroids(data, 0).state().codebooks().get(0);
            for (int i = 0; i < 21; i++) {
                int j = i / 3;
                int c = i % 3;
                int[] seen = IntStream.range(0, 50)
                        .filter(x -> !Double.isNaN(rows.get(x, c)))
                        .toArray();
                double mass = Arrays.stream(seen).mapToDouble(x -> joint[x][j]).sum();
                if (error instanceof BregmanError) {
                    assertThat(centroids.get(j, c))
                            .isCloseTo(
                                    Arrays.stream(seen)
                                                    .mapToDouble(x -> joint[x][j] * rows.get(x, c))
                                                    .sum()
                                            / mass,
                                    within(1e-12));
                } else {
                    assertThat(Arrays.stream(seen)
                                    .filter(x -> rows.get(x, c) < centroids.get(j, c))
                                    .mapToDouble(x -> joint[x][j])
                                    .sum())
                            .isLessThanOrEqualTo(mass / 2);
                    assertThat(Arrays.stream(seen)
                                    .filter(x -> rows.get(x, c) > centroids.get(j, c))
                                    .mapToDouble(x -> joint[x][j])
                                    .sum())
                            .isLessThanOrEqualTo(mass / 2);
                }
            }
        }
    }

    /** Near x = a, these errors are the squared one over 2a, and over 2a². */
    @Test
    void bregmanErrorsKeepTheirDigitsFarFromZero() {
        Dataset data = Fixtures.data(
                Fixtures.column(new Random(1).doubles(500, 1e7, 1e7 + 1).toArray()));
        Function<ErrorFunction, Map<String, Double>> metrics = error -> Fixtures.chain(
                        Fixtures.single(new CodeSet(16), new Nearest(), error, new SampleInitialiser()),
                        Fixtures.batch(5),
                        data)
                .metrics(data, 0);
        for (String name : List.of("distortion", "foldedDistortion")) {
            double squared = metrics.apply(new Euclidean()).get(name);
            assertThat(metrics.apply(new KullbackLeibler()).get(name)).isCloseTo(squared / 2e7, withinPercentage(0.1));
            assertThat(metrics.apply(new ItakuraSaito()).get(name)).isCloseTo(squared / 2e14, withinPercentage(0.1));
        }
    }

    @Test
    void aRowOutsideTheDomainIsNamed() {
        assertThatThrownBy(() -> Fixtures.train(
                        map(new MinimumDistortion(), new KullbackLeibler()),
                        Fixtures.batch(1),
                        Fixtures.data(Fixtures.column(1, 2, -1, 3))))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("pipeline.error", "0 or more", "row 3");
    }
}
