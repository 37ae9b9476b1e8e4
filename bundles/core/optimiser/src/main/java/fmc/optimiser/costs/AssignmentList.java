package fmc.optimiser.costs;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.contracts.memory.MemoryBudget;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Lists each row's codes with their weights p(x) P(k|x), in the order of the rows. It serves work that needs the rows
 * themselves, such as medians and sampling, and so grows with the data.
 */
public final class AssignmentList {
    /**
     * A list of this length does not grow. An entry takes 20 bytes, and several times that as it is copied and indexed.
     */
    public static final int MOST =
            (int) Math.min(1 << 27, MemoryBudget.current().assignmentListBytes() / 120);

    private final int codes;
    private long[] rows = new long[64];
    private int[] keys = new int[64];
    private double[] weights = new double[64];
    private int size;
    private final Supplier<int[][]> byCode = new Lazy<>(this::sort);

    public AssignmentList(int codes) {
        this.codes = codes;
    }

    /** Rows, in order, with a weight each. */
    record Weighted(long[] rows, double[] weights) {}

    public void add(long row, int code, double weight) {
        if (weight == 0) {
            return;
        }
        if (size == rows.length) {
            if (size >= MOST) {
                throw new InputException(String.format(
                        Locale.ROOT,
                        "this job lists every row's codes in memory, which has room for %,d; use fewer rows or a winner-take-all encoder%s",
                        size,
                        size < 1 << 27 ? ", or raise -Xmx in JAVA_OPTS" : ""));
            }
            rows = Arrays.copyOf(rows, 2 * size);
            keys = Arrays.copyOf(keys, 2 * size);
            weights = Arrays.copyOf(weights, 2 * size);
        }
        rows[size] = row;
        keys[size] = code;
        weights[size++] = weight;
    }

    public void addAll(AssignmentList later) {
        for (int i = 0; i < later.size; i++) {
            add(later.rows[i], later.keys[i], later.weights[i]);
        }
    }

    /** Each code's weight. */
    double[] masses() {
        double[] masses = new double[codes];
        for (int i = 0; i < size; i++) {
            masses[keys[i]] += weights[i];
        }
        return masses;
    }

    /** The whole law, a row per code and a column per row of data, summing to 1. */
    Matrix joint(int count) {
        double total = Arrays.stream(weights, 0, size).sum();
        Matrix joint = new Matrix(codes, count);
        for (int i = 0; i < size; i++) {
            joint.values()[keys[i] * count + (int) rows[i]] += weights[i] / total;
        }
        return joint;
    }

    /** Each row's Σ_k weight · factor_k, for the rows that it leaves any. */
    Weighted weighted(double[] factors) {
        int[] chosen =
                IntStream.range(0, codes).filter(k -> factors[k] > 0).limit(2).toArray();
        int[] only = chosen.length == 1 ? of(chosen[0]) : null;
        int count = only != null ? only.length : size;
        long[] found = new long[count];
        double[] shares = new double[count];
        int kept = 0;
        for (int n = 0; n < count; n++) {
            int i = only != null ? only[n] : n;
            if (factors[keys[i]] > 0) {
                kept += kept > 0 && found[kept - 1] == rows[i] ? 0 : 1;
                found[kept - 1] = rows[i];
                shares[kept - 1] += weights[i] * factors[keys[i]];
            }
        }
        return new Weighted(Arrays.copyOf(found, kept), Arrays.copyOf(shares, kept));
    }

    int size() {
        return size;
    }

    long row(int entry) {
        return rows[entry];
    }

    int code(int entry) {
        return keys[entry];
    }

    double weight(int entry) {
        return weights[entry];
    }

    /** One code's entries. Nothing is added after this is first called. */
    int[] of(int code) {
        return byCode.get()[code];
    }

    /** Where each row's entries begin, and where the last ones end. */
    int[] starts(int count) {
        int[] starts = new int[count + 1];
        for (int i = 0; i < size; i++) {
            starts[(int) rows[i] + 1]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        return starts;
    }

    /** One row's entries. */
    int[] ofRow(long row) {
        int from = Arrays.binarySearch(rows, 0, size, row);
        int to = from;
        while (from > 0 && rows[from - 1] == row) {
            from--;
        }
        while (to < size && rows[to] == row) {
            to++;
        }
        return IntStream.range(from, to).toArray();
    }

    private int[][] sort() {
        int[] counts = new int[codes];
        for (int i = 0; i < size; i++) {
            counts[keys[i]]++;
        }
        int[][] sorted = new int[codes][];
        Arrays.setAll(sorted, k -> new int[counts[k]]);
        for (int i = size - 1; i >= 0; i--) {
            sorted[keys[i]][--counts[keys[i]]] = i;
        }
        return sorted;
    }
}
