package fmc.compute.simd;

import jdk.incubator.vector.FloatVector;

/** The vector loops for a processor with no fused multiply-add. A sum of n products has the same error bound either way. */
public final class VectorArithmeticWithoutFma extends VectorArithmetic {
    /** Four rows against one vector of codes at a time, since two would be more than the compiler inlines. */
    @Override
    public void score(
            float[] rows,
            float[] offsets,
            int width,
            int[] list,
            int at,
            float[] runs,
            int first,
            int end,
            float[] scores,
            int to,
            int stride) {
        for (int k = first; k < end; k += F.length()) {
            int run = (k & -RUN) * (width + 1) + (k & (RUN - 1));
            int out = to + k;
            for (int r = 0; r < BATCH; r++) {
                FloatVector.fromArray(F, runs, run + width * RUN)
                        .add(FloatVector.broadcast(F, offsets[list[at + r]]))
                        .intoArray(scores, out + r * stride);
            }
            for (int from = 0; from < width; from += SEGMENT) {
                FloatVector sum0 = FloatVector.zero(F);
                FloatVector sum1 = sum0;
                FloatVector sum2 = sum0;
                FloatVector sum3 = sum0;
                for (int c = from, stop = Math.min(width, from + SEGMENT); c < stop; c++) {
                    FloatVector m = FloatVector.fromArray(F, runs, run + c * RUN);
                    sum0 = m.mul(FloatVector.broadcast(F, rows[list[at] * width + c]))
                            .add(sum0);
                    sum1 = m.mul(FloatVector.broadcast(F, rows[list[at + 1] * width + c]))
                            .add(sum1);
                    sum2 = m.mul(FloatVector.broadcast(F, rows[list[at + 2] * width + c]))
                            .add(sum2);
                    sum3 = m.mul(FloatVector.broadcast(F, rows[list[at + 3] * width + c]))
                            .add(sum3);
                }
                FloatVector.fromArray(F, scores, out).add(sum0).intoArray(scores, out);
                FloatVector.fromArray(F, scores, out + stride).add(sum1).intoArray(scores, out + stride);
                FloatVector.fromArray(F, scores, out + 2 * stride).add(sum2).intoArray(scores, out + 2 * stride);
                FloatVector.fromArray(F, scores, out + 3 * stride).add(sum3).intoArray(scores, out + 3 * stride);
            }
        }
    }
}
