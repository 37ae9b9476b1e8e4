package fmc.compute.simd;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The vector loops of the search, each with a few tiny calls that get it compiled. Until then a loop is a hundred times slower, so one
 * call on real rows would cost more than compiling does. {@code launch/jvm.options} has the JVM compile it within these calls.
 */
public enum Loop {
    SCORE,
    /** Single inner products, and the sums of rows that go with them. */
    DOTS,
    /** Picking out the low scores. */
    PICK,
    INTEGER_SCORE,
    /** All that keeps a bound for each row and code. */
    KEPT_BOUNDS,
    SPARSE_SCORE,
    LEAST,
    DISCS,
    TILE;

    private static final int CALLS = 12;
    private static final int RUN = Arithmetic.RUN;

    /** Compiled code belongs to the process, so once is enough. */
    private static final Set<Loop> READY = ConcurrentHashMap.newKeySet();

    /** Makes some loops ready, or waits for the thread that is doing so. The plain loops need nothing. */
    public static void prepare(Arithmetic arithmetic, Loop... loops) {
        for (Loop loop : loops) {
            if (arithmetic.lanes() > 1) {
                loop.prepare(arithmetic);
            }
        }
    }

    public boolean isReady() {
        return READY.contains(this);
    }

    private synchronized void prepare(Arithmetic arithmetic) {
        if (READY.add(this)) {
            Calls calls = new Calls(arithmetic);
            for (int call = 0; call < CALLS; call++) {
                // The first call is interpreted, and so leaves no profile.
                calls.make(this, call == 1);
            }
        }
    }

    /** Every loop must go round, and every branch be taken, or it is compiled as if it never did. */
    private static final class Calls {
        private final Arithmetic loops;
        private final int lanes;
        private final float[] in = new float[8192];
        private final float[] out = new float[in.length];
        private final int[] zeros = new int[256];
        private final int[] words = new int[2048];
        private final int[] places = new int[4096];
        private final short[] shorts = new short[2048];
        private final double[] doubles = new double[256];

        Calls(Arithmetic loops) {
            this.loops = loops;
            lanes = loops.lanes();
        }

        /** {@code longer} is for the loops that only long arrays go round. */
        void make(Loop loop, boolean longer) {
            switch (loop) {
                case SCORE ->
                    loops.score(in, longer ? Arithmetic.SEGMENT + 2 : 3, zeros, 0, in, 0, 2 * RUN, out, 0, 2 * RUN);
                case DOTS -> {
                    loops.addScaled(1, in, 0, out, 0, 8 * lanes);
                    loops.dots(in, in, 4 * lanes, zeros, zeros, 2 * Arithmetic.BATCH, out);
                }
                case PICK -> pick(longer);
                case INTEGER_SCORE -> integerScore();
                case KEPT_BOUNDS -> keptBounds(longer);
                case SPARSE_SCORE -> {
                    loops.addScaled(1, in, 0, out, 0, 8 * lanes);
                    loops.sparseScore(in, zeros, 0, 3, in, new float[18 * lanes]);
                    loops.sparseScore(in, zeros, 0, 0, in, new float[8 * lanes]);
                    loops.sparseScore(in, zeros, 0, 0, in, new float[lanes]);
                }
                case LEAST -> loops.least(in, in, 2, 2 * RUN, -2 * RUN, places);
                case DISCS -> {
                    loops.bound(in, in, 0, 3, new RankingLoops.DiscSizes(RUN, in, 0), out, places);
                    loops.within(in, zeros, 0, 2, in, new float[2 * RUN], words);
                }
                case TILE -> loops.rankTile(in, 0, RUN, 3, in, 2 * Arithmetic.BATCH, places);
            }
        }

        private void pick(boolean longer) {
            loops.nearLeast(in, 2, 0, 3 * lanes, 1, places, doubles);
            Arrays.fill(out, 0, 34 * lanes, 1);
            for (int v = 0; v < (longer ? 6 : 1); v++) {
                out[v * lanes] = -1;
            }
            out[3] = -1;
            loops.below(out, 0, (longer ? 34 : 6) * lanes, 0, words, places);
        }

        private void integerScore() {
            float[] row = new float[12 * lanes];
            loops.squares(in, 0, row, 0, 6 * lanes - 1);
            loops.quantise(in, 0, row, 1, places, 0);
            loops.integerScore(zeros, 0, 3, 0, 3, shorts, 0, 2 * RUN, shorts, 2 * RUN);
            loops.addIntegerScores(shorts, 0, 1, 1, new float[6 * lanes], in, 0, out);
        }

        private void keptBounds(boolean longer) {
            loops.halve(in, 0, 11 * lanes - 1, places);
            loops.halvedDots(in, 0, 7 * lanes - 1, zeros, zeros, 2 * Arithmetic.BATCH, out);
            loops.storeBounds(in, 0, 1, 1, 0, places, 0, 2 * lanes);
            int[] bounds = new int[(longer ? 10 : 6) * lanes];
            Arrays.fill(bounds, 1, bounds.length, 0x01010101);
            loops.lowerBounds(bounds, 0, new int[bounds.length], 0, words, places);
        }
    }
}
