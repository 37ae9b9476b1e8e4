package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The loops that score codes in float32, and pick out the low scores. These and all other vector loops are written so that JDK 17
 * never boxes a vector, which costs five times the time or more. Vectors stay in local variables of plain counted loops, and
 * none crosses a call (but for {@link Fused}) or comes from either of two branches. One that a loop carries is only ever an
 * argument, never a receiver, since its class is then known only from a profile that may be missing: hence the products
 * with 1 and the sums with 0. A shift is always by a constant: if its count comes from a loop, JDK 17 may shift only the first lane.
 */
abstract class VectorScoreLoops implements RankingLoops {
    static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> I = IntVector.SPECIES_PREFERRED;
    static final int FLOATS = F.length();
    static final int[] PLACES = new int[RUN];
    static final int[] BITS = new int[32];

    /** Zeros and then ones. A row's last vector overlaps the one before, and a vector from here blanks the overlap. */
    static final float[] TAILS = new float[2 * FLOATS];

    /** For {@link #list}: bit v of a lane's word stands for vector v. */
    private static final int[] BY_VECTOR = new int[Long.SIZE + 1];

    static {
        for (int i = 0; i < 32; i++) {
            PLACES[i] = i;
            BITS[i] = 1 << i;
            TAILS[FLOATS + i % FLOATS] = 1;
            BY_VECTOR[i] = i * FLOATS;
            BY_VECTOR[32 + i] = i * FLOATS + 1;
        }
    }

    static int bits() {
        return F.vectorBitSize();
    }

    @Override
    public int lanes() {
        return FLOATS;
    }

