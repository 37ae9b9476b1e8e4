package fmc.compute.search.scores;

import fmc.compute.search.common.Float32Rows;
import fmc.compute.simd.Arithmetic;

/** Pairs of a block's row and a code, whose scores are taken together, in float32 and from every column. */
final class ScoredPairs {
    final int[] rows;
    final int[] codes;
    int count;

    /** Each pair's x·e, and the least and the most that its score can be. */
    final float[] dots;

    final double[] lows;
    final double[] highs;

    private final CentredCodes centred;
    private final Float32Rows framed;

    ScoredPairs(CentredCodes centred, Float32Rows framed, int capacity) {
        this.centred = centred;
        this.framed = framed;
        rows = new int[capacity + Arithmetic.BATCH];
        codes = new int[rows.length];
        dots = new float[rows.length];
        lows = new double[rows.length];
        highs = new double[rows.length];
    }

    void add(int row, int code) {
        rows[count] = row;
        codes[count++] = code;
    }

    /** What lies past the count is an older pair or zeros, so the last batch may read it. */
    void score() {
        centred.arithmetic.dots(framed.values(), centred.rows, centred.width, rows, codes, count, dots);
        for (int i = 0; i < count; i++) {
            int code = codes[i];
            double square = centred.square(framed.offsets()[rows[i]]);
            double score = centred.biases[code] - 2 * (double) dots[i];
            double slack = 2 * centred.dotRounding * Math.sqrt(square) * centred.lengths[code]
                    + centred.sharedSlack(square)
                    + centred.ownSlacks[code];
            lows[i] = score - slack;
            highs[i] = score + slack;
        }
    }
}
