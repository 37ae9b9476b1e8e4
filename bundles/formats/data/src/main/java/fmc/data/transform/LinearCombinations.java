package fmc.data.transform;

import fmc.api.Matrix;
import fmc.api.data.Block;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Weighted sums of a block's columns. A weight of 0 leaves its column out, gaps and all. The loops run down columns,
 * which lets the compiler use vectors without changing the order of any sum.
 */
final class LinearCombinations {
    private static final int TILE = 256;

    private final int[][] sources;
    private final double[][] weights;

    /** A row of weights for each sum. */
    LinearCombinations(Matrix all) {
        sources = new int[all.rows()][];
        weights = new double[all.rows()][];
        for (int s = 0; s < sources.length; s++) {
            double[] row = all.row(s);
            sources[s] = IntStream.range(0, row.length).filter(c -> row[c] != 0).toArray();
            weights[s] = Arrays.stream(sources[s]).mapToDouble(c -> row[c]).toArray();
        }
    }

    /** The sums, row by row, after {@code prepare} has changed copies of the columns, given with their indices. */
    double[] of(Block block, ObjIntConsumer<double[]> prepare) {
        int tile = Math.min(TILE, block.rows());
        double[][] columns = new double[block.width()][tile];
        double[] row = new double[block.width()];
        double[] sum = new double[tile];
        double[] values = new double[block.rows() * sources.length];
        for (int from = 0; from < block.rows(); from += tile) {
            int rows = Math.min(tile, block.rows() - from);
            for (int r = 0; r < rows; r++) {
                block.row(from + r, row);
                for (int c = 0; c < row.length; c++) {
                    columns[c][r] = row[c];
                }
            }
            for (int c = 0; c < columns.length; c++) {
                prepare.accept(columns[c], c);
            }
            for (int s = 0; s < sources.length; s++) {
                add(columns, sources[s], weights[s], sum);
                for (int r = 0; r < rows; r++) {
                    values[(from + r) * sources.length + s] = sum[r];
                }
            }
        }
        return values;
    }

    private static void add(double[][] columns, int[] chosen, double[] by, double[] sum) {
        Arrays.fill(sum, 0);
        int k = 0;
        for (; k + 1 < chosen.length; k += 2) {
            add(sum, by[k], columns[chosen[k]], by[k + 1], columns[chosen[k + 1]]);
        }
        if (k < chosen.length) {
            double[] last = columns[chosen[k]];
            for (int r = 0; r < sum.length; r++) {
                sum[r] += by[k] * last[r];
            }
        }
    }

    private static void add(double[] sum, double a, double[] x, double b, double[] y) {
        for (int r = 0; r < sum.length; r++) {
            sum[r] = sum[r] + a * x[r] + b * y[r];
        }
    }
}
