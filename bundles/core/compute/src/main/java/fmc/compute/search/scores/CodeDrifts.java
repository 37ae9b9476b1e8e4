package fmc.compute.search.scores;

import fmc.compute.simd.Arithmetic;
import org.jspecify.annotations.Nullable;

/**
 * How far each code has moved since the codebook before, in whole units. A distance that was at least d is now at least d less
 * that step (Elkan, 2003).
 */
public final class CodeDrifts {
    final CentredCodes codes;

    /** The units in a distance of 1. */
    final float scale;

    /** Stand for this codebook and the one before, without keeping either alive. */
    final Object identity = new Object();

    final @Nullable Object before;

    /** The steps, laid out as {@link Arithmetic#storeBounds} lays out bounds. */
    final int[] steps;

    /** Each code's place in that layout: the number of its byte. */
    final int[] bytes;

    /** By how much each code's steps so far exceed its way. That is less than one unit, so rounding up does not add up. */
    private final double[] excess;

    /** Starts a series. */
    public CodeDrifts(CentredCodes codes, double scale) {
        this(codes, (float) scale, null, new double[codes.size]);
    }

    private CodeDrifts(CentredCodes codes, float scale, @Nullable Object before, double[] excess) {
        this.codes = codes;
        this.scale = scale;
        this.before = before;
        this.excess = excess;
        steps = new int[padded(codes.size) / 4];
        bytes = new int[codes.size];
        int lanes = codes.arithmetic.lanes();
        for (int k = 0; k < bytes.length; k++) {
            bytes[k] = 4 * (k / (4 * lanes) * lanes + k % lanes) + k / lanes % 4;
        }
    }

    /** The number of codes, rounded up to whole vectors of bytes. */
    static int padded(int size) {
        return (size + 63) & -64;
    }

    /** The next of the series, which must have as many codes. */
    public CodeDrifts movedTo(CentredCodes next) {
        CodeDrifts moved = new CodeDrifts(next, scale, identity, excess.clone());
        double[] distances = distances(codes, next);
        for (int k = 0; k < distances.length; k++) {
            double owed = distances[k] * scale * (1 + 1e-9) - excess[k];
            int step = owed < Arithmetic.MOST_UNITS ? (int) Math.max(0, Math.ceil(owed)) : Arithmetic.MOST_UNITS;
            moved.excess[k] = Math.max(0, step - owed);
            moved.steps[bytes[k] >> 2] |= step << (8 * (bytes[k] & 3));
        }
        return moved;
    }

    /** How far each code lies from itself in another codebook, with √v as one more coordinate. */
    static double[] distances(CentredCodes from, CentredCodes to) {
        double[] distances = new double[from.size];
        for (int k = 0; k < distances.length; k++) {
            double rise = to.heights[k] - from.heights[k];
            double square =
                    square(from.targets.means().values(), to.targets.means().values(), k * from.width, from.width);
            distances[k] = Math.sqrt(square * from.frame.scale * from.frame.scale + rise * rise);
        }
        return distances;
    }

    private static double square(double[] before, double[] after, int at, int width) {
        double sum = 0;
        for (int c = at; c < at + width; c++) {
            sum += (after[c] - before[c]) * (after[c] - before[c]);
        }
        return sum;
    }
}
