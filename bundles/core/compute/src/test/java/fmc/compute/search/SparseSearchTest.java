package fmc.compute.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search of sparse rows, against the costs of the same rows with their zeros. */
class SparseSearchTest {
    private static final int WIDTH = 700;

    /** Unit rows whose columns are as uneven as words. Many share none with any code, and so tie but for rounding. */
    private static Matrix words(int rows, double scale, Random random) {
        Matrix words = new Matrix(rows, WIDTH);
        for (int r = 0; r < rows; r++) {
            double[] row = new double[WIDTH];
            for (int i = random.nextInt(9); i > 0; i--) {
                row[(int) (WIDTH * Math.pow(random.nextDouble(), 3))] = random.nextInt(3) + 1;
            }
            double length = Math.sqrt(Arrays.stream(row).map(x -> x * x).sum());
            words.setRow(
                    r,
                    Arrays.stream(row).map(x -> x == 0 ? 0 : scale * x / length).toArray());
        }
        return words;
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, rows",
        "5, 1, rows",
        "40, 1, rows",
        "150, 1, rows",
        "150, 1, biased",
        "40, 1, alike",
        "40, 1e-30, rows",
        "40, 1e-17, biased",
        "40, 1e14, rows",
        "40, 1e60, rows"
    })
    void theTwoBestAreThoseOfAFloat64Search(int codes, double scale, String kind) {
        Random random = new Random(codes);
        Matrix rows = words(400, scale, random);
        Matrix means = words(codes, scale, random);
        Matrix variances = new Matrix(codes, WIDTH);
        for (int i = 0; i < means.values().length && !kind.equals("rows"); i++) {
            double own = kind.equals("alike") ? 1e-9 * means.values()[i] : means.values()[i];
            means.values()[i] = own + scale * 0.01 * Math.sin(i % WIDTH);
            variances.values()[i] = kind.equals("biased") ? scale * scale * 1e-4 * random.nextDouble() : 0;
        }
        means.setRow(codes - 1, rows.row(3));
        BiasedCodebook targets = new BiasedCodebook(means, kind.equals("biased") ? variances : null);
        Block block = Block.split(rows, null).get(0).toSparse();
        Dataset data = new Dataset(Collections.nCopies(WIDTH, ""), List.of(block), Runner.serial());
        for (Arithmetic arithmetic : List.of(Simd.forWork(0), Simd.best())) {
            int[] winners = new WinnerSearch(targets, data, arithmetic).winners(block);
            int[][] best = new WinnerSearch(targets, data, arithmetic).twoBest(block);
            double[] costs = new double[codes];
            for (int r = 0; r < rows.rows(); r++) {
                targets.costs(rows.row(r), costs, arithmetic);
                int[] order = IntStream.range(0, codes)
                        .boxed()
                        .sorted(Comparator.comparingDouble(k -> costs[k]))
                        .mapToInt(k -> k)
                        .toArray();
                assertThat(new int[] {winners[r], best[0][r], best[1][r]})
                        .as("row %d", r)
                        .containsExactly(order[0], order[0], codes > 1 ? order[1] : -1);
                assertThat(targets.sparse().cost(block.sparse(), r, order[0]))
                        .isCloseTo(costs[order[0]], within(1e-11 * costs[order[0]]));
            }
        }
    }
}
