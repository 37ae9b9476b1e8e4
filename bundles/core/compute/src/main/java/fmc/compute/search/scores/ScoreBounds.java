package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.Float32Rows;

/**
 * One way to bound every code's score from below. With s the row's {@link CentredCodes#rowSlack}, a true score lies between
 * its bound less s, and its bound plus s, twice the code's slack, and the product of the row's spread and the code's.
 */
public abstract class ScoreBounds {
    final CentredCodes codes;

    /** The float32 error of a bound, as a share of 2 ‖x‖ ‖e‖. */
    final double rounding;

    final double[] slacks;
    final float[] spreads;

    ScoreBounds(CentredCodes codes, double rounding) {
        this.codes = codes;
        this.rounding = rounding;
        slacks = codes.codeSlacks(rounding);
        spreads = new float[codes.padded];
    }

    /** Fills in the scores and spreads of one chunk after another. */
    interface Filler {
        void fill(Chunk chunk);
    }

    /** Starts on a block, for one thread. */
    abstract Filler on(Block block, Float32Rows rows);

    /** The work for each row, without that of its candidates. */
    abstract double work();
}
