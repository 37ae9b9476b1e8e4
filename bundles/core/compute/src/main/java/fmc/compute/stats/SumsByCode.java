package fmc.compute.stats;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.api.data.SparseMatrix;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A weighted sum of rows for each code. A pass makes such sums for every few blocks, and for sparse rows the matrix can be
 * far larger than those blocks. So sparse rows are only listed until the matrix is needed, and merging adds them straight to
 * the earlier sums. The order of the additions depends on the rows alone.
 */
public final class SumsByCode implements Serializable {
    private static final long serialVersionUID = 1;

    private record Listed(SparseMatrix rows, int[] codes, double @Nullable [] weights) implements Serializable {}

    private final int codes;
    private final int width;
    private final List<Listed> listed = new ArrayList<>();
    private long entries;
    private double @Nullable [] sums;

    /** The sums of no rows. */
    public SumsByCode(int codes, int width) {
        this.codes = codes;
        this.width = width;
    }

    /** Sums that were made elsewhere. */
    public SumsByCode(Matrix sums) {
        this(sums.rows(), sums.columns());
        this.sums = sums.values();
    }

    /** A pass that makes such sums, given what adds a block's rows to them. */
    public record Summing(int codes, int width, BiConsumer<SumsByCode, Block> adding) implements Pass<SumsByCode> {
        @Override
        public SumsByCode empty() {
            return new SumsByCode(codes, width);
        }

        @Override
        public void add(SumsByCode sums, Block block) {
            adding.accept(sums, block);
        }

        @Override
        public void merge(SumsByCode earlier, SumsByCode later) {
            earlier.merge(later);
        }
    }

    /** Gives each row to its code, if it has one. With no weights, each counts once. */
    public void add(SparseMatrix rows, int[] rowCodes, double @Nullable [] weights) {
        listed.add(new Listed(rows, rowCodes, weights));
        entries += rows.size() + rows.rows();
        if (sums != null || 2 * entries > (long) codes * width) {
            values();
        }
    }

    /** The sums, a row for each code. The caller may add to them. */
    public double[] values() {
        if (sums == null) {
            sums = new double[codes * width];
        }
        if (entries > 0) {
            addAll(listed, sums);
            listed.clear();
            entries = 0;
        }
        return sums;
    }

    public Matrix matrix() {
        return new Matrix(codes, width, values());
    }

    public void merge(SumsByCode later) {
        double[] total = values();
        if (later.sums != null) {
            CodeSums.addTo(total, later.sums);
        }
        addAll(later.listed, total);
    }

    private void addAll(List<Listed> all, double[] total) {
        for (Listed some : all) {
            for (int r = 0; r < some.codes.length; r++) {
                if (some.codes[r] >= 0) {
                    addRow(some.rows, r, some.weights == null ? 1 : some.weights[r], total, some.codes[r] * width);
                }
            }
        }
    }

    private static void addRow(SparseMatrix rows, int row, double weight, double[] total, int at) {
        for (int i = rows.start(row), end = rows.end(row); i < end; i++) {
            total[at + rows.column(i)] += weight * rows.value(i);
        }
    }
}
