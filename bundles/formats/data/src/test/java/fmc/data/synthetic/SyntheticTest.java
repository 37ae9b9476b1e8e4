package fmc.data.synthetic;

import static fmc.data.ReadTable.NA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.source.Source;
import fmc.data.ReadTable;
import fmc.local.LocalRunner;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntheticTest {
    private static final int ROWS = 100_000;

    /** The weighted mean of a function of the rows. */
    private static double mean(Source source, ToDoubleFunction<double[]> function) {
        Dataset data = ReadTable.of(source).data();
        double sum = 0;
        double weight = 0;
        for (long r = 0; r < data.rows(); r++) {
            sum += data.weight(r) * function.applyAsDouble(data.row(r));
            weight += data.weight(r);
        }
        return sum / weight;
    }

    @Test
    void samplesHaveTheirLawsMoments() {
        assertThat(mean(new Uniform(ROWS, 2, 1, 3), x -> x[0] * x[0] + x[0] * x[1]))
                .isCloseTo(13.0 / 3 + 4, withinPercentage(1));
        assertThat(mean(new GaussianSource(ROWS, 1, 5, 2), x -> Math.abs(x[0] - 5)))
                .isCloseTo(2 * Math.sqrt(2 / Math.PI), withinPercentage(1));
        assertThat(mean(new Laplacian(ROWS, 1, 2), x -> Math.max(0, x[0])))
                .isCloseTo(Math.sqrt(0.5), withinPercentage(2));
        assertThat(mean(new GaussMarkov(ROWS, 4, 0.9), x -> x[1] * x[3])).isCloseTo(0.81, withinPercentage(2));
        assertThat(mean(new Ring(ROWS, 2, 0.5, false), x -> x[0] * x[0] + x[1] * x[1]))
                .isCloseTo(4.5, withinPercentage(1));
        Mixture mixture =
                new Mixture(ROWS, new Matrix(2, 1, new double[] {0, 4}), List.of(1.0, 2.0), List.of(3.0, 1.0));
        assertThat(mean(mixture, x -> x[0] * x[0])).isCloseTo(0.75 + 0.25 * 20, withinPercentage(2));
    }

    @Test
    void shapesAreExact() {
        double half = Math.sqrt(0.5);
        assertThat(ReadTable.of(new Ring(4, 1, 0, true)).values())
                .containsExactly(new double[] {half, half, -half, half, -half, -half, half, -half}, within(1e-15));
        assertThat(mean(
                        new Torus(100, 4, List.of(3.0, 2.0), 0),
                        x -> Math.abs(Math.hypot(x[0], x[1]) - 3) + Math.abs(Math.hypot(x[2], x[3]) - 2)))
                .isLessThan(1e-14);
        assertThat(mean(new Torus(100, 3, null, 0), x -> Math.abs(Math.hypot(Math.hypot(x[0], x[1]) - 2, x[2]) - 1)))
                .isLessThan(1e-14);
    }

    @ParameterizedTest
    @CsvSource({"GAUSSIAN, 1, 3", "LAPLACIAN, 1, 6", "UNIFORM, 0.3333333, 0.2", "RAMP, 0.5, 0.3333333"})
    void quadratureIntegrates(Quadrature.Density density, double second, double fourth) {
        Quadrature line = new Quadrature(density, 10_000, 1, null);
        assertThat(mean(line, x -> x[0] * x[0])).isCloseTo(second, within(1e-4));
        assertThat(mean(line, x -> Math.pow(x[0], 4))).isCloseTo(fourth, within(2e-3));
        Quadrature plane = new Quadrature(density, 400, 2, null);
        assertThat(mean(plane, x -> x[0] * x[0] * x[1] * x[1])).isCloseTo(second * second, within(2e-3));
        assertThat(Arrays.stream(ReadTable.of(plane).weights()).sum()).isCloseTo(1, within(1e-12));
    }

    @Test
    void theSeedAloneDecidesTheRows() {
        GaussianSource source = new GaussianSource(3000, 1, 0, 1);
        double[] values = ReadTable.of(source.open(7)).values();
        try (LocalRunner one = new LocalRunner(1)) {
            assertThat(one.keep(source.open(7).feed(new int[] {0}, new int[0], -1))
                            .get(2)
                            .doubles())
                    .isEqualTo(Arrays.copyOfRange(values, 2048, 3000));
        }
        assertThat(values)
                .doesNotHaveDuplicates()
                .doesNotContain(ReadTable.of(source.open(8)).values()[0]);
    }

    @Test
    void inlineRowsKeepGapsAndWeights() {
        ReadTable table = ReadTable.of(new Inline(new Matrix(2, 1, new double[] {1, NA}), List.of(2.0, 0.0), null));
        assertThat(table.values()).isEqualTo(new double[] {1, NA});
        assertThat(table.weights()).containsExactly(2, 0);
    }
}
