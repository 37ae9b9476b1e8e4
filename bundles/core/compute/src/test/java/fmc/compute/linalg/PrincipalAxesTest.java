package fmc.compute.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.local.LocalRunner;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrincipalAxesTest {
    /** Rows ±a·u and ±b·v about a far centre, for orthonormal u and v, have the variances a²/2 and b²/2. */
    @ParameterizedTest
    @CsvSource({"4, 1", "1152, 1", "400, 100"})
    void findsPlantedAxes(int width, int repeats) {
        double[] u =
                IntStream.range(0, width).mapToDouble(c -> 1 / Math.sqrt(width)).toArray();
        double[] v = IntStream.range(0, width)
                .mapToDouble(c -> (c % 2 == 0 ? 1 : -1) / Math.sqrt(width))
                .toArray();
        Matrix rows = new Matrix(4 * repeats, width);
        Arrays.setAll(
                rows.values(),
                i -> 1e4 + new double[] {6, -6, 2, -2}[i / width % 4] * (i / width % 4 < 2 ? u : v)[i % width]);
        try (Runner runner = new LocalRunner(2)) {
            PrincipalAxes found =
                    PrincipalAxes.of(new Dataset(Collections.nCopies(width, "x"), Block.split(rows, null), runner), 2);
            assertThat(found.variances()).containsExactly(new double[] {18, 2}, within(1e-8));
            assertThat(found.axes().row(0)).containsExactly(u, within(1e-8));
            assertThat(found.axes().row(1)).containsExactly(v, within(1e-8));
        }
    }

    /** Every 16th row alone varies along the first column, so a guess from rows at even steps would miss it or see nothing else. */
    @Test
    void roughAxesOfLargeWideDataHaveTheVariancesOfAllRows() {
        int width = 1024;
        Random random = new Random(1);
        float[] values = new float[Block.ROWS * width];
        for (int r = 0; r < Block.ROWS; r++) {
            for (int c = 2; c < width; c++) {
                values[r * width + c] = (float) random.nextGaussian();
            }
            values[r * width] = r % 32 == 1 ? 80 : r % 32 == 17 ? -80 : 0;
            values[r * width + 1] = r % 4 < 2 ? 10 : -10;
        }
        List<Block> blocks = IntStream.range(0, 64)
                .mapToObj(b -> Block.of((long) b * Block.ROWS, Block.ROWS, width, values))
                .toList();
        try (Runner runner = new LocalRunner(2)) {
            PrincipalAxes found =
                    PrincipalAxes.roughly(new Dataset(Collections.nCopies(width, "x"), blocks, runner), 2);
            assertThat(found.variances()).containsExactly(new double[] {400, 100}, within(5.0));
            assertThat(found.axes().get(0, 0)).isGreaterThan(0.99);
            assertThat(found.axes().get(1, 1)).isGreaterThan(0.98);
        }
    }
}
