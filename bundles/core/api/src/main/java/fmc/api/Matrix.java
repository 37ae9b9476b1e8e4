package fmc.api;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers in rows, row-major. The array is shared, not copied: only the code that made a matrix may change it. */
public record Matrix(int rows, int columns, double[] values) {
    public Matrix {
        if (rows < 0 || columns < 0 || values.length != (long) rows * columns) {
            throw new IllegalArgumentException(values.length + " values do not fill " + rows + " x " + columns);
        }
    }

    /** All zeros. */
    public Matrix(int rows, int columns) {
        this(rows, columns, new double[Math.multiplyExact(rows, columns)]);
    }

    /** A copy of rows of equal length. */
    public static Matrix of(double[]... rows) {
        Matrix matrix = new Matrix(rows.length, rows.length == 0 ? 0 : rows[0].length);
        for (int r = 0; r < rows.length; r++) {
            matrix.setRow(r, rows[r]);
        }
        return matrix;
    }

    /** A copy of so many rows of equal length, each made from its index. */
    public static Matrix byRow(int rows, IntFunction<double[]> row) {
        double[][] all = new double[rows][];
        Arrays.setAll(all, row);
        return of(all);
    }

    public double get(int row, int column) {
        return values[row * columns + column];
    }

    public void set(int row, int column, double value) {
        values[row * columns + column] = value;
    }

    /** A copy of one row. */
    public double[] row(int row) {
        return Arrays.copyOfRange(values, row * columns, (row + 1) * columns);
    }

    /** A copy of every row. */
    public double[][] toRows() {
        double[][] all = new double[rows][];
        Arrays.setAll(all, this::row);
        return all;
    }

    public void setRow(int row, double[] from) {
        if (from.length != columns) {
            throw new IllegalArgumentException("a row of " + from.length + " values in a matrix " + columns + " wide");
        }
        System.arraycopy(from, 0, values, row * columns, columns);
    }

    public Matrix copy() {
        return new Matrix(rows, columns, values.clone());
    }

    public Matrix transpose() {
        Matrix turned = new Matrix(columns, rows);
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < columns; c++) {
                turned.values[c * rows + r] = values[r * columns + c];
            }
        }
        return turned;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matrix that
                && rows == that.rows
                && columns == that.columns
                && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return 31 * rows + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return rows + " x " + columns + " matrix";
    }
}
