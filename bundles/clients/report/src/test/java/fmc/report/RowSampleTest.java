package fmc.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.local.LocalRunner;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSampleTest {
    private static Dataset line(int rows, IntToDoubleFunction weight) {
        double[] values = IntStream.range(0, rows).asDoubleStream().toArray();
        double[] weights = IntStream.range(0, rows).mapToDouble(weight).toArray();
        return new Dataset(List.of("x"), Block.split(new Matrix(rows, 1, values), weights), new LocalRunner(1));
    }

    @Test
    void aDrawFollowsTheWeights() {
        RowSample sample = RowSample.of(line(9000, row -> row / 3000), 900);
        assertThat(sample.drawn()).isTrue();
        assertThat(sample.shares(new double[] {0, 3000, 6000, 8999}))
                .containsExactly(new double[] {0, 1 / 3.0, 2 / 3.0}, within(1.5 / 900));
    }

    @Test
    void fewRowsAreAllKeptWithTheirWeights() {
        RowSample sample = RowSample.of(line(4, row -> row), 900);
        assertThat(sample.drawn()).isFalse();
        assertThat(sample.shares(new double[] {0, 2, 3}))
                .containsExactly(new double[] {1 / 6.0, 5 / 6.0}, within(1e-12));
    }
}
