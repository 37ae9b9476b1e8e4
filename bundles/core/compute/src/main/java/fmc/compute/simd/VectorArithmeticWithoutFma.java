package fmc.compute.simd;

import jdk.incubator.vector.FloatVector;

/** The vector loops for a processor with no fused multiply-add. A sum of n products has the same error bound either way. */
public final class VectorArithmeticWithoutFma extends VectorArithmetic {
    /** One row at a time, since this is rare. */
    @Override
    public void score(
            float[] rows,
            int width,
            int[] list,
            int at,
            float[] runs,
            int first,
            int end,
            float[] scores,
            int to,
            int stride) {
        for (int r = 0; r < PANEL; r++) {
            int row = list[at + r] * width;
            for (int k = first; k < end; k += 2 * FLOATS) {
                int run = (k & -RUN) * (width + 1) + (k & (RUN - 1));
                int out = to + r * stride + k;
                System.arraycopy(runs, run + width * RUN, scores, out, 2 * FLOATS);
                for (int from = 0; from < width; from += SEGMENT) {
                    FloatVector a = FloatVector.zero(F);
                    FloatVector b = a;
                    for (int c = from, stop = Math.min(width, from + SEGMENT); c < stop; c++) {
                        FloatVector x = FloatVector.broadcast(F, rows[row + c]);
                        a = FloatVector.fromArray(F, runs, run + c * RUN).mul(x).add(a);
                        b = FloatVector.fromArray(F, runs, run + c * RUN + FLOATS)
                                .mul(x)
                                .add(b);
                    }
                    FloatVector.fromArray(F, scores, out).add(a).intoArray(scores, out);
                    FloatVector.fromArray(F, scores, out + FLOATS).add(b).intoArray(scores, out + FLOATS);
                }
            }
        }
    }
}
