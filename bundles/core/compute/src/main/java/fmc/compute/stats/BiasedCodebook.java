package fmc.compute.stats;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a row is compared with: code k costs it ‖x − m_k‖² + v_k, over the columns that the row has. */
public final class BiasedCodebook {
    private final Matrix means;
    private final @Nullable Matrix variances;
    private final double[] biases;
    private volatile double @Nullable [] byColumn;
    private volatile double @Nullable [] variancesByColumn;
    private @Nullable SparseDistances sparse;

    /** Plain vectors, with no bias. */
    public BiasedCodebook(Matrix means) {
        this(means, null);
    }

    /** The variances are each column's part of v_k. */
    public BiasedCodebook(Matrix means, @Nullable Matrix variances) {
        this.means = means;
        this.variances = variances;
        biases = new double[means.rows()];
        for (int k = 0; variances != null && k < biases.length; k++) {
            biases[k] = sum(variances.values(), k * means.columns(), means.columns());
        }
    }

    private static double sum(double[] values, int from, int length) {
        double sum = 0;
        for (int i = from; i < from + length; i++) {
            sum += values[i];
        }
        return sum;
    }

    /** The same codes over all the parts' columns, side by side. */
    public static BiasedCodebook beside(List<BiasedCodebook> parts) {
        int width = parts.stream().mapToInt(BiasedCodebook::width).sum();
        Matrix means = new Matrix(parts.get(0).size(), width);
        Matrix variances = new Matrix(means.rows(), width);
        int at = 0;
        for (BiasedCodebook part : parts) {
            double[] spreads = part.variances().values();
            for (int k = 0; k < means.rows(); k++) {
                System.arraycopy(part.means.values(), k * part.width(), means.values(), k * width + at, part.width());
                System.arraycopy(spreads, k * part.width(), variances.values(), k * width + at, part.width());
            }
            at += part.width();
        }
        return new BiasedCodebook(means, variances);
    }

    /** Only these codes, in this order. */
    public BiasedCodebook select(int[] codes) {
        return new BiasedCodebook(select(means, codes), variances == null ? null : select(variances, codes));
    }

    private static Matrix select(Matrix all, int[] rows) {
        Matrix chosen = new Matrix(rows.length, all.columns());
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(all.values(), rows[i] * all.columns(), chosen.values(), i * all.columns(), all.columns());
        }
        return chosen;
    }

    /** Whether two codes cost every row the same. */
    public boolean same(int one, int other) {
        return same(means, one, other) && (variances == null || same(variances, one, other));
    }

    private static boolean same(Matrix all, int one, int other) {
        int width = all.columns();
        return Arrays.equals(
                all.values(), one * width, (one + 1) * width, all.values(), other * width, (other + 1) * width);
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

    public Matrix variances() {
        return variances != null ? variances : new Matrix(size(), width());
    }

    public boolean isBiased() {
        return variances != null;
    }

    public double bias(int code) {
        return biases[code];
    }

    /** The same costs for sparse rows. */
    public synchronized SparseDistances sparse() {
        if (sparse == null) {
            sparse = new SparseDistances(this);
        }
        return sparse;
    }

    /** One code's cost. Two sums run at once, so its last bits may differ from those of {@link #costs}. */
    public double cost(double[] row, int code) {
        double sum = distance(row, code);
        return Double.isNaN(sum) ? costWithGaps(row, code) : sum + biases[code];
    }

    private double distance(double[] values, int code) {
        double[] m = means.values();
        int width = width();
        int at = code * width;
        double even = 0;
        double odd = 0;
        for (int c = 0; c < width - 1; c += 2) {
            double first = values[c] - m[at + c];
            double second = values[c + 1] - m[at + c + 1];
            even += first * first;
            odd += second * second;
        }
        double last = width % 2 == 0 ? 0 : values[width - 1] - m[at + width - 1];
        return even + odd + last * last;
    }

    /** Adds each row's cost for its code, if it has one, scaled up by all its columns over those that it has. */
    public void addCosts(Block block, int[] codes, double[] totals, Arithmetic arithmetic) {
        SparseMatrix entries = block.sparse();
        if (entries != null) {
            SparseDistances distances = sparse();
            Arrays.setAll(totals, r -> totals[r] + (codes[r] < 0 ? 0 : distances.cost(entries, r, codes[r])));
            return;
        }
        double[] row = new double[block.width()];
        double[] parts = new double[Arithmetic.PARTS];
        boolean gaps = WeightsAndGaps.of(block).gaps();
        for (int r = 0; r < codes.length; r++) {
            if (codes[r] >= 0 && !gaps && row.length >= Arithmetic.LONG_ROW) {
                totals[r] += biases[codes[r]] + arithmetic.squaredDistance(block, r, means.values(), codes[r], parts);
            } else if (codes[r] >= 0) {
                double cost = cost(block.row(r, row), codes[r]);
                totals[r] += gaps ? cost * row.length / observed(row) : cost;
            }
        }
    }

    /** The same for a row with no gaps, to the bit as in {@link #costs}. */
    public double orderedCost(double[] row, int code) {
        double sum = 0;
        for (int c = 0; c < row.length; c++) {
            double offset = row[c] - means.get(code, c);
            sum += offset * offset;
        }
        return sum + biases[code];
    }

    /** The same for the first codes of a list, two at a time, so that neither sum waits for the other. */
    public void orderedCosts(double[] row, int[] codes, int count, double[] costs) {
        double[] m = means.values();
        for (int i = 0; i < count; i += 2) {
            int next = Math.min(i + 1, count - 1);
            int one = codes[i] * row.length;
            int other = codes[next] * row.length;
            double first = 0;
            double second = 0;
            for (int c = 0; c < row.length; c++) {
                double offset = row[c] - m[one + c];
                double otherOffset = row[c] - m[other + c];
                first += offset * offset;
                second += otherOffset * otherOffset;
            }
            costs[i] = first + biases[codes[i]];
            costs[next] = second + biases[codes[next]];
        }
    }

    private double costWithGaps(double[] row, int code) {
        double sum = 0;
        for (int c = 0; c < row.length; c++) {
            double offset = row[c] - means.get(code, c);
            sum += Double.isNaN(row[c]) ? 0 : offset * offset + (variances == null ? 0 : variances.get(code, c));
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
        if (variances == null) {
            return;
        }
        if (observed(row) == row.length) {
            arithmetic.addScaled(1, biases, 0, costs, 0, costs.length);
            return;
        }
        double[] spreads = variancesByColumn;
        if (spreads == null) {
            spreads = variances.transpose().values();
            variancesByColumn = spreads;
        }
        // The bias is summed first, as it is for a whole row, so that a large one rounds the distance only once.
        double[] own = new double[costs.length];
        for (int c = 0; c < row.length; c++) {
            if (!Double.isNaN(row[c])) {
                arithmetic.addScaled(1, spreads, c * costs.length, own, 0, costs.length);
            }
        }
        arithmetic.addScaled(1, own, 0, costs, 0, costs.length);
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
