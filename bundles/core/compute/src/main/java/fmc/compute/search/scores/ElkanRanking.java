package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.Winners;
import fmc.compute.simd.Arithmetic;
import org.jspecify.annotations.Nullable;

/**
 * One block's search by a lower bound for each row and code, kept from earlier epochs; see {@link CodeDrifts}. It suits
 * rows with many effective dimensions, whose codes have begun to settle. A row that its bounds leave with too many codes
 * is scored against all, which renews them.
 */
public final class ElkanRanking {
    /** An inner product on its own costs about as much as this many among all the codes'. */
    static final int ALONE = 4;

    /** What a block's rows keep. */
    public static final class Kept {
        private @Nullable Object series;
        private int age;
        private int[] winners = {};

        /** Its bounds are a stretch of this array. */
        private int[] bounds;

        private int start;
        private int length;

        public Kept(int[] bounds, int start, int length) {
            this.bounds = bounds;
            this.start = start;
            this.length = length;
        }

        public static long bytes(long rows, CentredCodes codes) {
            return rows * (2L * codes.padded + 4);
        }
    }

    /** The rows that were scored against every code. */
    public int renewed;

    public final Candidates candidates;
    private final CodeDrifts drifts;
    private final CentredCodes codes;
    private final LowPrecisionCodes rough;
    private final Arithmetic arithmetic;
    private final Kept kept;
    private final int half;
    private final int[] words = new int[Arithmetic.RUN];

    public ElkanRanking(CodeDrifts drifts, Arithmetic arithmetic, Block block, Kept kept) {
        this.drifts = drifts;
        this.arithmetic = arithmetic;
        this.kept = kept;
        codes = drifts.codes();
        rough = codes.rough();
        half = codes.padded / 2;
        candidates = new Candidates(codes, arithmetic, block, false);
        int rows = block.rows();
        boolean known = drifts.series().equals(kept.series) && kept.age <= drifts.age();
        if (kept.length < rows * half) {
            kept.length = rows * half;
            kept.bounds = new int[kept.length];
            kept.start = 0;
        }
        int[] stale = new int[rows];
        for (int r = 0; r < rows; r++) {
            if (Double.isNaN(candidates.square(r))) {
                candidates.scan(r);
            } else if (!known || !settle(r)) {
                stale[renewed++] = r;
            }
        }
        if (renewed > 0) {
            renew(stale);
        }
        kept.series = drifts.series();
        kept.age = drifts.age();
        kept.winners = candidates.winners;
    }

    public Winners found() {
        return new Winners(candidates.winners, candidates.runnersUp);
    }

    /** Tries to settle a row by its bounds and its distance from its last winner. */
    private boolean settle(int r) {
        int last = kept.winners[r];
        double base = candidates.fromCentre(r, candidates.scoreWithCentre(r, last));
        double reach = Math.sqrt(Math.max(0, base + candidates.centreSlack(r) + candidates.highs[0]));
        // One unit is for the rounding of a stored bound, and one for float64's own near-ties.
        double limit = reach * drifts.scale() * (1 + 1e-6) + 3;
        if (!(limit < Short.MAX_VALUE)) {
            return false;
        }
        int at = kept.start + r * half;
        double own = candidates.lows[0];
        double best = candidates.highs[0];
        // The last winner has been scored already, so its bound is put out of the way.
        store(at, last, Short.MAX_VALUE);
        int count = arithmetic.boundsBelow(kept.bounds, at, drifts.drifts(), (int) limit, words, candidates.list);
        if (count * ALONE > codes.size) {
            return false;
        }
        int rivals = count == 0 ? 0 : tighten(r, count, base, best);
        store(at, last, units(base + own));
        candidates.winners[r] = last;
        if (rivals > 0) {
            candidates.list[rivals] = last;
            candidates.score(r, rivals + 1);
            candidates.choose(r, rivals + 1);
        }
        return true;
    }

    /** Renews the bounds of the listed codes, and leaves in the list those that may beat a score. */
    private int tighten(int r, int count, double base, double best) {
        int[] list = candidates.list;
        float[] dots = candidates.multiply(r, count, rough);
        double[] errors = rough.errors();
        double length = Math.sqrt(candidates.square(r));
        double slack = codes.sharedSlack(candidates.square(r)) + codes.widestOwnSlack;
        int rivals = 0;
        for (int i = 0; i < count; i++) {
            int code = list[i];
            double low = codes.biases[code] - slack - length * errors[code] - 2 * (double) dots[i];
            store(kept.start + r * half, code, units(base + low));
            if (low <= best) {
                list[rivals++] = code;
            }
        }
        return rivals;
    }

    /** The distance of a cost, as a bound stores it. */
    private int units(double cost) {
        return Math.min((int) ((float) Math.sqrt((float) (cost > 0 ? cost : 0)) * drifts.scale()), Short.MAX_VALUE);
    }

    private void store(int at, int code, int distance) {
        int side = (half - 1 - code) >> 31;
        int place = at + code - (half & side);
        int shift = 16 & side;
        kept.bounds[place] =
                (kept.bounds[place] & (0xFFFF0000 >>> shift)) | ((distance + drifts.drifts()[code]) << shift);
    }

    private void renew(int[] rows) {
        ScoreRanking ranking = new ScoreRanking(codes, codes.whole(), null, arithmetic, candidates);
        for (int from = 0; from < renewed; from += ScoreRanking.CHUNK) {
            int count = Math.min(ScoreRanking.CHUNK, renewed - from);
            ranking.bound(rows, from, count);
            for (int i = 0; i < count; i++) {
                int r = rows[from + i];
                ranking.settle(r, i);
                double base = candidates.fromCentre(r, candidates.scoreWithCentre(r, candidates.winners[r]));
                float shift = Math.nextDown((float) (base - ranking.slack(r)));
                arithmetic.storeBounds(
                        ranking.scores,
                        i * ranking.stride,
                        shift,
                        drifts.scale(),
                        drifts.drifts(),
                        kept.bounds,
                        kept.start + r * half);
            }
        }
    }
}
