package fmc.compute;

import fmc.api.Matrix;

/**
 * Some codes in a frame, laid out so many side by side. Their scores are lower bounds on their costs.
 *
 * @param slacks each code's part of the gap between its score and the most that its cost can be
 */
record Packed(float[] runs, float[] slacks) {
    /** Covers what underflows in float32. */
    private static final double TINY = 1e-30;

    /** Every bias is lowered by the floor, which changes no winner. */
    static Packed of(Targets targets, int[] codes, double floor, Frame frame, int lanes) {
        int width = targets.width();
        float[] slacks = new float[(codes.length + lanes - 1) / lanes * lanes];
        float[] runs = new float[slacks.length * (width + 1)];
        double squaredScale = frame.scale * frame.scale;
        for (int i = 0; i < slacks.length; i++) {
            int at = i / lanes * (width + 1) * lanes + i % lanes;
            double length = i < codes.length
                    ? (targets.bias(codes[i]) - floor) * squaredScale
                            + pack(targets.means(), codes[i], frame, runs, at, lanes)
                    : Double.NaN;
            // The last term covers the rounding of the float64 sum that this search must agree with.
            slacks[i] = (float) (2.1 * frame.rounding * length + TINY + 0x1p-50 * floor * squaredScale);
            if (!(length < 100 * Frame.TOO_FAR)) {
                // Padding, or a code so far out that this is a lower bound for any row that is ranked.
                for (int c = 0; c < width; c++) {
                    runs[at + c * lanes] = 0;
                }
                length = 50 * Frame.TOO_FAR;
                slacks[i] = Float.POSITIVE_INFINITY;
            }
            runs[at + width * lanes] = (float) (length * (1 - frame.rounding));
        }
        return new Packed(runs, slacks);
    }

    private static double pack(Matrix means, int code, Frame frame, float[] runs, int at, int lanes) {
        double length = 0;
        for (int c = 0; c < means.columns(); c++) {
            double m = (means.get(code, c) - frame.centre[c]) * frame.scale;
            runs[at + c * lanes] = (float) (-2 * m);
            length += m * m;
        }
        return length;
    }
}
