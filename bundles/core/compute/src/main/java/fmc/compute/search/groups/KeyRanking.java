package fmc.compute.search.groups;

import fmc.api.data.Block;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;

/** One block's search over groups of codes. It ranks by keys, which are float32 scores with a code's place in their low bits, and hands the rows that the keys leave in doubt to {@link Winners}. */
public abstract class KeyRanking {
    /** Widens or narrows a bound by more than float32 rounds it. */
    static final float UP = 1 + 0x1p-20f;

    static final float DOWN = 1 - 0x1p-20f;

    final Groups groups;
    final Arithmetic arithmetic;
    final Winners found;
    final Block block;
    final boolean both;
    final int[] winners;
    final int[] runnersUp;
    final int rows;
    final int mask;

    private final float coarseness;
    private final float rounding;

    KeyRanking(Groups groups, Arithmetic arithmetic, Winners found) {
        this.groups = groups;
        this.arithmetic = arithmetic;
        this.found = found;
        block = found.block;
        both = found.both;
        winners = found.first;
        runnersUp = found.second;
        rows = block.rows();
        mask = groups.mask;
        coarseness = 1 + 0x1p-23f * -mask;
        rounding = (float) (2.1 * groups.points.frame.rounding);
    }

    /** The least that the cost behind a key can be. */
    final float atLeast(int key) {
        return Float.intBitsToFloat(Math.max(0, key & mask));
    }

    /** The most that it can be. It is NaN for a row that float32 cannot rank, and then no comparison holds. */
    final float atMost(int key, float[] slacks, float offset) {
        return (atLeast(key) * coarseness + slacks[key & ~mask] + rounding * offset) * UP;
    }
}
