package fmc.compute.linalg;

import fmc.api.Matrix;
import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Simd;

/** Products of dense matrices. */
public final class MatrixProducts {
    private MatrixProducts() {}

    public static Matrix of(Matrix left, Matrix right) {
        Matrix out = new Matrix(left.rows(), right.columns());
        add(left, right, out);
        return out;
    }

    /** out += left · right. */
    public static void add(Matrix left, Matrix right, Matrix out) {
        if (left.columns() != right.rows() || out.rows() != left.rows() || out.columns() != right.columns()) {
            throw new IllegalArgumentException("a " + left + " times a " + right + " into a " + out);
        }
        Simd.forWork((double) left.rows() * right.values().length)
                .multiplyAdd(left.values(), left.columns(), 1, right, out);
    }

    /** One sparse row times a matrix. */
    public static double[] of(SparseMatrix rows, int row, Matrix matrix) {
        double[] product = new double[matrix.columns()];
        double[] values = matrix.values();
        for (int i = rows.start(row); i < rows.end(row); i++) {
            double value = rows.value(i);
            for (int a = 0, at = rows.column(i) * product.length; a < product.length; a++) {
                product[a] += value * values[at + a];
            }
        }
        return product;
    }
}
