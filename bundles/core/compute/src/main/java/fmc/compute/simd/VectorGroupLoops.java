package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** The loops that search groups of codes, and tiles of rows. {@link VectorScoreLoops} says how such loops must be written. */
abstract class VectorGroupLoops extends VectorBoundLoops {
    @Override
    public void least(float[] scores, float[] offsets, int rows, int codes, int mask, int[] keys) {
        IntVector high = IntVector.broadcast(I, mask);
        for (int r = 0; r < rows; r++) {
            IntVector first = IntVector.broadcast(I, Integer.MAX_VALUE);
            IntVector second = first;
            IntVector places = IntVector.fromArray(I, PLACES, 0);
            for (int k = 0; k < codes; k += FLOATS) {
                IntVector key = FloatVector.fromArray(F, scores, r * codes + k)
                        .add(FloatVector.broadcast(F, offsets[r]))
                        .reinterpretAsInts()
                        .and(high)
                        .or(places);
                second = key.max(first).min(second);
                first = key.min(first);
                places = IntVector.broadcast(I, FLOATS).add(places);
            }
            first = IntVector.broadcast(I, Integer.MAX_VALUE).min(first);
            int least = first.reduceLanes(VectorOperators.MIN);
            keys[2 * r] = least;
            keys[2 * r + 1] =
                    first.blend(second, first.eq(IntVector.broadcast(I, least))).reduceLanes(VectorOperators.MIN);
        }
    }

    /** t + |t| is 2 max(t, 0), without the care over NaN that makes a maximum slow. */
    @Override
    public void bound(float[] scores, float[] offsets, int from, int to, DiscSizes discs, float[] bounds, int[] homes) {
        int places = discs.places();
        float[] sizes = discs.sizes();
        int mask = RankingLoops.mask(places);
        FloatVector half = FloatVector.broadcast(F, 0.5f);
        for (int r = from; r < to; r++) {
            IntVector least = IntVector.broadcast(I, Integer.MAX_VALUE);
            for (int g = 0; g < places; g += FLOATS) {
                int at = (r - from) * (DiscSizes.AXES + 1) * places + g;
                FloatVector slack = FloatVector.fromArray(F, sizes, 4 * places + g)
                        .add(FloatVector.broadcast(F, discs.rounding() * offsets[r]));
                FloatVector a = FloatVector.fromArray(F, scores, at + places);
                FloatVector b = FloatVector.fromArray(F, scores, at + 2 * places);
                FloatVector c = FloatVector.fromArray(F, scores, at + 3 * places);
                FloatVector across = FloatVector.fromArray(F, scores, at)
                        .add(FloatVector.broadcast(F, offsets[r]))
                        .sub(timesPlus(a, a, timesPlus(b, b, timesPlus(c, c, slack))));
                across = across.add(across.abs()).mul(half).sqrt().sub(FloatVector.fromArray(F, sizes, g));
                a = a.abs().sub(FloatVector.fromArray(F, sizes, places + g));
                b = b.abs().sub(FloatVector.fromArray(F, sizes, 2 * places + g));
                c = c.abs().sub(FloatVector.fromArray(F, sizes, 3 * places + g));
                FloatVector twice = across.mul(across.add(across.abs()));
                twice = timesPlus(a, a.add(a.abs()), timesPlus(b, b.add(b.abs()), timesPlus(c, c.add(c.abs()), twice)));
                FloatVector bound = twice.mul(half).sub(slack);
                bound.intoArray(bounds, r * places + g);
                least = bound.reinterpretAsInts()
                        .and(IntVector.broadcast(I, mask))
                        .or(IntVector.fromArray(I, PLACES, 0).add(IntVector.broadcast(I, g)))
                        .min(least);
            }
            homes[r] = IntVector.broadcast(I, Integer.MAX_VALUE).min(least).reduceLanes(VectorOperators.MIN) & ~mask;
        }
    }

    @Override
    public void within(float[] bounds, int[] list, int from, int to, float[] reaches, float[] pads, int[] words) {
        int perRow = (pads.length + 31) / 32;
        for (int word = 0; word < perRow; word++) {
            int end = Math.min(pads.length, 32 * word + 32);
            for (int i = from; i < to; i++) {
                int r = list[i];
                IntVector bits = IntVector.broadcast(I, 0);
                for (int g = 32 * word; g < end; g += FLOATS) {
                    FloatVector limit = FloatVector.fromArray(F, pads, g).add(FloatVector.broadcast(F, reaches[r]));
                    bits = FloatVector.fromArray(F, bounds, r * pads.length + g)
                            .sub(limit.mul(limit))
                            .reinterpretAsInts()
                            .lanewise(VectorOperators.ASHR, 31)
                            .and(IntVector.fromArray(I, BITS, g & 31))
                            .or(bits);
                }
                words[r * perRow + word] = IntVector.broadcast(I, 0).or(bits).reduceLanes(VectorOperators.OR);
            }
        }
    }

