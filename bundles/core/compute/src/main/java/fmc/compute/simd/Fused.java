package fmc.compute.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;

/**
 * a b + c on vectors, in one step where the processor can. These are small enough always to be inlined.
 */
final class Fused {
    private Fused() {}

    static FloatVector timesPlus(FloatVector a, FloatVector b, FloatVector c) {
        if (Platform.FUSES) {
            return a.fma(b, c);
        }
        return a.mul(b).add(c);
    }

    static DoubleVector timesPlus(DoubleVector a, DoubleVector b, DoubleVector c) {
        if (Platform.FUSES) {
            return a.fma(b, c);
        }
        return a.mul(b).add(c);
    }
}
