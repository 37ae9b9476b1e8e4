package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The loops that keep a bound for each row and code, and score the codes that those leave. {@link VectorScoreLoops} says how such
 * loops must be written.
 */
abstract class VectorBoundLoops extends VectorIntegerLoops {
    private static final int TOP_BITS = 0x80808080;

    /** For {@link #list}: bit 8 t + v of a lane's word stands for byte t of vector v, if there are eight. */
    private static final int[] BY_BYTE = new int[Long.SIZE + 1];

    static {
        for (int bit = 0; bit < Long.SIZE; bit++) {
            BY_BYTE[bit] = (bit % 8 * 4 + bit / 8 % 4) * FLOATS + bit / 32;
        }
    }

    /** The tiny number keeps a zero from becoming subnormal, which some processors are slow to multiply. */
    @Override
    public float halve(float[] rows, int row, int width, int[] into) {
        int stride = RankingLoops.halvedWidth(width, FLOATS);
        FloatVector tiny = FloatVector.broadcast(F, 1e-30f);
        FloatVector errors = FloatVector.zero(F);
        for (int c = 0; c < stride; c += FLOATS) {
            int one = Math.min(2 * c, width - FLOATS);
            int other = Math.min(2 * c + FLOATS, width - FLOATS);
            FloatVector x = FloatVector.fromArray(F, rows, row * width + one)
                    .mul(FloatVector.fromArray(F, TAILS, FLOATS + one - 2 * c));
            FloatVector y = FloatVector.fromArray(F, rows, row * width + other)
                    .mul(FloatVector.fromArray(F, TAILS, Math.max(0, other - 2 * c)));
            IntVector pair = y.reinterpretAsInts()
                    .add(IntVector.broadcast(I, 0x8000))
                    .lanewise(VectorOperators.LSHR, 16)
                    .or(x.add(tiny).reinterpretAsInts().and(IntVector.broadcast(I, 0xFFFF0000)));
            pair.intoArray(into, row * stride + c);
            x = x.sub(pair.reinterpretAsFloats());
            y = y.sub(pair.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats());
            errors = timesPlus(x, x, y.mul(y)).add(errors);
        }
        return FloatVector.zero(F).add(errors).reduceLanes(VectorOperators.ADD);
    }

    @Override
    public void halvedDots(float[] rows, int row, int width, int[] codes, int[] list, int count, float[] products) {
        int stride = RankingLoops.halvedWidth(width, FLOATS);
        int start = row * width;
        int last = width - FLOATS;
        for (int i = 0; i < count; i += BATCH) {
            int code0 = list[i] * stride;
            int code1 = list[i + 1] * stride;
            int code2 = list[i + 2] * stride;
            int code3 = list[i + 3] * stride;
            FloatVector sum0 = FloatVector.zero(F);
            FloatVector sum1 = sum0;
            FloatVector sum2 = sum0;
            FloatVector sum3 = sum0;
            for (int c = 0; c < stride; c += FLOATS) {
                FloatVector x = FloatVector.fromArray(F, rows, start + Math.min(2 * c, last));
                FloatVector y = FloatVector.fromArray(F, rows, start + Math.min(2 * c + FLOATS, last));
                IntVector pair;
                pair = IntVector.fromArray(I, codes, code0 + c);
                sum0 = timesPlus(x, pair.reinterpretAsFloats(), sum0);
                sum0 = timesPlus(y, pair.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats(), sum0);
                pair = IntVector.fromArray(I, codes, code1 + c);
                sum1 = timesPlus(x, pair.reinterpretAsFloats(), sum1);
                sum1 = timesPlus(y, pair.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats(), sum1);
                pair = IntVector.fromArray(I, codes, code2 + c);
                sum2 = timesPlus(x, pair.reinterpretAsFloats(), sum2);
                sum2 = timesPlus(y, pair.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats(), sum2);
                pair = IntVector.fromArray(I, codes, code3 + c);
                sum3 = timesPlus(x, pair.reinterpretAsFloats(), sum3);
                sum3 = timesPlus(y, pair.lanewise(VectorOperators.LSHL, 16).reinterpretAsFloats(), sum3);
            }
            FloatVector one = FloatVector.broadcast(F, 1f);
            products[i] = one.mul(sum0).reduceLanes(VectorOperators.ADD);
            products[i + 1] = one.mul(sum1).reduceLanes(VectorOperators.ADD);
            products[i + 2] = one.mul(sum2).reduceLanes(VectorOperators.ADD);
            products[i + 3] = one.mul(sum3).reduceLanes(VectorOperators.ADD);
        }
    }

    @Override
    public void storeBounds(
            float[] scores, int at, float shift, float scale, int base, int[] bounds, int to, int length) {
        FloatVector shifts = FloatVector.broadcast(F, shift);
        FloatVector scales = FloatVector.broadcast(F, scale);
        FloatVector rounder = FloatVector.broadcast(F, ROUNDER);
        IntVector zero = IntVector.broadcast(I, 0);
        IntVector bases = IntVector.broadcast(I, Float.floatToRawIntBits(ROUNDER) + base);
        IntVector most = IntVector.broadcast(I, MOST_UNITS);
        IntVector bytes = zero;
        for (int v = 0; v < 4 * length / FLOATS; v++) {
            bytes = FloatVector.fromArray(F, scores, at + v * FLOATS)
                    .add(shifts)
                    .reinterpretAsInts()
                    .max(zero)
                    .reinterpretAsFloats()
                    .sqrt()
                    .mul(scales)
                    .add(rounder)
                    .reinterpretAsInts()
                    .sub(bases)
                    .max(zero)
                    .min(most)
                    .lanewise(VectorOperators.LSHL, 24)
                    .or(zero.or(bytes).lanewise(VectorOperators.LSHR, 8));
            // The fourth store to a place is the one that stays.
            zero.or(bytes).intoArray(bounds, to + (v >> 2) * FLOATS);
        }
    }

    /** Ints do the bytes' arithmetic. A byte's top bit is set before a subtraction, and stays set unless that goes below 0. */
    @Override
    public int lowerBounds(int[] bounds, int at, int[] steps, int limit, int[] words, int[] places) {
        IntVector tops = IntVector.broadcast(I, TOP_BITS);
        IntVector bar = IntVector.broadcast(I, limit * 0x01010101 | TOP_BITS);
        IntVector zero = IntVector.broadcast(I, 0);
        int found = 0;
        for (int from = 0; from < steps.length; from += 8 * FLOATS) {
            IntVector signs = zero;
            int vectors = Math.min(8, (steps.length - from) / FLOATS);
            for (int v = 0; v < vectors; v++) {
                int k = from + v * FLOATS;
                IntVector left = IntVector.fromArray(I, bounds, at + k).or(tops).sub(IntVector.fromArray(I, steps, k));
                IntVector kept = left.and(tops);
                left = kept.sub(kept.lanewise(VectorOperators.LSHR, 7)).and(left);
                left.intoArray(bounds, at + k);
                signs = zero.or(signs)
                        .lanewise(VectorOperators.LSHR, 1)
                        .or(bar.sub(left).and(tops));
            }
            zero.or(signs).intoArray(words, 0);
            found = list(words, 4 * (from - (8 - vectors) * FLOATS), BY_BYTE, places, found);
        }
        return found;
    }
}
