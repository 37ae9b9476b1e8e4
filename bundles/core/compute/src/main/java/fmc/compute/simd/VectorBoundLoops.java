package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The float32 loops that test a bound for each code, and score the codes that remain. {@link VectorFloatLoops} says how
 * such loops must be written.
 */
abstract class VectorBoundLoops implements Arithmetic {
    static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> I = IntVector.SPECIES_PREFERRED;
    static final int FLOATS = F.length();
    static final int[] PLACES = IntStream.range(0, RUN).toArray();
    static final int[] BITS = IntStream.range(0, 32).map(bit -> 1 << bit).toArray();

    @Override
    public int lanes() {
        return FLOATS;
    }

    @Override
    public void dots(float[] rows, int row, int width, float[] codes, int[] list, int count, float[] products) {
        int stride = (width + FLOATS - 1) & -FLOATS;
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
                FloatVector x = FloatVector.fromArray(F, rows, start + Math.min(c, last));
                sum0 = timesPlus(x, FloatVector.fromArray(F, codes, code0 + c), sum0);
                sum1 = timesPlus(x, FloatVector.fromArray(F, codes, code1 + c), sum1);
                sum2 = timesPlus(x, FloatVector.fromArray(F, codes, code2 + c), sum2);
                sum3 = timesPlus(x, FloatVector.fromArray(F, codes, code3 + c), sum3);
            }
            FloatVector one = FloatVector.broadcast(F, 1f);
            products[i] = one.mul(sum0).reduceLanes(VectorOperators.ADD);
            products[i + 1] = one.mul(sum1).reduceLanes(VectorOperators.ADD);
            products[i + 2] = one.mul(sum2).reduceLanes(VectorOperators.ADD);
            products[i + 3] = one.mul(sum3).reduceLanes(VectorOperators.ADD);
        }
    }

    @Override
    public void shortDots(float[] rows, int row, int width, int[] codes, int[] list, int count, float[] products) {
        int stride = (width + 2 * FLOATS - 1) / (2 * FLOATS) * FLOATS;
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

    /** A score's bits are put in the order of integers, and their last ones give way to the number of its vector. */
    @Override
    public int nearLeast(float[] scores, int at, int count) {
        int mask = Arithmetic.mask(count / FLOATS);
        IntVector high = IntVector.broadcast(I, mask);
        IntVector size = IntVector.broadcast(I, Integer.MAX_VALUE);
        IntVector least = IntVector.broadcast(I, Integer.MAX_VALUE);
        for (int v = 0; v < count / FLOATS; v++) {
            IntVector bits = FloatVector.fromArray(F, scores, at + v * FLOATS).reinterpretAsInts();
            least = bits.lanewise(VectorOperators.ASHR, 31)
                    .and(size)
                    .lanewise(VectorOperators.XOR, bits)
                    .and(high)
                    .or(IntVector.broadcast(I, v))
                    .min(least);
        }
        int from = (size.min(least).reduceLanes(VectorOperators.MIN) & ~mask) * FLOATS;
        IntVector bits = FloatVector.fromArray(F, scores, at + from).reinterpretAsInts();
        int key = bits.lanewise(VectorOperators.ASHR, 31)
                .and(size)
                .lanewise(VectorOperators.XOR, bits)
                .and(IntVector.broadcast(I, -FLOATS))
                .or(IntVector.fromArray(I, PLACES, 0))
                .reduceLanes(VectorOperators.MIN);
        return from + (key & (FLOATS - 1));
    }

    /** Each lane gathers the signs of 32 vectors in one word, since JDK 17 cannot turn a mask into bits quickly. */
    @Override
    public int below(float[] scores, int at, int count, float limit, int[] words, int[] places) {
        FloatVector bar = FloatVector.broadcast(F, limit);
        int found = 0;
        for (int from = 0; from < count; from += 32 * FLOATS) {
            IntVector signs = IntVector.broadcast(I, 0);
            for (int v = 0, vectors = Math.min(32, (count - from) / FLOATS); v < vectors; v++) {
                signs = FloatVector.fromArray(F, scores, at + from + v * FLOATS)
                        .sub(bar)
                        .reinterpretAsInts()
                        .lanewise(VectorOperators.ASHR, 31)
                        .and(IntVector.broadcast(I, BITS[v]))
                        .or(signs);
            }
            IntVector.broadcast(I, 0).or(signs).intoArray(words, 0);
            found = list(words, from, places, found);
        }
        return found;
    }

    /** Lists the places whose bits are set, two lanes at a time. Writing four whether or not they count spares a branch. */
    private static int list(int[] words, int from, int[] places, int count) {
        int pairs = 0;
        for (int l = 0; l < FLOATS; l += 2) {
            int either = words[l] | words[l + 1];
            pairs |= ((either | -either) >>> 31) << l;
        }
        int found = count;
        for (; pairs != 0; pairs &= pairs - 1) {
            int lane = Integer.numberOfTrailingZeros(pairs);
            long bits = (words[lane] & 0xFFFFFFFFL) | (long) words[lane + 1] << 32;
            int end = found + Long.bitCount(bits);
            do {
                for (int i = 0; i < 4; i++, bits &= bits - 1) {
                    int bit = Long.numberOfTrailingZeros(bits);
                    places[found + i] = from + lane + (bit & 31) * FLOATS + (bit >> 5);
                }
                found += 4;
            } while (bits != 0);
            found = end;
        }
        return found;
    }

    /** Adding 2²³ leaves a number's nearest integer in its last bits. */
    @Override
    public void storeBounds(float[] scores, int at, float shift, float scale, int[] drifts, int[] bounds, int to) {
        int half = drifts.length / 2;
        FloatVector shifts = FloatVector.broadcast(F, shift);
        FloatVector scales = FloatVector.broadcast(F, scale);
        FloatVector magic = FloatVector.broadcast(F, 0x1p23f);
        IntVector zero = IntVector.broadcast(I, 0);
        IntVector base = IntVector.broadcast(I, Float.floatToRawIntBits(0x1p23f));
        IntVector most = IntVector.broadcast(I, Short.MAX_VALUE);
        for (int k = 0; k < half; k += FLOATS) {
            IntVector low = FloatVector.fromArray(F, scores, at + k)
                    .add(shifts)
                    .reinterpretAsInts()
                    .max(zero)
                    .reinterpretAsFloats()
                    .sqrt()
                    .mul(scales)
                    .add(magic)
                    .reinterpretAsInts()
                    .sub(base)
                    .min(most)
                    .add(IntVector.fromArray(I, drifts, k));
            FloatVector.fromArray(F, scores, at + half + k)
                    .add(shifts)
                    .reinterpretAsInts()
                    .max(zero)
                    .reinterpretAsFloats()
                    .sqrt()
                    .mul(scales)
                    .add(magic)
                    .reinterpretAsInts()
                    .sub(base)
                    .min(most)
                    .add(IntVector.fromArray(I, drifts, half + k))
                    .lanewise(VectorOperators.LSHL, 16)
                    .or(low)
                    .intoArray(bounds, to + k);
        }
    }

    @Override
    public int boundsBelow(int[] bounds, int at, int[] drifts, int limit, int[] words, int[] places) {
        int half = drifts.length / 2;
        IntVector bar = IntVector.broadcast(I, limit);
        IntVector lowHalf = IntVector.broadcast(I, 0xFFFF);
        int found = 0;
        for (int side = 0; side < 2; side++) {
            for (int from = 0; from < half; from += 32 * FLOATS) {
                IntVector signs = IntVector.broadcast(I, 0);
                for (int v = 0, vectors = Math.min(32, (half - from) / FLOATS); v < vectors; v++) {
                    signs = IntVector.fromArray(I, bounds, at + from + v * FLOATS)
                            .lanewise(VectorOperators.LSHR, 16 * side)
                            .and(lowHalf)
                            .sub(IntVector.fromArray(I, drifts, side * half + from + v * FLOATS))
                            .sub(bar)
                            .lanewise(VectorOperators.ASHR, 31)
                            .and(IntVector.broadcast(I, BITS[v]))
                            .or(signs);
                }
                IntVector.broadcast(I, 0).or(signs).intoArray(words, 0);
                found = list(words, side * half + from, places, found);
            }
        }
        return found;
    }
}
