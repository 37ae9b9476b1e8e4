package fmc.compute.search;

/**
 * Some codes in a frame, laid out so many side by side. Their scores are lower bounds on their costs.
 *
 * @param slacks their {@link Points#slacks}, in order
 */
record Packed(float[] runs, float[] slacks) {
    /** The score of a lane that holds nothing: more than any code's. */
    static final float EMPTY = (float) (1000 * Frame.TOO_FAR);

    static Packed of(Points points, int[] codes, int lanes) {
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
        return new Packed(runs, slacks);
    }

    /** Writes a multiple of a point into a place, with the bias instead of its last coordinate. */
    static void lay(double factor, double[] point, double bias, float[] runs, int place, int lanes) {
        int at = place / lanes * point.length * lanes + place % lanes;
        for (int c = 0; c < point.length - 1; c++, at += lanes) {
            runs[at] = (float) (factor * point[c]);
        }
        runs[at] = (float) bias;
    }
}
