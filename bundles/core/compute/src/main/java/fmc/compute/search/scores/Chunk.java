package fmc.compute.search.scores;

import fmc.compute.simd.Arithmetic;
import org.jspecify.annotations.Nullable;

/** A few rows of a block that are searched together, with a lower bound on each one's score for every code. */
final class Chunk {
    /** Whole panels, and few enough that their scores stay in the cache. */
    static final int ROWS = 8 * Arithmetic.PANEL;

    private static final ThreadLocal<Chunk> OWN = ThreadLocal.withInitial(Chunk::new);

    /** Their places in the block. The last is repeated to fill the array. */
    final int[] rows = new int[ROWS];

    int count;

    /** The bounds, a row at every {@link #stride}. */
    float[] scores = {};

    /** A little more than the codes, so that rows do not fall on the same lines of the cache. */
    int stride;

    /** Each row's factor in how far a bound may be below its score; see {@link ScoreBounds}. */
    final float[] spreads = new float[ROWS];

    private short[] sums = {};

    /** This thread's own, made ready for some codes. */
    static Chunk forCodes(CentredCodes codes) {
        Chunk chunk = OWN.get();
        chunk.stride = CodeDrifts.padded(codes.size) + 16;
        if (chunk.scores.length < ROWS * chunk.stride) {
            chunk.scores = new float[ROWS * chunk.stride];
        }
        return chunk;
    }

    /** Takes the next rows of a list that has so many, or of all rows if it is null. */
    void take(int @Nullable [] list, int from, int length) {
        count = Math.min(ROWS, length - from);
        for (int i = 0; i < ROWS; i++) {
            int at = from + Math.min(i, count - 1);
            rows[i] = list == null ? at : list[at];
        }
    }

    /** Room for two shorts beside each score. */
    short[] sums() {
        sums = sums.length >= 2 * scores.length ? sums : new short[2 * scores.length];
        return sums;
    }
}
