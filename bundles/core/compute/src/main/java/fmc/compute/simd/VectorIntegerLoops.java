package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops that score codes in 16-bit integers, of which a vector holds twice as many as it does floats. {@link VectorScoreLoops}
 * says how such loops must be written.
 */
abstract class VectorIntegerLoops extends VectorScoreLoops {
    private static final VectorSpecies<Short> S = ShortVector.SPECIES_PREFERRED;

    /** Adding this to a small number leaves its nearest integer in the last bits. */
    static final float ROUNDER = 0x1.8p23f;

    @Override
    public float squares(float[] rows, int start, float[] centre, int from, int to) {
        FloatVector zero = FloatVector.zero(F);
        FloatVector sum = zero;
        for (int next = from; next < to; next += FLOATS) {
            int c = Math.min(next, to - FLOATS);
            FloatVector x = FloatVector.fromArray(F, rows, start + c).sub(FloatVector.fromArray(F, centre, c));
            sum = timesPlus(x, x, sum);
        }
        return zero.add(sum).reduceLanes(VectorOperators.ADD);
    }

    @Override
    public float quantise(float[] rows, int start, float[] centre, float scale, int[] into, int at) {
        int second = centre.length / 2;
        int half = centre.length - second;
        FloatVector scales = FloatVector.broadcast(F, scale);
        FloatVector rounder = FloatVector.broadcast(F, ROUNDER);
        IntVector lowBits = IntVector.broadcast(I, 0xFFFF);
        FloatVector zero = FloatVector.zero(F);
        FloatVector errors = zero;
        for (int next = 0; next < half; next += FLOATS) {
            int c = Math.min(next, half - FLOATS);
            FloatVector low = FloatVector.fromArray(F, rows, start + c)
                    .sub(FloatVector.fromArray(F, centre, c))
                    .mul(scales);
            FloatVector high = FloatVector.fromArray(F, rows, start + second + c)
                    .sub(FloatVector.fromArray(F, centre, second + c))
                    .mul(scales);
            FloatVector roundedLow = low.add(rounder);
            FloatVector roundedHigh = high.add(rounder);
            roundedHigh
                    .reinterpretAsInts()
                    .lanewise(VectorOperators.LSHL, 16)
                    .or(roundedLow.reinterpretAsInts().and(lowBits))
                    .intoArray(into, at + c);
            low = roundedLow.sub(rounder).sub(low);
            high = roundedHigh.sub(rounder).sub(high);
            errors = timesPlus(low, low, high.mul(high)).add(errors);
        }
        return zero.add(errors).reduceLanes(VectorOperators.ADD);
    }

    @Override
    public void integerScore(
            int[] rows,
            int row,
            int width,
            int from,
            int to,
            short[] runs,
            int first,
            int end,
            short[] sums,
            int stride) {
        int row0 = row * width;
        int row1 = (row + 1) * width;
        int row2 = (row + 2) * width;
        int row3 = (row + 3) * width;
        int row4 = (row + 4) * width;
        int row5 = (row + 5) * width;
        ShortVector zero = ShortVector.zero(S);
        for (int k = first; k < end; k += 2 * FLOATS) {
            int run = (k & -RUN) * width + (k & (RUN - 1));
            ShortVector a0 = zero;
            ShortVector a1 = zero;
            ShortVector a2 = zero;
            ShortVector a3 = zero;
            ShortVector a4 = zero;
            ShortVector a5 = zero;
            ShortVector b0 = zero;
            ShortVector b1 = zero;
            ShortVector b2 = zero;
            ShortVector b3 = zero;
            ShortVector b4 = zero;
            ShortVector b5 = zero;
            for (int c = from; c < to; c++) {
                ShortVector a = ShortVector.fromArray(S, runs, 2 * (run + c * RUN));
                ShortVector b = ShortVector.fromArray(S, runs, 2 * (run + c * RUN + FLOATS));
                ShortVector x;
                x = IntVector.broadcast(I, rows[row0 + c]).reinterpretAsShorts();
                a0 = a.mul(x).add(a0);
                b0 = b.mul(x).add(b0);
                x = IntVector.broadcast(I, rows[row1 + c]).reinterpretAsShorts();
                a1 = a.mul(x).add(a1);
                b1 = b.mul(x).add(b1);
                x = IntVector.broadcast(I, rows[row2 + c]).reinterpretAsShorts();
                a2 = a.mul(x).add(a2);
                b2 = b.mul(x).add(b2);
                x = IntVector.broadcast(I, rows[row3 + c]).reinterpretAsShorts();
                a3 = a.mul(x).add(a3);
                b3 = b.mul(x).add(b3);
                x = IntVector.broadcast(I, rows[row4 + c]).reinterpretAsShorts();
                a4 = a.mul(x).add(a4);
                b4 = b.mul(x).add(b4);
                x = IntVector.broadcast(I, rows[row5 + c]).reinterpretAsShorts();
                a5 = a.mul(x).add(a5);
                b5 = b.mul(x).add(b5);
            }
            int out = row * stride + k;
            zero.add(a0).intoArray(sums, 2 * out);
            zero.add(b0).intoArray(sums, 2 * (out + FLOATS));
            zero.add(a1).intoArray(sums, 2 * (out + stride));
            zero.add(b1).intoArray(sums, 2 * (out + stride + FLOATS));
            zero.add(a2).intoArray(sums, 2 * (out + 2 * stride));
            zero.add(b2).intoArray(sums, 2 * (out + 2 * stride + FLOATS));
            zero.add(a3).intoArray(sums, 2 * (out + 3 * stride));
            zero.add(b3).intoArray(sums, 2 * (out + 3 * stride + FLOATS));
            zero.add(a4).intoArray(sums, 2 * (out + 4 * stride));
            zero.add(b4).intoArray(sums, 2 * (out + 4 * stride + FLOATS));
            zero.add(a5).intoArray(sums, 2 * (out + 5 * stride));
            zero.add(b5).intoArray(sums, 2 * (out + 5 * stride + FLOATS));
        }
    }

    @Override
    public void addIntegerScores(
            short[] sums, int at, float factor, float shift, float[] units, float[] bases, int baseAt, float[] scores) {
        FloatVector factors = FloatVector.broadcast(F, factor);
        FloatVector shifts = FloatVector.broadcast(F, -shift);
        FloatVector rounder = FloatVector.broadcast(F, ROUNDER);
        IntVector rounderBits = IntVector.broadcast(I, Float.floatToRawIntBits(ROUNDER));
        for (int k = 0; k < units.length; k += FLOATS) {
            IntVector halves = ShortVector.fromArray(S, sums, 2 * (at + k)).reinterpretAsInts();
            FloatVector sum = halves.lanewise(VectorOperators.LSHL, 16)
                    .lanewise(VectorOperators.ASHR, 16)
                    .add(halves.lanewise(VectorOperators.ASHR, 16))
                    .add(rounderBits)
                    .reinterpretAsFloats()
                    .sub(rounder);
            timesPlus(
                            timesPlus(sum, factors, shifts),
                            FloatVector.fromArray(F, units, k),
                            FloatVector.fromArray(F, bases, baseAt + k))
                    .intoArray(scores, at + k);
        }
    }
}
