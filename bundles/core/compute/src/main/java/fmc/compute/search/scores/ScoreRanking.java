package fmc.compute.search.scores;

import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.search.common.Prefetch;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;

/**
 * One block's search by {@link ScoreBounds}. The code with the least bound is the guess. It wins at once if no other's bound is
 * below the most that its score can be. Otherwise it is scored in full, and the codes whose bounds are below that score remain as
 * {@link Candidates}.
 */
public final class ScoreRanking {
    final Candidates candidates;
    final Chunk chunk;

    private final ScoreBounds bounds;
    private final ScoreBounds.Filler filler;
    private final CentredCodes codes;
    private final Arithmetic arithmetic;
    private final Winners winners;
    private final float[] values;
    private final float[] offsets;
    private final Prefetch prefetch = new Prefetch();
    private final int[] words = new int[Arithmetic.RUN];

    /** For each row of the chunk, its guess, a bound on all its other scores, and its slack. */
    private final int[] guesses = new int[Chunk.ROWS];

    private final double[] others = new double[Chunk.ROWS];
    private final double[] slacks = new double[Chunk.ROWS];

    /** The places in the chunk of the rows whose guesses are being scored. */
    private final int[] open = new int[Chunk.ROWS];

    /** Those of rows that repeat the one before, as in the background of an image. Such rows crowd codes together, and so have many candidates. */
    private final int[] repeats = new int[Chunk.ROWS];

    private int repeated;
    private boolean counting;
    private long products;

    public ScoreRanking(ScoreBounds bounds, Winners winners) {
        this.bounds = bounds;
        this.winners = winners;
        codes = bounds.codes;
        arithmetic = codes.arithmetic;
        Float32Rows framed = Float32Rows.of(winners.block, codes.frame);
        values = framed.values();
        offsets = framed.offsets();
        filler = bounds.on(winners.block, framed);
        candidates = new Candidates(codes, framed, winners);
        chunk = Chunk.forCodes(codes);
    }

    /** Searches every row. */
    public void all() {
        for (int from = 0; from < offsets.length; from += Chunk.ROWS) {
            take(from);
            searchChunk();
        }
    }

    /** Makes the rows from one on the chunk, and brings them into the cache, unless the codes are so few that most rows are never read. */
    void take(int from) {
        chunk.take(null, from, offsets.length);
        if (codes.size >= Arithmetic.RUN) {
            prefetch.of(values, from * codes.width, (from + chunk.count) * codes.width);
        }
    }

    /** Counts the inner products that a row would take on their own, and leaves the winners unfinished. */
    public double products() {
        counting = true;
        all();
        return (double) products / offsets.length;
    }

    /** Searches the rows of {@link #chunk}, and leaves their bounds there. */
    void searchChunk() {
        filler.fill(chunk);
        guess(guesses);
        ScoredPairs pairs = candidates.guesses;
        pairs.count = 0;
        for (int i = 0; i < chunk.count; i++) {
            settleOrOpen(i, pairs);
        }
        int count = pairs.count;
        if (winners.both) {
            addSecondGuesses(pairs, count);
        }
        pairs.score();
        products += pairs.count;
        for (int j = 0; j < count; j++) {
            contest(j, winners.both ? Math.max(pairs.highs[j], pairs.highs[count + j]) : pairs.highs[j]);
        }
        candidates.finish();
        for (int j = 0; j < repeated; j++) {
            winners.copy(chunk.rows[repeats[j] - 1], chunk.rows[repeats[j]]);
        }
        repeated = 0;
    }

    private boolean same(int one, int other) {
        float[] floats = winners.block.floats();
        int width = codes.width;
        return floats != null
                ? Arrays.equals(floats, one * width, (one + 1) * width, floats, other * width, (other + 1) * width)
                : Arrays.equals(winners.block.row(one), winners.block.row(other));
    }

    private void guess(int[] places) {
        arithmetic.nearLeast(
                chunk.scores, chunk.count, chunk.stride, codes.padded, (float) codes.level, places, others);
    }

    private void settleOrOpen(int i, ScoredPairs pairs) {
        int r = chunk.rows[i];
        double slack = codes.rowSlack(bounds.rounding, codes.square(offsets[r]));
        slacks[i] = slack;
        if (Double.isNaN(slack)) {
            winners.amongAll(r);
            return;
        }
        int guess = guesses[i];
        double most = chunk.scores[i * chunk.stride + guess]
                + (double) chunk.spreads[i] * bounds.spreads[guess]
                + 2.001 * bounds.slacks[guess];
        winners.first[r] = guess;
        if (others[i] > most + 2 * slack && !winners.both) {
            return;
        }
        if (i > 0 && offsets[r] == offsets[chunk.rows[i - 1]] && same(r, chunk.rows[i - 1])) {
            repeats[repeated++] = i;
        } else {
            open[pairs.count] = i;
            pairs.add(r, guess);
        }
    }

    /** The two best codes score no more than the worse of any two. */
    private void addSecondGuesses(ScoredPairs pairs, int count) {
        float[] own = new float[count];
        for (int j = 0; j < count; j++) {
            own[j] = chunk.scores[open[j] * chunk.stride + pairs.codes[j]];
            chunk.scores[open[j] * chunk.stride + pairs.codes[j]] = PackedCodes.EMPTY;
        }
        int[] seconds = new int[Chunk.ROWS];
        guess(seconds);
        for (int j = 0; j < count; j++) {
            chunk.scores[open[j] * chunk.stride + pairs.codes[j]] = own[j];
            int second = seconds[open[j]];
            pairs.add(pairs.rows[j], second != pairs.codes[j] ? second : (second + 1) % codes.size);
        }
    }

    private void contest(int pair, double most) {
        int i = open[pair];
        double limit = most + slacks[i];
        if (others[i] <= limit || winners.both) {
            int count = arithmetic.below(
                    chunk.scores, i * chunk.stride, codes.padded, Math.nextUp((float) limit), words, candidates.list);
            products += count - 1;
            candidates.contest(pair, counting ? 0 : count);
        }
    }

    /** How far above its true score a bound may be, for the row at a place in the chunk. */
    double slack(int place) {
        return slacks[place];
    }
}
