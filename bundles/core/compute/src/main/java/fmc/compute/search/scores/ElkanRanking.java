package fmc.compute.search.scores;

import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.search.common.Prefetch;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One block's search by a lower bound on each row's distance from each code, kept from the epoch before; see {@link CodeDrifts}.
 * It suits rows with many effective dimensions, whose codes have begun to settle. A row that its bounds leave with too many codes
 * is scored against all, which renews them.
 *
 * <p>A bound takes a byte. It counts units beyond the row's base, which is a little less than its winner's distance was when it
 * was renewed, and 0 says nothing. It is stored over a unit short, for the steps' excess.
 */
public final class ElkanRanking {
    /** A row is renewed once its bounds leave one code in so many. That takes longer this time, and less for some epochs. */
    private static final int RENEWED_AT = 10;

    /** The units from a row's base to its winner. */
    static final int MARGIN = 12;

    /** Up to this many units, float32 is off by far less than one. */
    private static final int FARTHEST = 1 << 20;

    /** What a block's rows keep. */
    public static final class Kept implements BlockStates.State {
        private @Nullable Object identity;
        private int[] bounds = {};
        private int[] bases = {};
        private int[] winners = {};

        /** The ints that a row's bounds take. */
        public static int length(int codes) {
            return CodeDrifts.padded(codes) / 4;
        }
    }

    /** The rows that were scored against every code. */
    public int renewed;

    private final CodeDrifts drifts;
    private final CentredCodes codes;
    private final HalvedCodes halved;
    private final Arithmetic arithmetic;
    private final Kept kept;
    private final Winners winners;
    private final Float32Rows framed;
    private final ScoreRanking ranking;
    private final Candidates candidates;
    private final int[] steps;
    private final int[] stale;
    private final int[] words = new int[Arithmetic.RUN];
    private final float[] dots;
    private final Prefetch prefetch = new Prefetch();

    /** {@code renewing} scores the rows whose bounds are of no use. Only the best code may be asked for. */
    public ElkanRanking(CodeDrifts drifts, HalvedCodes halved, ScoreBounds renewing, Kept kept, Winners winners) {
        this.drifts = drifts;
        this.halved = halved;
        this.kept = kept;
        this.winners = winners;
        codes = drifts.codes;
        arithmetic = codes.arithmetic;
        framed = Float32Rows.of(winners.block, codes.frame);
        ranking = new ScoreRanking(renewing, winners);
        candidates = ranking.candidates;
        steps = drifts.identity.equals(kept.identity) ? new int[drifts.steps.length] : drifts.steps;
        stale = new int[winners.first.length];
        dots = new float[candidates.list.length];
    }

    /** Searches every row. */
    public void all() {
        Object last = kept.identity;
        boolean known = last != null && (last.equals(drifts.before) || last.equals(drifts.identity));
        // A failure half way leaves nothing to build on.
        kept.identity = null;
        if (kept.bounds.length != stale.length * steps.length) {
            kept.bounds = new int[stale.length * steps.length];
            kept.bases = new int[stale.length];
        }
        Chunk chunk = ranking.chunk;
        for (int from = 0; known && from < stale.length; from += Chunk.ROWS) {
            ranking.take(from);
            settle(chunk);
        }
        renewed = known ? renewed : stale.length;
        for (int from = 0; from < renewed; from += Chunk.ROWS) {
            chunk.take(known ? stale : null, from, renewed);
            renew(chunk);
        }
        kept.winners = winners.first;
        kept.identity = drifts.identity;
    }

    /** Scores each row of the chunk against its code, and then against the codebook's mean. */
    private void measure(Chunk chunk, int[] own) {
        ScoredPairs pairs = candidates.guesses;
        pairs.count = 0;
        for (int i = 0; i < chunk.count; i++) {
            pairs.add(chunk.rows[i], Math.max(0, own[chunk.rows[i]]));
        }
        for (int i = 0; i < chunk.count; i++) {
            pairs.add(chunk.rows[i], codes.size);
        }
        pairs.score();
    }

    /** Bounds ‖x − c‖² from below, which a score lacks of a cost. */
    private double fromCentre(Chunk chunk, int i) {
        float offset = framed.offsets()[chunk.rows[i]];
        return offset
                - 2 * (double) candidates.guesses.dots[chunk.count + i]
                + codes.centreSquare
                - 2 * codes.dotRounding * (codes.square(offset) + codes.centreSquare);
    }

