package fmc.formats.sheet;

import fmc.api.data.Block;
import java.util.Objects;

/** Finds what no block may hold. */
public final class Infinities {
    private Infinities() {}

    /** The index of the first infinite value, row by row, or -1. */
    public static int first(Block block) {
        float[] floats = block.floats();
        if (floats != null) {
            for (int i = 0; i < floats.length; i++) {
                if (Math.abs(floats[i]) == Float.POSITIVE_INFINITY) {
                    return i;
                }
            }
            return -1;
        }
        double[] doubles = Objects.requireNonNull(block.doubles());
        for (int i = 0; i < doubles.length; i++) {
            if (Math.abs(doubles[i]) == Double.POSITIVE_INFINITY) {
                return i;
            }
        }
        return -1;
    }
}
