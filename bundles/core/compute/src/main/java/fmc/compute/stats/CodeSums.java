package fmc.compute.stats;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Each code's weight n_k and sum S_k, and the total of the rows' costs, all in float64. Only the numbers are serialised,
 * so a copy can be read and merged, but takes no more rows.
 */
public final class CodeSums implements Serializable {
    private static final long serialVersionUID = 1;

    private static final double[] ONES = new double[Block.ROWS];
    private static final int[] IN_ORDER = new int[Block.ROWS];

    static {
        for (int r = 0; r < Block.ROWS; r++) {
            ONES[r] = 1;
            IN_ORDER[r] = r;
        }
    }

    private final transient BiasedCodebook targets;
    private final transient Arithmetic arithmetic;
    private final int width;
    private final SumsByCode byCode;
    private final double[] whole;
    private double @Nullable [] partial;

    /** The sums of rows that are shared among all codes, a row per column until they are read. */
    private double @Nullable [] shared;

    private double error;

    public CodeSums(BiasedCodebook targets, Arithmetic arithmetic) {
        this(targets, arithmetic, new SumsByCode(targets.size(), targets.width()), new double[targets.size()], 0);
    }

    /** Sums that were made elsewhere. */
    public CodeSums(BiasedCodebook targets, Arithmetic arithmetic, RunningSums.Totals totals, double error) {
        this(targets, arithmetic, new SumsByCode(totals.sums()), totals.masses(), error);
    }

    private CodeSums(BiasedCodebook targets, Arithmetic arithmetic, SumsByCode byCode, double[] whole, double error) {
        this.targets = targets;
        this.arithmetic = arithmetic;
        width = targets.width();
        this.byCode = byCode;
        this.whole = whole;
        this.error = error;
    }

    /** Gives each row to its code, if it has one. */
    public void add(Block block, int[] codes) {
        SparseMatrix sparse = block.sparse();
        if (sparse == null) {
            addDense(block, codes);
            return;
        }
        double[] costs = new double[codes.length];
        targets.addCosts(block, codes, costs, arithmetic);
        for (int r = 0; r < codes.length; r++) {
            if (codes[r] >= 0) {
                whole[codes[r]] += block.weight(r);
                error += block.weight(r) * costs[r];
            }
        }
        byCode.add(sparse, codes, block.weights());
    }

    /** Returns each column's part of the errors of the rows with no gaps. */
    double[] addDense(Block block, int[] codes) {
        double[] sums = byCode.values();
        double[] weights = Objects.requireNonNullElse(block.weights(), ONES);
        int[] list = IN_ORDER;
        int count = codes.length;
        if (WeightsAndGaps.of(block).gaps() || !allCoded(codes)) {
            list = new int[count];
            count = addGappedAndListRest(block, codes, list);
        }
        double[] errors = new double[width];
        int step = rowsInCache(width);
        for (int from = 0; from < count; from += step) {
            arithmetic.gather(
                    block,
                    list,
                    from,
                    Math.min(count, from + step),
                    codes,
                    weights,
                    targets.means().values(),
                    sums,
                    errors);
        }
        double sum = addWeights(list, count, codes, weights);
        for (double part : errors) {
            sum += part;
        }
        error += sum;
        return errors;
    }

    /** So many rows stay in the nearest cache while their columns are gone through. */
    static int rowsInCache(int width) {
        return Math.max(8, 4096 / Math.max(1, width));
    }

    /** The vector loops do not check their indices. */
    private boolean allCoded(int[] codes) {
        int signs = 0;
        for (int code : codes) {
            signs |= code | (whole.length - 1 - code);
        }
        return signs >= 0;
    }

    private double addWeights(int[] list, int count, int[] codes, double[] weights) {
        double biases = 0;
        for (int i = 0; i < count; i++) {
            int r = list[i];
            whole[codes[r]] += weights[r];
            biases += weights[r] * targets.bias(codes[r]);
        }
        return biases;
    }

    private int addGappedAndListRest(Block block, int[] codes, int[] list) {
        float[] lengths = WeightsAndGaps.lengths(block);
        double[] row = new double[width];
        int count = 0;
        for (int r = 0; r < codes.length; r++) {
            if (codes[r] >= 0 && Float.isNaN(lengths[r])) {
                add(block.row(r, row), codes[r], block.weight(r));
            } else if (codes[r] >= 0) {
                list[count++] = r;
                Objects.checkIndex(codes[r], whole.length);
            }
        }
        return count;
    }

    /** Gives one code some weight of a row. */
    public void add(double[] row, int code, double weight) {
        double[] sums = byCode.values();
        error += weight * targets.cost(row, code);
        if (BiasedCodebook.observed(row) == width) {
            whole[code] += weight;
            arithmetic.addScaled(weight, row, 0, sums, code * width, width);
            return;
        }
        double[] weights = ownPartial();
        for (int c = 0; c < width; c++) {
            if (!Double.isNaN(row[c])) {
                sums[code * width + c] += weight * row[c];
                weights[code * width + c] += weight;
            }
        }
    }

    /** Shares a row among all codes. */
    public void add(double[] row, double[] shares, double weight) {
        if (BiasedCodebook.observed(row) < width) {
            for (int k = 0; k < shares.length; k++) {
                add(row, k, weight * shares[k]);
            }
            return;
        }
        double[] costs = new double[shares.length];
        targets.costs(row, costs, arithmetic);
        double expected = 0;
        for (int k = 0; k < costs.length; k++) {
            expected += shares[k] * costs[k];
        }
        error += weight * expected;
        arithmetic.addScaled(weight, shares, 0, whole, 0, whole.length);
        if (shared == null) {
            shared = new double[whole.length * width];
        }
        for (int c = 0; c < width; c++) {
            arithmetic.addScaled(weight * row[c], shares, 0, shared, c * whole.length, whole.length);
        }
    }

    public void merge(CodeSums later) {
        error += later.error;
        withShared().merge(later.withShared());
        addTo(whole, later.whole);
        if (later.partial != null) {
            addTo(ownPartial(), later.partial);
        }
    }

    /** The compiler vectorises this by itself. */
    static void addTo(double[] total, double[] part) {
        for (int i = 0; i < total.length; i++) {
            total[i] += part[i];
        }
    }

    private double[] ownPartial() {
        if (partial == null) {
            partial = new double[whole.length * width];
        }
        return partial;
    }

    public Matrix sums() {
        return withShared().matrix();
    }

    private SumsByCode withShared() {
        if (shared != null) {
            addTo(
                    byCode.values(),
                    new Matrix(width, whole.length, shared).transpose().values());
            shared = null;
        }
        return byCode;
    }

    /** The weight of the rows with no gaps. */
    public double[] whole() {
        return whole;
    }

    /** The weight of the rows with gaps, in each column that they have; null if there were none. */
    public @Nullable Matrix partial() {
        return partial == null ? null : new Matrix(whole.length, width, partial);
    }

    public double error() {
        return error;
    }
}
