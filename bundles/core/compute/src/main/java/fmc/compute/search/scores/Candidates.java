package fmc.compute.search.scores;

import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;

/**
 * Chooses between each row's likeliest code and the few others that its bounds have left. It scores those in float32, and hands
 * any that come within the slack of each other to {@link Winners}. One object serves one block on one thread.
 */
final class Candidates {
    /** Pairs wait until there are so many, so that their rows are read side by side. */
    private static final int PAIRS = 256;

    /** The likeliest codes of a chunk's rows. The caller adds and scores these. */
    final ScoredPairs guesses;

    /** The other codes of the row in hand, with room for a batch's padding. */
    final int[] list;

    private final Winners winners;
    private final ScoredPairs rivals;

    /** For each row that waits, its place among the guesses, and the end of its rivals. */
    private final int[] waiting = new int[Chunk.ROWS];

    private final int[] ends = new int[Chunk.ROWS];
    private int rows;

    Candidates(CentredCodes codes, Float32Rows framed, Winners winners) {
        this.winners = winners;
        guesses = new ScoredPairs(codes, framed, 2 * Chunk.ROWS);
        rivals = new ScoredPairs(codes, framed, 2 * PAIRS);
        list = new int[CodeDrifts.padded(codes.size) + 2 * Arithmetic.BATCH];
    }

    /** Sets a guess against the first codes of {@link #list}, which may hold it too. The row is decided by {@link #finish} at the latest. */
    void contest(int guess, int count) {
        int r = guesses.rows[guess];
        int code = guesses.codes[guess];
        int others = 0;
        for (int i = 0; i < count; i++) {
            list[others] = list[i];
            others += -(list[i] ^ code) >>> 31;
        }
        if (others > PAIRS) {
            contestMany(guess, others);
            return;
        }
        for (int i = 0; i < others; i++) {
            rivals.add(r, list[i]);
        }
        waiting[rows] = guess;
        ends[rows++] = rivals.count;
        if (rivals.count > PAIRS) {
            finish();
        }
    }

    /** Scores a long list a part at a time, and keeps only what may beat the least scores so far. */
    private void contestMany(int guess, int count) {
        int[] all = Arrays.copyOf(list, count + 1);
        finish();
        double least = guesses.highs[guess];
        double next = Double.POSITIVE_INFINITY;
        int left = 0;
        for (int from = 0; from < count; from += PAIRS) {
            for (int i = from; i < Math.min(count, from + PAIRS); i++) {
                rivals.add(guesses.rows[guess], all[i]);
            }
            rivals.score();
            for (int i = 0; i < rivals.count; i++) {
                next = Math.min(next, Math.max(least, rivals.highs[i]));
                least = Math.min(least, rivals.highs[i]);
                if (rivals.lows[i] <= (winners.both ? next : least)) {
                    all[left++] = rivals.codes[i];
                }
            }
            rivals.count = 0;
        }
        all[left] = guesses.codes[guess];
        winners.among(guesses.rows[guess], all, left + 1);
    }

    /** Decides every row that waits. This must come before the guesses change. */
    void finish() {
        rivals.score();
        for (int i = 0, from = 0; i < rows; from = ends[i++]) {
            choose(waiting[i], from, ends[i]);
        }
        rivals.count = 0;
        rows = 0;
    }

    private void choose(int guess, int from, int to) {
        double least = guesses.highs[guess];
        double next = Double.POSITIVE_INFINITY;
        int best = guesses.codes[guess];
        for (int i = from; i < to; i++) {
            double high = rivals.highs[i];
            if (high < least) {
                next = least;
                least = high;
                best = rivals.codes[i];
            } else if (high < next) {
                next = high;
            }
        }
        double limit = winners.both ? next : least;
        list[0] = guesses.codes[guess];
        int left = guesses.lows[guess] <= limit ? 1 : 0;
        int firsts = guesses.lows[guess] <= least ? 1 : 0;
        for (int i = from; i < to; i++) {
            list[left] = rivals.codes[i];
            left += rivals.lows[i] <= limit ? 1 : 0;
            firsts += rivals.lows[i] <= least ? 1 : 0;
        }
        int r = guesses.rows[guess];
        winners.first[r] = best;
        if (left == 2 && firsts == 1) {
            winners.second[r] = list[0] + list[1] - best;
        } else if (left > 1) {
            winners.among(r, list, left);
        }
    }
}
