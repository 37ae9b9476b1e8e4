package fmc.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.Kernel;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.FoldedChain;
import fmc.api.train.State;
import fmc.encoders.Nearest;
import fmc.errors.Euclidean;
import fmc.kernels.BinarySymmetric;
import fmc.lattices.Grid;
import fmc.optimiser.SharedTrainer;
import fmc.optimiser.start.SampleInitialiser;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static Dataset column(double... values) {
        return new Dataset(List.of("x"), Block.split(new Matrix(values.length, 1, values), null), Runner.serial());
    }

    /** A map of one axis over one column, with these reference vectors. */
    private static FoldedChain map(List<Kernel> kernels, double... vectors) {
        Branch branch = new Branch(
                "", List.of(), new Grid(List.of(vectors.length), List.of(false)), kernels, new SampleInitialiser());
        return new SharedTrainer()
                .chain(
                        new Pipeline(List.of(branch), null, new Nearest(), new Euclidean()),
                        new State(List.of(new Matrix(vectors.length, 1, vectors)), Map.of()),
                        List.of("x"));
    }

    @Test
    void spreadIsTheVectorsStandardDeviation() {
        assertThat(new Spread().measure(map(List.of(), 1, 7), column(0), 0)).isEqualTo(Map.of("spread", 3.0));
    }

    @Test
    void aNoisyBitCarriesOneLessItsEntropy() {
        double entropy = -(0.1 * Math.log(0.1) + 0.9 * Math.log(0.9)) / Math.log(2);
        assertThat(new Information()
                        .measure(map(List.of(new BinarySymmetric(0.1)), 0, 1), column(0, 1), 0)
                        .get("information"))
                .isCloseTo(1 - entropy, within(1e-14));
    }

    /** The rows behind each code are 2 apart, so half of the round trips have the squared error 4. */
    @Test
    void roundTripsAverageToTheFoldedDistortion() {
        Map<String, Double> metrics = new RoundTrips(10_000).measure(map(List.of(), 1, 11), column(0, 2, 10, 12), 1);
        assertThat(metrics.get("roundTripStandardError")).isCloseTo(0.02, within(1e-3));
        assertThat(metrics.get("roundTripError")).isCloseTo(2, within(0.08));
    }

    /** Each row is its own reference vector, and is received as the other with the probability 0.1. */
    @Test
    void aModelIsScoredOverAnotherChannel() {
        Rewired noisy = new Rewired("noisy", null, List.of(new BinarySymmetric(0.1)), null);
        assertThat(noisy.measure(map(List.of(), 0, 3), column(0, 3), 0).get("noisy.distortion"))
                .isCloseTo(2 * 0.1 * 9, within(1e-12));
    }

    @Test
    void onlyAnOrderedMapIsWhollyTrustworthy() {
        Dataset rows = column(0, 1, 2, 3, 4, 5);
        Trustworthiness metric = new Trustworthiness(1, 100);
        assertThat(metric.measure(map(List.of(), 0, 1, 2, 3, 4, 5), rows, 0).get("trustworthiness"))
                .isEqualTo(1);
        assertThat(metric.measure(map(List.of(), 0, 3, 1, 4, 2, 5), rows, 0).get("trustworthiness"))
                .isLessThan(0.6);
    }
}