    /** No less than a row's distance from its measured code, in units. NaN for a row that float32 cannot rank. */
    private double reach(int i, double fromCentre) {
        double square = codes.square(framed.offsets()[candidates.guesses.rows[i]]);
        double slack = 4 * (codes.dotRounding + codes.frame.rounding) * (square + codes.centreSquare);
        return Math.sqrt(Math.max(0, fromCentre + slack + candidates.guesses.highs[i])) * drifts.scale * (1 + 1e-9);
    }

    private void settle(Chunk chunk) {
        int from = chunk.rows[0];
        prefetch.of(kept.bounds, from * steps.length, (from + chunk.count) * steps.length);
        measure(chunk, kept.winners);
        for (int i = 0; i < chunk.count; i++) {
            if (!settle(i, chunk.rows[i], fromCentre(chunk, i))) {
                stale[renewed++] = chunk.rows[i];
            }
        }
        candidates.finish();
    }

    /** Tries to settle a row by its bounds and its distance from its last winner. */
    private boolean settle(int i, int r, double fromCentre) {
        double limit = reach(i, fromCentre) - kept.bases[r];
        if (!(limit < Arithmetic.MOST_UNITS - 1)) {
            return false;
        }
        int count = arithmetic.lowerBounds(
                kept.bounds, r * steps.length, steps, Math.max(0, (int) limit), words, candidates.list);
        if (count * RENEWED_AT > codes.size) {
            return false;
        }
        winners.first[r] = kept.winners[r];
        if (count > 1) {
            multiply(r, count);
            count = tighten(r, count, fromCentre, candidates.guesses.highs[i]);
        }
        // The last winner's own bound is within reach, so it is always one of them.
        if (count > 1) {
            candidates.contest(i, count);
        }
        return true;
    }

    /** The last batch is filled up with the last code, which is already in the nearest cache. */
    private void multiply(int r, int count) {
        int[] list = candidates.list;
        list[count] = list[count - 1];
        list[count + 1] = list[count - 1];
        list[count + 2] = list[count - 1];
        arithmetic.halvedDots(framed.values(), r, codes.width, halved.pairs(), list, count, dots);
    }

    /** Renews the bounds of the listed codes, and leaves in the list those that may have no more than a score. */
    private int tighten(int r, int count, double fromCentre, double best) {
        int[] list = candidates.list;
        int[] bounds = kept.bounds;
        int at = r * steps.length;
        int base = kept.bases[r] + 2;
        double square = codes.square(framed.offsets()[r]);
        double length = Math.sqrt(square);
        double slack = codes.sharedSlack(square);
        int left = 0;
        for (int i = 0; i < count; i++) {
            int code = list[i];
            double low = halved.biases()[code] - slack - length * halved.errors()[code] - 2 * (double) dots[i];
            // The root of a negative number gives 0 units.
            int units = (int) ((float) Math.sqrt((float) (fromCentre + low)) * drifts.scale + 0.5f) - base;
            int place = at + (drifts.bytes[code] >> 2);
            int shift = 8 * (drifts.bytes[code] & 3);
            bounds[place] =
                    (bounds[place] & ~(0xFF << shift)) | (Math.max(0, Math.min(units, Arithmetic.MOST_UNITS)) << shift);
            list[left] = code;
            left += low <= best ? 1 : 0;
        }
        return left;
    }

    private void renew(Chunk chunk) {
        ranking.searchChunk();
        measure(chunk, winners.first);
        for (int i = 0; i < chunk.count; i++) {
            int r = chunk.rows[i];
            double fromCentre = fromCentre(chunk, i);
            double reach = reach(i, fromCentre);
            // A row that is too far out gets a base that has it renewed every time.
            kept.bases[r] = reach < FARTHEST ? Math.max(0, (int) reach - MARGIN) : -FARTHEST;
            int at = i * chunk.stride;
            Arrays.fill(chunk.scores, at + codes.padded, at + 4 * steps.length, PackedCodes.EMPTY);
            float shift = Math.nextDown((float) (fromCentre - ranking.slack(i)));
            arithmetic.storeBounds(
                    chunk.scores,
                    at,
                    shift,
                    drifts.scale,
                    kept.bases[r] + 2,
                    kept.bounds,
                    r * steps.length,
                    steps.length);
        }
    }
}
