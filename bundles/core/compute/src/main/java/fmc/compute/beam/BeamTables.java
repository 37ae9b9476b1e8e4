package fmc.compute.beam;

import fmc.api.Matrix;
import fmc.api.data.Runner;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.simd.Float32Product;
import fmc.compute.stats.BiasedCodebook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The levels in float32, for a search that never forms a residual. Adding the vector c to a partial sum of vectors a changes its cost by
 * (‖c‖² + v − 2 x·c) + Σ 2 a·c. The first part is found once for each row, and the rest is looked up. The rows and the first level are
 * centred on that level's mean, which keeps the terms small and changes no partial sum's cost.
 */
final class BeamTables {
    /** The score of a place that holds no code. */
    private static final double EMPTY = 1e35;

    final double[] centre;
    final double scale;

    /** By level: what gives a row's ‖c‖² + v − 2 x·c. */
    final Float32Product[] products;

    /** By level: 2 a·c, with a row as long as the product's stride for each earlier level's a. A row of zeros comes first. */
    final float[][] pairs;

    /** By level: the row of its first code in any later level's pairs. */
    final int[] firstRows;

    /** By level and code: √(‖c‖² + v). */
    final double[][] lengths;

    BeamTables(Levels levels, Runner runner) {
        centre = new double[levels.width()];
        List<Matrix> centred = new ArrayList<>();
        lengths = new double[levels.count()][];
        for (int level = 0; level < lengths.length; level++) {
            BiasedCodebook codebook = levels.get(level);
            Matrix vectors =
                    level == 0 ? centred(codebook.means()) : codebook.means().copy();
            centred.add(vectors);
            lengths[level] = IntStream.range(0, vectors.rows())
                    .mapToDouble(k -> Math.sqrt(Levels.squaredLength(vectors.row(k)) + codebook.bias(k)))
                    .toArray();
        }
        double longest =
                Stream.of(lengths).flatMapToDouble(Arrays::stream).max().orElseThrow();
        scale = longest > 1e-150 ? Math.scalb(1.0, -Math.getExponent(longest)) : 1;
        products = new Float32Product[lengths.length];
        pairs = new float[lengths.length][];
        firstRows = new int[lengths.length];
        for (int level = 0; level < lengths.length; level++) {
            multiply(lengths[level], scale);
            multiply(centred.get(level).values(), scale);
            products[level] = product(centred.get(level), lengths[level]);
            Matrix columns = centred.get(level).transpose();
            int stride = products[level].stride();
            firstRows[level] = level == 0 ? 1 : firstRows[level - 1] + lengths[level - 1].length;
            pairs[level] = new float[firstRows[level] * stride];
            for (int earlier = 0; earlier < level; earlier++) {
                writeDoubled(
                        MatrixProducts.of(centred.get(earlier), columns, runner),
                        pairs[level],
                        firstRows[earlier],
                        stride);
            }
        }
    }

    /** The vectors less their mean, which is added to the centre. */
    private Matrix centred(Matrix means) {
        double[][] vectors = means.toRows();
        AugmentedCodes.add(1, AugmentedCodes.centre(vectors), centre);
        return Matrix.of(vectors);
    }

    private static void multiply(double[] values, double factor) {
        for (int i = 0; i < values.length; i++) {
            values[i] *= factor;
        }
    }

    private static Float32Product product(Matrix vectors, double[] lengths) {
        int padded = Float32Product.padded(lengths.length);
        double[] values = Arrays.copyOf(vectors.values(), padded * vectors.columns());
        multiply(values, -2);
        double[] constants = new double[padded];
        Arrays.setAll(constants, k -> k < lengths.length ? lengths[k] * lengths[k] : EMPTY);
        return new Float32Product(new Matrix(padded, vectors.columns(), values), constants);
    }

    private static void writeDoubled(Matrix products, float[] table, int firstRow, int stride) {
        for (int a = 0; a < products.rows(); a++) {
            for (int c = 0; c < products.columns(); c++) {
                table[(firstRow + a) * stride + c] = (float) (2 * products.get(a, c));
            }
        }
    }
}
