package fmc.compute.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.search.SearchTest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The vector loops give the same bits as the plain ones, at awkward lengths too. */
class ArithmeticTest {
    @Test
    void largeJobsGetTheVectorLoops() {
        assertThat(Simd.forWork(1e9)).isInstanceOf(VectorArithmetic.class);
        assertThat(Simd.report(1e9).used()).isTrue();
        assertThat(Simd.report(1e9).problem()).isNull();
        assertThat(Simd.forWork(100)).as("a small job after a large one").isInstanceOf(ScalarArithmetic.class);
        assertThat(Simd.report(100).used()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 33, 100})
    void twinsAgree(int length) {
        assertThat(results(new VectorArithmetic(), length)).isEqualTo(results(new ScalarArithmetic(), length));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 8, 9, 33, 100})
    void theLoopsOverRowsFollowTheirFormulas(int width) {
        Random random = new Random(width);
        Matrix rows = SearchTest.matrix(7, width, r -> (float) r.nextGaussian(), random);
        double[] origin = random.doubles(width).toArray();
        double[] centred = IntStream.range(0, width)
                .mapToDouble(c -> (rows.get(3, c) - origin[c]) * 0.3)
                .toArray();
        Block wide = Block.split(rows, null).get(0);
        for (Arithmetic arithmetic : List.of(new VectorArithmetic(), new ScalarArithmetic())) {
            for (Block block : List.of(wide, Block.of(0, 7, 1, new float[7]).withValues(width, rows.values()))) {
                double[] into = new double[width + 2];
                arithmetic.centre(block, 3, origin, 0.3, into, 2);
                assertThat(into).endsWith(centred);
                double[][] found = {new double[width], rows.row(1), rows.row(1)};
                arithmetic.summarise(block, 1, 4, found[0], found[1], found[2]);
                for (int c = 0; c < width; c++) {
                    double[] column = {rows.get(1, c), rows.get(2, c), rows.get(3, c)};
                    assertThat(found[0][c]).isEqualTo(column[0] + column[1] + column[2]);
                    Arrays.sort(column);
                    assertThat(new double[] {found[1][c], found[2][c]}).containsExactly(column[0], column[2]);
                }
            }
            float[] narrow = new float[width + 2];
            assertThat(arithmetic.narrow(rows.values(), 3 * width, origin, 0.3, narrow, 2))
                    .isCloseTo(Arrays.stream(centred).map(x -> x * x).sum(), within(1e-12));
            IntStream.range(0, width).forEach(c -> assertThat(narrow[c + 2]).isEqualTo((float) centred[c]));
        }
    }

    private static List<Matrix> results(Arithmetic arithmetic, int length) {
        Random random = new Random(length);
        Matrix table = SearchTest.matrix(6, length, Random::nextGaussian, random);
        Matrix variances = SearchTest.matrix(6, length, Random::nextDouble, random);
        double[] row = random.doubles(6).toArray();
        row[2] = Double.NaN;
        Matrix costs = new Matrix(1, length);
        arithmetic.distances(row, table.values(), costs.values());
        Matrix absolute = new Matrix(1, length);
        arithmetic.absoluteDistances(row, table.values(), absolute.values());
        Matrix pulled = table.copy();
        arithmetic.pull(row, random.doubles(length).toArray(), length / 5, length, pulled.values());
        arithmetic.addScaled(0.3, table.values(), 1, pulled.values(), 2, length);
        SparseRow entries = new SparseRow();
        IntStream.of(5, 0, 3).forEach(output -> entries.add(output, random.nextDouble()));
        Matrix means = new Matrix(2, length);
        Matrix spreads = new Matrix(2, length);
        arithmetic.average(entries, table, means, 1);
        arithmetic.spread(entries, table, variances, means, spreads, 1);
        Matrix product = SearchTest.matrix(7, length, Random::nextGaussian, random);
        arithmetic.multiplyAdd(random.doubles(42).toArray(), 1, 7, table, product);
        Matrix sums = new Matrix(6, length);
        arithmetic.scatter(entries, table, 2, sums);
        Matrix errors = new Matrix(1, length);
        Block wide = Block.split(product, null).get(0);
        Matrix parts = new Matrix(2, Arithmetic.PARTS);
        for (Block block : List.of(wide, Block.of(0, 7, 1, new float[7]).withValues(length, product.values()))) {
            double[] own = new double[Arithmetic.PARTS];
            arithmetic.partialSquares(block, 3, table.values(), 2, own);
            parts.setRow(block.floats() == null ? 0 : 1, own);
            arithmetic.gather(
                    block,
                    new int[] {0, 6, 2, 3, 1, 5, 4},
                    1,
                    7,
                    random.ints(7, 0, 6).toArray(),
                    random.doubles(7).toArray(),
                    table.values(),
                    sums.values(),
                    errors.values());
        }
        Matrix moved = SearchTest.matrix(6, Arithmetic.padded(length), Random::nextGaussian, random);
        Matrix after = new Matrix(1, moved.columns());
        arithmetic.pullAndMeasure(
                random.doubles(6).toArray(),
                random.doubles(moved.columns()).toArray(),
                random.doubles(6).toArray(),
                moved.values(),
                after.values());
        double[] tied = random.ints(moved.columns(), 0, 9).asDoubleStream().toArray();
        Matrix winners = Matrix.of(new double[] {arithmetic.cheapest(after.values()), arithmetic.cheapest(tied)});
        return List.of(moved, after, winners, costs, absolute, pulled, means, spreads, product, sums, errors, parts);
    }
}