    /** Twelve sums in registers. That is all that the compiler will inline, so even {@link Fused} would box a vector here. */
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
        int row0 = list[at] * width;
        int row1 = list[at + 1] * width;
        int row2 = list[at + 2] * width;
        int row3 = list[at + 3] * width;
        int row4 = list[at + 4] * width;
        int row5 = list[at + 5] * width;
        for (int from = 0; from < width; from += SEGMENT) {
            int stop = Math.min(width, from + SEGMENT);
            // The first segment is added to b, and the others to the scores so far.
            float[] bases = from == 0 ? runs : scores;
            int step = from == 0 ? 0 : stride;
            for (int k = first; k < end; k += 2 * FLOATS) {
                int run = (k & -RUN) * (width + 1) + (k & (RUN - 1));
                FloatVector zero = FloatVector.zero(F);
                FloatVector a0 = zero;
                FloatVector a1 = zero;
                FloatVector a2 = zero;
                FloatVector a3 = zero;
                FloatVector a4 = zero;
                FloatVector a5 = zero;
                FloatVector b0 = zero;
                FloatVector b1 = zero;
                FloatVector b2 = zero;
                FloatVector b3 = zero;
                FloatVector b4 = zero;
                FloatVector b5 = zero;
                for (int c = from; c < stop; c++) {
                    FloatVector a = FloatVector.fromArray(F, runs, run + c * RUN);
                    FloatVector b = FloatVector.fromArray(F, runs, run + c * RUN + FLOATS);
                    FloatVector x;
                    x = FloatVector.broadcast(F, rows[row0 + c]);
                    a0 = a.fma(x, a0);
                    b0 = b.fma(x, b0);
                    x = FloatVector.broadcast(F, rows[row1 + c]);
                    a1 = a.fma(x, a1);
                    b1 = b.fma(x, b1);
                    x = FloatVector.broadcast(F, rows[row2 + c]);
                    a2 = a.fma(x, a2);
                    b2 = b.fma(x, b2);
                    x = FloatVector.broadcast(F, rows[row3 + c]);
                    a3 = a.fma(x, a3);
                    b3 = b.fma(x, b3);
                    x = FloatVector.broadcast(F, rows[row4 + c]);
                    a4 = a.fma(x, a4);
                    b4 = b.fma(x, b4);
                    x = FloatVector.broadcast(F, rows[row5 + c]);
                    a5 = a.fma(x, a5);
                    b5 = b.fma(x, b5);
                }
                int out = to + k;
                int base = from == 0 ? run + width * RUN : out;
                FloatVector.fromArray(F, bases, base).add(a0).intoArray(scores, out);
                FloatVector.fromArray(F, bases, base + FLOATS).add(b0).intoArray(scores, out + FLOATS);
                FloatVector.fromArray(F, bases, base + step).add(a1).intoArray(scores, out + stride);
                FloatVector.fromArray(F, bases, base + step + FLOATS).add(b1).intoArray(scores, out + stride + FLOATS);
                FloatVector.fromArray(F, bases, base + 2 * step).add(a2).intoArray(scores, out + 2 * stride);
                FloatVector.fromArray(F, bases, base + 2 * step + FLOATS)
                        .add(b2)
                        .intoArray(scores, out + 2 * stride + FLOATS);
                FloatVector.fromArray(F, bases, base + 3 * step).add(a3).intoArray(scores, out + 3 * stride);
                FloatVector.fromArray(F, bases, base + 3 * step + FLOATS)
                        .add(b3)
                        .intoArray(scores, out + 3 * stride + FLOATS);
                FloatVector.fromArray(F, bases, base + 4 * step).add(a4).intoArray(scores, out + 4 * stride);
                FloatVector.fromArray(F, bases, base + 4 * step + FLOATS)
                        .add(b4)
                        .intoArray(scores, out + 4 * stride + FLOATS);
                FloatVector.fromArray(F, bases, base + 5 * step).add(a5).intoArray(scores, out + 5 * stride);
                FloatVector.fromArray(F, bases, base + 5 * step + FLOATS)
                        .add(b5)
                        .intoArray(scores, out + 5 * stride + FLOATS);
            }
        }
    }

    @Override
    public void dots(float[] left, float[] right, int width, int[] lefts, int[] rights, int count, float[] products) {
        int last = width - FLOATS;
        FloatVector tail = FloatVector.fromArray(F, TAILS, ((width - 1) & (FLOATS - 1)) + 1);
        for (int i = 0; i < count; i += BATCH) {
            int left0 = lefts[i] * width;
            int right0 = rights[i] * width;
            int left1 = lefts[i + 1] * width;
            int right1 = rights[i + 1] * width;
            int left2 = lefts[i + 2] * width;
            int right2 = rights[i + 2] * width;
            int left3 = lefts[i + 3] * width;
            int right3 = rights[i + 3] * width;
            FloatVector sum0 = FloatVector.zero(F);
            FloatVector sum1 = sum0;
            FloatVector sum2 = sum0;
            FloatVector sum3 = sum0;
            for (int c = 0; c < last; c += FLOATS) {
                sum0 = timesPlus(
                        FloatVector.fromArray(F, left, left0 + c), FloatVector.fromArray(F, right, right0 + c), sum0);
                sum1 = timesPlus(
                        FloatVector.fromArray(F, left, left1 + c), FloatVector.fromArray(F, right, right1 + c), sum1);
                sum2 = timesPlus(
                        FloatVector.fromArray(F, left, left2 + c), FloatVector.fromArray(F, right, right2 + c), sum2);
                sum3 = timesPlus(
                        FloatVector.fromArray(F, left, left3 + c), FloatVector.fromArray(F, right, right3 + c), sum3);
            }
            products[i] = FloatVector.fromArray(F, left, left0 + last)
                    .mul(FloatVector.fromArray(F, right, right0 + last))
                    .mul(tail)
                    .add(sum0)
                    .reduceLanes(VectorOperators.ADD);
            products[i + 1] = FloatVector.fromArray(F, left, left1 + last)
                    .mul(FloatVector.fromArray(F, right, right1 + last))
                    .mul(tail)
                    .add(sum1)
                    .reduceLanes(VectorOperators.ADD);
            products[i + 2] = FloatVector.fromArray(F, left, left2 + last)
                    .mul(FloatVector.fromArray(F, right, right2 + last))
                    .mul(tail)
                    .add(sum2)
                    .reduceLanes(VectorOperators.ADD);
            products[i + 3] = FloatVector.fromArray(F, left, left3 + last)
                    .mul(FloatVector.fromArray(F, right, right3 + last))
                    .mul(tail)
                    .add(sum3)
                    .reduceLanes(VectorOperators.ADD);
        }
    }

    @Override
    public void addScaled(float scale, float[] from, int fromAt, float[] to, int toAt, int length) {
        FloatVector factor = FloatVector.broadcast(F, scale);
        int last = length - FLOATS;
        FloatVector end = timesPlus(
                FloatVector.fromArray(F, from, fromAt + last), factor, FloatVector.fromArray(F, to, toAt + last));
        for (int i = 0; i < last; i += FLOATS) {
            timesPlus(FloatVector.fromArray(F, from, fromAt + i), factor, FloatVector.fromArray(F, to, toAt + i))
                    .intoArray(to, toAt + i);
        }
        FloatVector.zero(F).add(end).intoArray(to, toAt + last);
    }

    /** A key is the bits of level − score, whose last ones give way to the number of its vector. Each lane keeps its two greatest. */
    @Override
    public void nearLeast(float[] scores, int rows, int stride, int count, float level, int[] places, double[] others) {
        int mask = RankingLoops.mask(count / FLOATS);
        FloatVector levels = FloatVector.broadcast(F, level);
        IntVector high = IntVector.broadcast(I, mask);
        IntVector zero = IntVector.broadcast(I, 0);
        IntVector one = IntVector.broadcast(I, 1);
        IntVector lanes = IntVector.fromArray(I, PLACES, 0);
        for (int r = 0; r < rows; r++) {
            IntVector first = zero;
            IntVector second = zero;
            IntVector number = zero;
            for (int k = r * stride, end = k + count; k < end; k += FLOATS) {
                IntVector key = levels.sub(FloatVector.fromArray(F, scores, k))
                        .reinterpretAsInts()
                        .and(high)
                        .or(number);
                second = key.min(first).max(second);
                first = key.max(first);
                number = one.add(number);
            }
            int top = zero.max(first).reduceLanes(VectorOperators.MAX);
            int lane = IntVector.broadcast(I, top)
                    .sub(first)
                    .min(one)
                    .lanewise(VectorOperators.LSHL, 8)
                    .or(lanes)
                    .reduceLanes(VectorOperators.MIN);
            IntVector otherLanes = zero.sub(IntVector.broadcast(I, lane)
                    .lanewise(VectorOperators.XOR, lanes)
                    .min(one));
            int next = otherLanes.and(first).max(second).reduceLanes(VectorOperators.MAX);
            places[r] = (top & ~mask) * FLOATS + lane;
            others[r] = (double) level - Float.intBitsToFloat((next | ~mask) + 1);
        }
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
            found = list(words, from, BY_VECTOR, places, found);
        }
        return found;
    }

    /** Lists the places whose bits are set, two lanes at a time. Writing four whether or not they count spares a branch. */
    static int list(int[] words, int from, int[] offsets, int[] places, int count) {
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
                    places[found + i] = from + lane + offsets[Long.numberOfTrailingZeros(bits)];
                }
                found += 4;
            } while (bits != 0);
            found = end;
        }
        return found;
    }
}
