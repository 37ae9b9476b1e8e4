package fmc.compute;

import fmc.api.Matrix;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a row is compared with: code k costs it ‖x − m_k‖² + v_k, over the columns that the row has. */
public final class Targets {
    private final Matrix means;
    private final Matrix variances;
    private final double[] biases;
    private volatile double @Nullable [] byColumn;
    private volatile double @Nullable [] variancesByColumn;

    /** Plain vectors, with no bias. */
    public Targets(Matrix means) {
        this(means, new Matrix(means.rows(), means.columns()));
    }

    /** The variances are each column's part of v_k. */
    public Targets(Matrix means, Matrix variances) {
        this.means = means;
        this.variances = variances;
        biases = new double[means.rows()];
        for (int k = 0; k < biases.length; k++) {
            for (int c = 0; c < means.columns(); c++) {
                biases[k] += variances.get(k, c);
            }
        }
    }

    /** The same codes over all the parts' columns, side by side. */
    public static Targets beside(List<Targets> parts) {
        int width = parts.stream().mapToInt(Targets::width).sum();
        Matrix means = new Matrix(parts.get(0).size(), width);
        Matrix variances = new Matrix(means.rows(), width);
        int at = 0;
        for (Targets part : parts) {
            for (int k = 0; k < means.rows(); k++) {
                System.arraycopy(part.means.values(), k * part.width(), means.values(), k * width + at, part.width());
                System.arraycopy(
                        part.variances.values(), k * part.width(), variances.values(), k * width + at, part.width());
            }
            at += part.width();
        }
        return new Targets(means, variances);
    }

    /** Only these codes, in this order. */
    Targets select(int[] codes) {
        Matrix ownMeans = new Matrix(codes.length, width());
        Matrix ownVariances = new Matrix(codes.length, width());
        for (int i = 0; i < codes.length; i++) {
            ownMeans.setRow(i, means.row(codes[i]));
            ownVariances.setRow(i, variances.row(codes[i]));
        }
        return new Targets(ownMeans, ownVariances);
    }

    public int size() {
        return means.rows();
    }

    public int width() {
        return means.columns();
    }

    public Matrix means() {
        return means;
    }

    Matrix variances() {
        return variances;
    }

    public double bias(int code) {
        return biases[code];
    }

    /** One code's cost, the same to the bit as in {@link #costs}. */
    public double cost(double[] row, int code) {
        double[] m = means.values();
        int at = code * row.length;
        double sum = 0;
        for (int c = 0; c < row.length; c++) {
            double offset = row[c] - m[at + c];
            sum += offset * offset;
        }
        return Double.isNaN(sum) ? costWithGaps(row, code) : sum + biases[code];
    }

    private double costWithGaps(double[] row, int code) {
        double sum = 0;
        for (int c = 0; c < row.length; c++) {
            double offset = row[c] - means.get(code, c);
            sum += Double.isNaN(row[c]) ? 0 : offset * offset;
        }
        for (int c = 0; c < row.length; c++) {
            sum += Double.isNaN(row[c]) ? 0 : variances.get(code, c);
        }
        return sum;
    }

    /** Every code's cost, in float64. */
    public void costs(double[] row, double[] costs, Arithmetic arithmetic) {
        if (row.length != width() || costs.length != size()) {
            throw new IllegalArgumentException("the arrays do not fit a " + means);
        }
        double[] turned = byColumn;
        if (turned == null) {
            turned = means.transpose().values();
            byColumn = turned;
        }
        arithmetic.distances(row, turned, costs);
        if (observed(row) == row.length) {
            arithmetic.addScaled(1, biases, 0, costs, 0, costs.length);
            return;
        }
        double[] spreads = variancesByColumn;
        if (spreads == null) {
            spreads = variances.transpose().values();
            variancesByColumn = spreads;
        }
        for (int c = 0; c < row.length; c++) {
            if (!Double.isNaN(row[c])) {
                arithmetic.addScaled(1, spreads, c * costs.length, costs, 0, costs.length);
            }
        }
    }

    /** How many of a row's values are not missing. */
    public static int observed(double[] row) {
        int count = 0;
        for (double value : row) {
            count += Double.isNaN(value) ? 0 : 1;
        }
        return count;
    }
}
