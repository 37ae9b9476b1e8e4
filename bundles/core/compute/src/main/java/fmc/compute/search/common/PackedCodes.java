package fmc.compute.search.common;

/**
 * Some codes as float32, interleaved so that each lane of a vector holds one code. Their scores are lower bounds on their costs.
 *
 * @param slacks their {@link AugmentedCodes#slacks}, in order
 */
public record PackedCodes(float[] runs, float[] slacks) {
    /** The score of a lane that holds nothing: more than any code's. */
    public static final float EMPTY = (float) (1000 * Float32Frame.TOO_FAR);

    public static PackedCodes of(AugmentedCodes points, int[] codes, int lanes) {
        int width = points.targets.width();
        float[] slacks = new float[(codes.length + lanes - 1) / lanes * lanes];
        float[] runs = new float[slacks.length * (width + 1)];
        for (int i = 0; i < codes.length; i++) {
            lay(-2, points.all[codes[i]], points.lengths[codes[i]] * (1 - points.frame.rounding), runs, i, lanes);
            slacks[i] = points.slacks[codes[i]];
        }
        for (int i = codes.length; i < slacks.length; i++) {
            lay(0, points.all[0], EMPTY, runs, i, lanes);
            slacks[i] = Float.POSITIVE_INFINITY;
        }
        return new PackedCodes(runs, slacks);
    }

    /** Writes a multiple of a point into a place, with the bias instead of its last coordinate. */
    public static void lay(double factor, double[] point, double bias, float[] runs, int place, int lanes) {
        int at = place / lanes * point.length * lanes + place % lanes;
        for (int c = 0; c < point.length - 1; c++, at += lanes) {
            runs[at] = (float) (factor * point[c]);
        }
        runs[at] = (float) bias;
    }
}
