package fmc.spark;

import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
import java.util.TreeMap;

/** A hash of all that a partition has read, in order. It shows if a file changes during a run. */
final class PartitionHash {
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private long hash;

    /** Adds some rows to the hash, and returns them. */
    Block add(Block run) {
        long sum = hash;
        SparseMatrix sparse = run.sparse();
        for (int r = 0; sparse != null && r < sparse.rows(); r++) {
            for (int i = sparse.start(r); i < sparse.end(r); i++) {
                sum = mix(sum, sparse.column(i));
            }
            sum = mix(sum, -1);
        }
        float[] floats = sparse != null ? sparse.floats() : run.floats();
        if (floats != null) {
            for (float value : floats) {
                sum = mix(sum, Float.floatToIntBits(value));
            }
        }
        for (double[] values : new double[][] {sparse != null ? sparse.doubles() : run.doubles(), run.weights()}) {
            for (int i = 0; values != null && i < values.length; i++) {
                sum = mix(sum, Double.doubleToLongBits(values[i]));
            }
        }
        for (String[] column : new TreeMap<>(run.texts()).values()) {
            for (String text : column) {
                sum = mix(sum, String.valueOf(text).hashCode());
            }
        }
        hash = sum;
        return run;
    }

    /** Without the rotation, any two changes of sign would cancel. */
    private static long mix(long sum, long bits) {
        return Long.rotateLeft((sum + bits) * ODD, 29);
    }

    int value() {
        return Long.hashCode(hash);
    }
}
