package fmc.formats.sheet;

import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Objects;
import java.util.stream.IntStream;

/** Finds what no block may hold. */
public final class Infinities {
    private Infinities() {}

    /** The index of the first infinite value, counting row by row, or -1. */
    public static long first(Block block) {
        // Training needs the rows' lengths anyway, and only a row of finite values has a finite one.
        int found = Double.isInfinite(WeightsAndGaps.of(block).longest()) ? firstStored(block) : -1;
        SparseMatrix sparse = block.sparse();
        if (found < 0 || sparse == null) {
            return found;
        }
        long row = IntStream.range(0, sparse.rows())
                .filter(r -> sparse.end(r) <= found)
                .count();
        return row * block.width() + sparse.column(found);
    }

    private static int firstStored(Block block) {
        SparseMatrix sparse = block.sparse();
        float[] floats = sparse != null ? sparse.floats() : block.floats();
        if (floats != null) {
            for (int i = 0; i < floats.length; i++) {
                if (Math.abs(floats[i]) == Float.POSITIVE_INFINITY) {
                    return i;
                }
            }
            return -1;
        }
        double[] doubles = Objects.requireNonNull(sparse != null ? sparse.doubles() : block.doubles());
        for (int i = 0; i < doubles.length; i++) {
            if (Math.abs(doubles[i]) == Double.POSITIVE_INFINITY) {
                return i;
            }
        }
        return -1;
    }
}