    @Override
    public void rankTile(float[] tile, int at, int stride, int width, float[] batches, int codes, int[] keys) {
        for (int r = 0; r < RUN; r += 2 * FLOATS) {
            rankRows(tile, at + r, stride, width, batches, codes, keys, r);
        }
    }

    /** Two vectors of rows against four codes at a time. */
    private static void rankRows(
            float[] tile, int at, int stride, int width, float[] batches, int codes, int[] keys, int r) {
        IntVector high = IntVector.broadcast(I, RankingLoops.mask(codes));
        IntVector top = IntVector.broadcast(I, Integer.MAX_VALUE);
        IntVector firstA = IntVector.broadcast(I, Integer.MAX_VALUE);
        IntVector secondA = firstA;
        IntVector thirdA = firstA;
        IntVector firstB = firstA;
        IntVector secondB = firstA;
        IntVector thirdB = firstA;
        for (int k = 0; k < codes; k += BATCH) {
            int batch = k * (width + 1);
            FloatVector a;
            FloatVector b;
            FloatVector m;
            FloatVector a0 = FloatVector.zero(F);
            FloatVector a1 = a0;
            FloatVector a2 = a0;
            FloatVector a3 = a0;
            FloatVector b0 = a0;
            FloatVector b1 = a0;
            FloatVector b2 = a0;
            FloatVector b3 = a0;
            for (int c = 0; c < width; c++) {
                a = FloatVector.fromArray(F, tile, at + c * stride);
                b = FloatVector.fromArray(F, tile, at + c * stride + FLOATS);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH]);
                a0 = timesPlus(a, m, a0);
                b0 = timesPlus(b, m, b0);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH + 1]);
                a1 = timesPlus(a, m, a1);
                b1 = timesPlus(b, m, b1);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH + 2]);
                a2 = timesPlus(a, m, a2);
                b2 = timesPlus(b, m, b2);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH + 3]);
                a3 = timesPlus(a, m, a3);
                b3 = timesPlus(b, m, b3);
            }
            a = FloatVector.fromArray(F, tile, at + width * stride);
            b = FloatVector.fromArray(F, tile, at + width * stride + FLOATS);
            IntVector code = IntVector.broadcast(I, k);
            m = FloatVector.broadcast(F, batches[batch + width * BATCH]);
            IntVector key = a.add(m).add(a0).reinterpretAsInts().and(high).or(code);
            thirdA = key.max(secondA).min(thirdA);
            secondA = key.max(firstA).min(secondA);
            firstA = key.min(firstA);
            key = b.add(m).add(b0).reinterpretAsInts().and(high).or(code);
            thirdB = key.max(secondB).min(thirdB);
            secondB = key.max(firstB).min(secondB);
            firstB = key.min(firstB);
            code = IntVector.broadcast(I, k + 1);
            m = FloatVector.broadcast(F, batches[batch + width * BATCH + 1]);
            key = a.add(m).add(a1).reinterpretAsInts().and(high).or(code);
            thirdA = key.max(secondA).min(thirdA);
            secondA = key.max(firstA).min(secondA);
            firstA = key.min(firstA);
            key = b.add(m).add(b1).reinterpretAsInts().and(high).or(code);
            thirdB = key.max(secondB).min(thirdB);
            secondB = key.max(firstB).min(secondB);
            firstB = key.min(firstB);
            code = IntVector.broadcast(I, k + 2);
            m = FloatVector.broadcast(F, batches[batch + width * BATCH + 2]);
            key = a.add(m).add(a2).reinterpretAsInts().and(high).or(code);
            thirdA = key.max(secondA).min(thirdA);
            secondA = key.max(firstA).min(secondA);
            firstA = key.min(firstA);
            key = b.add(m).add(b2).reinterpretAsInts().and(high).or(code);
            thirdB = key.max(secondB).min(thirdB);
            secondB = key.max(firstB).min(secondB);
            firstB = key.min(firstB);
            code = IntVector.broadcast(I, k + 3);
            m = FloatVector.broadcast(F, batches[batch + width * BATCH + 3]);
            key = a.add(m).add(a3).reinterpretAsInts().and(high).or(code);
            thirdA = key.max(secondA).min(thirdA);
            secondA = key.max(firstA).min(secondA);
            firstA = key.min(firstA);
            key = b.add(m).add(b3).reinterpretAsInts().and(high).or(code);
            thirdB = key.max(secondB).min(thirdB);
            secondB = key.max(firstB).min(secondB);
            firstB = key.min(firstB);
        }
        top.min(firstA).intoArray(keys, r);
        top.min(secondA).intoArray(keys, r + RUN);
        top.min(thirdA).intoArray(keys, r + 2 * RUN);
        top.min(firstB).intoArray(keys, r + FLOATS);
        top.min(secondB).intoArray(keys, r + FLOATS + RUN);
        top.min(thirdB).intoArray(keys, r + FLOATS + 2 * RUN);
    }
}
