package fmc.compute.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.simd.ScalarArithmetic;
import fmc.compute.simd.VectorArithmetic;
import fmc.local.LocalRunner;
import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class RunningSumsTest {
    private static final int ROWS = 60_000;
    private static final int WIDTH = 19;
    private static final int CODES = 7;
    private final Random random = new Random(1);

    private static Matrix matrix(int rows, IntToDoubleFunction value) {
        Matrix matrix = new Matrix(rows, WIDTH);
        Arrays.setAll(matrix.values(), value);
        return matrix;
    }

    private static Dataset data(Matrix rows, int threads) {
        return new Dataset(Collections.nCopies(WIDTH, "x"), Block.split(rows, null), new LocalRunner(threads));
    }

    private static Function<Block, int[]> from(int[] codes) {
        return block -> Arrays.copyOfRange(codes, (int) block.first(), (int) block.first() + block.rows());
    }

    @Test
    void movingRowsGivesTheBitsOfSummingAfreshAndTheValuesOfTheDefinition() {
        Matrix rows = matrix(ROWS, i -> (3 + random.nextGaussian()) * Math.pow(10, i % WIDTH - 15));
        Matrix vectors = matrix(CODES, i -> rows.values()[i]);
        RunningSums running = RunningSums.of(data(rows, 3), true).orElseThrow();
        int[] codes = random.ints(ROWS, 0, CODES).toArray();
        for (double share : new double[] {0, 0.1, 0.01, 0.9, 0.1, 0.1, 0}) {
            Arrays.setAll(codes, r -> random.nextDouble() < share ? random.nextInt(CODES) : codes[r]);
            RunningSums.Totals moved = running.under(from(codes), CODES, new VectorArithmetic());
            RunningSums.Totals afresh = RunningSums.of(data(rows, 1), false)
                    .orElseThrow()
                    .under(from(codes), CODES, new ScalarArithmetic());
            assertThat(moved.sums().values()).isEqualTo(afresh.sums().values());
            assertThat(moved.masses()).isEqualTo(afresh.masses());

            Matrix sums = new Matrix(CODES, WIDTH);
            double error = 0;
            for (int r = 0; r < ROWS; r++) {
                for (int c = 0; c < WIDTH; c++) {
                    sums.set(codes[r], c, sums.get(codes[r], c) + rows.get(r, c));
                    error += Math.pow(rows.get(r, c) - vectors.get(codes[r], c), 2);
                }
            }
            for (int i = 0; i < CODES * WIDTH; i++) {
                assertThat(moved.sums().values()[i]).isCloseTo(sums.values()[i], withinPercentage(1e-9));
            }
            assertThat(running.error(moved, vectors).orElseThrow() / error).isCloseTo(1, within(1e-10));
        }
    }

    @Test
    void rowsThatRoundingWouldHarmAreLeftToThePlainSums() {
        assertThat(RunningSums.of(data(matrix(ROWS, i -> i == 99_999 ? 1e15 : 280 + random.nextGaussian()), 1), true))
                .isEmpty();
        assertThat(RunningSums.of(data(matrix(ROWS, i -> i == 99_999 ? Double.NaN : 1), 1), true))
                .isEmpty();
        Matrix far = matrix(ROWS, i -> 1e9 + 1e-3 * random.nextGaussian());
        RunningSums sums = RunningSums.of(data(far, 1), true).orElseThrow();
        assertThat(sums.error(sums.under(from(new int[ROWS]), 1, new ScalarArithmetic()), matrix(1, i -> 1e9)))
                .isEmpty();
    }
}
