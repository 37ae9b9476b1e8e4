package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;

/**
 * Chooses among the few codes that a row's bounds have left. It scores each in float32, with all its columns, and lets
 * float64 settle those that come within the slack of each other. One object serves one block on one thread.
 */
public final class Candidates {
    final int[] winners;
    final int[] runnersUp;

    /** The codes in question for the row in hand, with room for a batch's padding. */
    final int[] list;

    /** Their scores once {@link #score} has run, less and plus their slack. */
    final double[] lows;

    final double[] highs;

    /** How many inner products were taken, for the planner. */
    public long products;

    private final CentredCodes codes;
    private final Arithmetic arithmetic;
    private final Block block;
    private final float[] values;
    private final float[] squares;
    private final float[] dots;
    private final double rounding;
    private final double[] row;
    private double[] costs = {};

    public Candidates(CentredCodes codes, Arithmetic arithmetic, Block block, boolean both) {
        this.codes = codes;
        this.arithmetic = arithmetic;
        this.block = block;
        Float32Rows framed = Float32Rows.of(block, codes.frame);
        values = framed.values();
        squares = framed.offsets();
        winners = new int[block.rows()];
        runnersUp = new int[both ? block.rows() : 0];
        list = new int[codes.padded + 4 * Arithmetic.BATCH];
        lows = new double[list.length];
        highs = new double[list.length];
        dots = new float[list.length];
        rounding = rounding(codes.width, arithmetic.lanes());
        row = new double[codes.width];
    }

    /** The rows in the frame, as float32. */
    float[] values() {
        return values;
    }

    /** No less than a row's squared length; NaN for a row that float32 cannot rank. */
    double square(int r) {
        return squares[r] * (1 + 3 * codes.frame.rounding) + 1e-36;
    }

    /** The float32 error of an inner product, as a share of ‖x‖ ‖e‖: a rounding for each vector, each lane and each factor. */
    static double rounding(int width, int lanes) {
        return (width / lanes + lanes + 5) * 0x1p-24;
    }

    /** Fills the list's last batch up with its last code, which is already in the nearest cache. */
    private void pad(int count) {
        int last = list[count - 1];
        list[count] = last;
        list[count + 1] = last;
        list[count + 2] = last;
        products += (count + 3) & -4;
    }

    /** A row's rough inner products with the first codes of the list. */
    float[] multiply(int r, int count, LowPrecisionCodes rough) {
        pad(count);
        arithmetic.shortDots(values, r, codes.width, rough.pairs(), list, count, dots);
        return dots;
    }

    /** Scores the first codes of the list. */
    void score(int r, int count) {
        pad(count);
        arithmetic.dots(values, r, codes.width, codes.rows, list, count, dots);
        double square = square(r);
        double perLength = 2 * rounding * Math.sqrt(square);
        double shared = codes.sharedSlack(square);
        for (int i = 0; i < count; i++) {
            int code = list[i];
            double score = codes.biases[code] - 2 * (double) dots[i];
            double slack = perLength * codes.lengths[code] + shared + codes.ownSlack(code);
            lows[i] = score - slack;
            highs[i] = score + slack;
        }
    }

    /** Bounds ‖x − c‖² from below, which a score lacks of a cost. Adding {@link #centreSlack} bounds it from above. */
    double fromCentre(int r, float dot) {
        return squares[r] - 2 * (double) dot + codes.centreSquare - 2 * rounding * (square(r) + codes.centreSquare);
    }

    double centreSlack(int r) {
        return 4 * (rounding + codes.frame.rounding) * (square(r) + codes.centreSquare);
    }

    /** A row's inner product with the codebook's mean, and with one code, whose score is then the list's first. */
    float scoreWithCentre(int r, int code) {
        list[0] = code;
        list[1] = codes.size;
        score(r, 2);
        return dots[1];
    }

    /** Settles a row whose scored list holds every code that could be its best, or its second best if that is wanted. */
    void choose(int r, int count) {
        double least = Double.POSITIVE_INFINITY;
        double next = Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double high = highs[i];
            next = high < next ? (high < least ? least : high) : next;
            least = high < least ? high : least;
        }
        double limit = runnersUp.length > 0 ? next : least;
        int left = 0;
        int first = 0;
        for (int i = 0; i < count; i++) {
            first += lows[i] <= least ? 1 : 0;
            if (lows[i] <= limit) {
                winners[r] = lows[i] <= least ? list[i] : winners[r];
                list[left++] = list[i];
            }
        }
        if (left == 2 && first == 1) {
            runnersUp[r] = list[0] + list[1] - winners[r];
        } else if (left > 1 || runnersUp.length > 0) {
            settle(r, left);
        }
    }

    /** Float64 among the first codes of the list. */
    private void settle(int r, int count) {
        Arrays.sort(list, 0, count);
        codes.targets.orderedCosts(block.row(r, row), list, count, highs);
        pick(r, highs, count, true);
    }

    /** Float64 among all codes, for a row with gaps or values beyond float32. */
    void scan(int r) {
        costs = costs.length > 0 ? costs : new double[codes.size];
        codes.targets.costs(block.row(r, row), costs, arithmetic);
        pick(r, costs, BiasedCodebook.observed(row) > 0 ? costs.length : 0, false);
    }

    private void pick(int r, double[] all, int count, boolean listed) {
        int best = -1;
        int second = -1;
        for (int i = 0; i < count; i++) {
            if (best < 0 || all[i] < all[best]) {
                second = best;
                best = i;
            } else if (second < 0 || all[i] < all[second]) {
                second = i;
            }
        }
        winners[r] = listed ? list[best] : best;
        if (runnersUp.length > 0) {
            runnersUp[r] = listed && second >= 0 ? list[second] : second;
        }
    }
}
