package fmc.model.medians;

import java.io.Serializable;
import java.util.Arrays;

/** A list of weighted values for each of some cells. Past a limit on their number, it is full and takes no more. */
final class CollectedValues implements Serializable {
    private static final long serialVersionUID = 1;
    private static final double[] NONE = {};

    /** For each cell, a value, its weight, the next value, and so on. */
    private final double[][] pairs;

    private final int[] ends;
    private long count;
    private boolean full;

    CollectedValues(int cells) {
        pairs = new double[cells][];
        ends = new int[cells];
        Arrays.fill(pairs, NONE);
    }

    boolean isFull() {
        return full;
    }

    int size(int cell) {
        return ends[cell] / 2;
    }

    double value(int cell, int index) {
        return pairs[cell][2 * index];
    }

    double weight(int cell, int index) {
        return pairs[cell][2 * index + 1];
    }

    void add(int cell, double value, double weight, long limit) {
        if (admits(1, limit)) {
            int at = extend(cell, 2);
            pairs[cell][at] = value;
            pairs[cell][at + 1] = weight;
        }
    }

    void addAll(CollectedValues later, long limit) {
        full |= later.full;
        if (admits(later.count, limit)) {
            for (int cell = 0; cell < ends.length; cell++) {
                int at = extend(cell, later.ends[cell]);
                System.arraycopy(later.pairs[cell], 0, pairs[cell], at, later.ends[cell]);
            }
        }
    }

    private boolean admits(long more, long limit) {
        count += more;
        full |= count > limit;
        return !full;
    }

    /** Lengthens a cell's list, and gives its former end. */
    private int extend(int cell, int more) {
        int end = ends[cell];
        ends[cell] += more;
        if (ends[cell] > pairs[cell].length) {
            pairs[cell] = Arrays.copyOf(pairs[cell], Math.max(ends[cell], 2 * end));
        }
        return end;
    }
}
