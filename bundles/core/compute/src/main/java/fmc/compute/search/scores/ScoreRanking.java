package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.search.common.Winners;
import fmc.compute.simd.Arithmetic;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One block's search by lower bounds on every code's score: from all columns, or from the rows' places on the
 * {@link CodebookAxes}. The code with the least bound is scored in full, and only codes whose bounds are below that score
 * remain as {@link Candidates}.
 */
public final class ScoreRanking {
    /** Rows are scored this many at a time, against as many codes as stay in the nearest cache. */
    static final int CHUNK = 32;

    private static final int CACHED_FLOATS = 6000;
    private static final int RETRY = 15;
    private static final int[] IN_ORDER =
            IntStream.range(0, Block.ROWS + Arithmetic.BATCH).toArray();
    private static final float[] NO_OFFSETS = new float[Block.ROWS];
    private static final ThreadLocal<float[][]> SCRATCH = ThreadLocal.withInitial(() -> new float[][] {{}});

    final Candidates candidates;

    /** The chunk's bounds, a row at every {@link #stride}. */
    final float[] scores;

    /** A little more than the codes, so that rows do not fall on the same lines of the cache. */
    final int stride;

    private final CentredCodes codes;
    private final CentredCodes.Runs runs;
    private final @Nullable CodebookAxes axes;
    private final Arithmetic arithmetic;
    private final int[] chunk = new int[CHUNK];
    private final int[] words = new int[Arithmetic.RUN];
    private final float[] projected;
    private final float[] shortRows;
    private final int[] guesses = new int[CHUNK];

    /** For how many more rows the guess is scored in full at once, since its bounds alone lately left too many codes. */
    private int doubt;

    /** {@code runs} has the codes on the axes, or with all their columns if there are no axes. */
    public ScoreRanking(
            CentredCodes codes,
            CentredCodes.Runs runs,
            @Nullable CodebookAxes axes,
            Arithmetic arithmetic,
            Candidates candidates) {
        this.codes = codes;
        this.runs = runs;
        this.axes = axes;
        this.arithmetic = arithmetic;
        this.candidates = candidates;
        stride = codes.padded + 16;
        float[][] scratch = SCRATCH.get();
        if (scratch[0].length < CHUNK * stride) {
            scratch[0] = new float[CHUNK * stride];
        }
        scores = scratch[0];
        projected = new float[axes == null ? 0 : CHUNK * axes.count];
        shortRows = new float[axes == null ? 0 : CHUNK * runs.width()];
    }

    /** Searches every row. */
    public Winners all() {
        int rows = candidates.winners.length;
        for (int from = 0; from < rows; from += CHUNK) {
            int count = Math.min(CHUNK, rows - from);
            bound(IN_ORDER, from, count);
            for (int i = 0; i < count; i++) {
                settle(from + i, i);
            }
        }
        return new Winners(candidates.winners, candidates.runnersUp);
    }

    /** Fills {@link #scores} for a chunk of a list of rows. */
    void bound(int[] rows, int from, int count) {
        for (int i = 0; i < CHUNK; i++) {
            chunk[i] = rows[from + Math.min(i, count - 1)];
        }
        if (axes == null) {
            score(candidates.values(), chunk, count, runs.values(), codes.width, codes.padded, scores, stride);
        } else {
            project(count, axes);
            score(shortRows, IN_ORDER, count, runs.values(), runs.width(), codes.padded, scores, stride);
        }
        for (int i = 0; i < count; i++) {
            guesses[i] = arithmetic.nearLeast(scores, i * stride, codes.padded);
        }
    }

    private void project(int count, CodebookAxes axes) {
        int needed = (runs.width() + Arithmetic.RUN - 2) / Arithmetic.RUN * Arithmetic.RUN;
        score(candidates.values(), chunk, count, axes.runs, codes.width, needed, projected, axes.count);
        for (int i = 0; i < count; i++) {
            shorten(i, axes.count);
        }
    }

    private void score(
            float[] rows, int[] list, int count, float[] against, int width, int size, float[] into, int step) {
        int slice = Math.max(Arithmetic.RUN, CACHED_FLOATS / (width + 1) & -Arithmetic.RUN);
        for (int k = 0; k < size; k += slice) {
            for (int i = 0; i < count; i += Arithmetic.BATCH) {
                arithmetic.score(
                        rows, NO_OFFSETS, width, list, i, against, k, Math.min(size, k + slice), into, i * step, step);
            }
        }
    }

    /** A row's place on the axes, and then no less than the length of what they leave of it. Their number is even. */
    private void shorten(int i, int step) {
        int count = runs.width() - 1;
        int from = i * step;
        System.arraycopy(projected, from, shortRows, i * runs.width(), count);
        float even = 0;
        float odd = 0;
        for (int a = from; a < from + count; a += 2) {
            even += projected[a] * projected[a];
            odd += projected[a + 1] * projected[a + 1];
        }
        double rest = candidates.square(chunk[i]) * (1 + 3 * runs.rounding()) - (even + odd);
        shortRows[i * runs.width() + count] = (float) Math.sqrt(rest);
    }

    /** How far above its true score a row's bound may be. */
    double slack(int r) {
        return codes.rowSlack(runs.rounding(), candidates.square(r));
    }

    /** Settles the row that is at a place in the chunk. */
    void settle(int r, int place) {
        double slack = slack(r);
        if (Double.isNaN(slack)) {
            candidates.scan(r);
            return;
        }
        int at = place * stride;
        int guess = guesses[place];
        int count = Integer.MAX_VALUE;
        if (candidates.runnersUp.length > 0) {
            count = candidatesBelow(at, reachOfTwo(r, at, guess) + slack);
        } else if (--doubt < 0) {
            count = candidatesBelow(at, atMost(place, guess) + 2 * slack);
            doubt = count > 4 * Arithmetic.BATCH ? RETRY : 0;
        }
        if (count > 2 * Arithmetic.BATCH && candidates.runnersUp.length == 0) {
            candidates.list[0] = guess;
            candidates.score(r, 1);
            count = candidatesBelow(at, candidates.highs[0] + slack);
        }
        if (count == 1) {
            candidates.winners[r] = guess;
        } else {
            candidates.score(r, count);
            candidates.choose(r, count);
        }
    }

    /** The most that a code's score can be, but for the row's slack: what the axes leave out may as well add as take away. */
    private double atMost(int place, int code) {
        double unseen = axes == null ? 0 : 4.001 * shortRows[(place + 1) * runs.width() - 1] * runs.rests()[code];
        return scores[place * stride + code] + unseen + 2.001 * runs.slacks()[code];
    }

    /** The greater of the scores of the two codes with the least bounds. */
    private double reachOfTwo(int r, int at, int guess) {
        float own = scores[at + guess];
        scores[at + guess] = PackedCodes.EMPTY;
        candidates.list[0] = guess;
        candidates.list[1] = arithmetic.nearLeast(scores, at, codes.padded);
        scores[at + guess] = own;
        candidates.score(r, 2);
        return Math.max(candidates.highs[0], candidates.highs[1]);
    }

    private int candidatesBelow(int at, double limit) {
        return arithmetic.below(scores, at, codes.padded, Math.nextUp((float) limit), words, candidates.list);
    }
}
