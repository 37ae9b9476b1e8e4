package fmc.compute.linalg;

import fmc.api.Matrix;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;

/** Products of dense matrices. */
public final class MatrixProducts {
    private static final int PANEL = 32;

    private MatrixProducts() {}

    public static Matrix of(Matrix left, Matrix right) {
        Matrix out = new Matrix(left.rows(), right.columns());
        add(left, right, out);
        return out;
    }

    /** The same to the bit on some threads. Each takes a few columns of the right matrix, which stay in its cache. */
    public static Matrix of(Matrix left, Matrix right, Runner runner) {
        Matrix out = new Matrix(left.rows(), right.columns());
        // Such products come in tens.
        Arithmetic arithmetic = Simd.forWork(10.0 * left.rows() * right.values().length);
        if (left.columns() != right.rows()) {
            throw new IllegalArgumentException("a " + left + " times a " + right);
        }
        runner.map((right.columns() + PANEL - 1) / PANEL, p -> {
            Matrix panel = new Matrix(right.rows(), PANEL);
            Matrix part = new Matrix(left.rows(), PANEL);
            int count = Math.min(PANEL, right.columns() - p * PANEL);
            copyColumns(right, p * PANEL, panel, 0, count);
            arithmetic.multiplyAdd(left.values(), left.columns(), 1, panel, part);
            copyColumns(part, 0, out, p * PANEL, count);
            return true;
        });
        return out;
    }

    /** Copies so many columns, from one place in each row of a matrix to another place in another matrix. */
    public static void copyColumns(Matrix from, int first, Matrix to, int at, int count) {
        for (int r = 0; r < from.rows(); r++) {
            System.arraycopy(from.values(), r * from.columns() + first, to.values(), r * to.columns() + at, count);
        }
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
