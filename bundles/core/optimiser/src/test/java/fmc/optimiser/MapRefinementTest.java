package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.encoders.Nearest;
import fmc.errors.Euclidean;
import fmc.errors.Manhattan;
import fmc.kernels.Gaussian;
import fmc.optimiser.start.PcaInitialiser;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MapRefinementTest {
    @Test
    void aRowPullsItsCodeAndOneNeighbourByItsWeight() {
        double gap = Double.NaN;
        Matrix rows = Matrix.of(new double[] {0, 1}, new double[] {10, 1}, new double[] {30, gap});
        Pipeline pipeline = Fixtures.single(
                Fixtures.grid(3),
                new Nearest(),
                new Euclidean(),
                Fixtures.given(Matrix.of(new double[] {0, 1}, new double[] {10, 1}, new double[] {30, 1})));
        Matrix codebook = Fixtures.codebook(
                pipeline, new Batch(1, 0, 1, false, 0.1, null), Fixtures.data(rows, new double[] {1, 2, 1}));
        // The outer rows pull the middle code, and the middle row pulls the first. The last code has no second value.
        assertThat(codebook.values()).containsExactly(new double[] {2 / 1.2, 1, 23 / 2.2, 1, 30, 1}, within(1e-12));
    }

    @Test
    void aRefinedMapFitsMoreCloselyAndIsNoLessOrdered() {
        Dataset data = Fixtures.data(Fixtures.gaussian(300, 4, 1));
        Pipeline map = Fixtures.single(
                Fixtures.grid(7, 7), new Nearest(), new Euclidean(), new PcaInitialiser(), new Gaussian(0.6));
        Map<String, Double> plain =
                Fixtures.chain(map, Fixtures.batch(30), data).metrics(data, 1);
        Map<String, Double> refined = Fixtures.chain(map, new Batch(30, 1e-2, 1, false, 0.2, null), data)
                .metrics(data, 1);
        assertThat(refined.get("meanSquaredError")).isLessThan(0.9 * plain.get("meanSquaredError"));
        assertThat(refined.get("topographicError")).isLessThanOrEqualTo(plain.get("topographicError"));
    }

    @Test
    void aMapOfMediansIsLeftAlone() {
        Dataset data = Fixtures.data(Fixtures.gaussian(50, 2, 1));
        Pipeline map = Fixtures.single(
                Fixtures.grid(2, 2), new Nearest(), new Manhattan(), new PcaInitialiser(), new Gaussian(0.6));
        assertThat(Fixtures.codebook(map, new Batch(3, 0, 1, false, 0.2, null), data))
                .isEqualTo(Fixtures.codebook(map, Fixtures.batch(3), data));
    }
}
