package fmc.compute.search.scores;

import org.jspecify.annotations.Nullable;

/**
 * How far each code has moved, in all, over a series of codebooks. A distance that was at least d when its code's drift
 * was D is now at least d + D less the present drift, so a row can keep d + D for each code and never update it
 * (Elkan, 2003). Both are whole numbers of a small unit, so that a bound takes 16 bits.
 *
 * @param series what the codebooks of one series share
 * @param age the place in the series; bounds that a later codebook stored say nothing of an earlier one
 * @param scale the units in a distance of 1
 */
public record CodeDrifts(CentredCodes codes, Object series, int age, float scale, int[] drifts) {
    /** A typical row's distance to its code, in units. Bounds stop at eight times as much. */
    private static final double TYPICAL = 4096;

    public static CodeDrifts start(CentredCodes codes, double typicalDistance) {
        return new CodeDrifts(codes, new Object(), 0, (float) (TYPICAL / typicalDistance), new int[codes.padded]);
    }

    /** Null once a drift no longer fits. */
    @Nullable
    public CodeDrifts movedTo(CentredCodes next) {
        if (next.size != codes.size) {
            return null;
        }
        int[] further = drifts.clone();
        double[] before = codes.targets.means().values();
        double[] after = next.targets.means().values();
        for (int k = 0; k < codes.size; k++) {
            double rise = next.heights[k] - codes.heights[k];
            double square = square(before, after, k * codes.width, codes.width) * codes.frame.scale * codes.frame.scale;
            double total = drifts[k] + Math.ceil(Math.sqrt(square + rise * rise) * scale * (1 + 1e-9));
            if (!(total <= Short.MAX_VALUE)) {
                return null;
            }
            further[k] = (int) total;
        }
        return new CodeDrifts(next, series, age + 1, scale, further);
    }

    private static double square(double[] before, double[] after, int at, int width) {
        double sum = 0;
        for (int c = at; c < at + width; c++) {
            sum += (after[c] - before[c]) * (after[c] - before[c]);
        }
        return sum;
    }
}
