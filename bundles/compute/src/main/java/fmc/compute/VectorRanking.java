package fmc.compute;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The float32 loops on the Vector API. Vectors stay in local variables of plain counted loops, written out in full: JDK 17 boxes any that cross a call, rotate between variables or live in a do-while loop. */
abstract class VectorRanking implements Arithmetic {
    static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> I = IntVector.SPECIES_PREFERRED;
    private static final int[] PLACES = IntStream.range(0, RUN).toArray();
    private static final int FLOATS = F.length();

    /** Four rows against two vectors of codes at a time: eight sums in registers. */
    @Override
    public void score(
            float[] rows, float[] offsets, int width, int[] list, int at, float[] runs, float[] scores, int to) {
        int row0 = list[at] * width;
        int row1 = list[at + 1] * width;
        int row2 = list[at + 2] * width;
        int row3 = list[at + 3] * width;
        int codes = runs.length / (width + 1);
        for (int k = 0; k < codes; k += 2 * FLOATS) {
            int run = (k & -RUN) * (width + 1) + (k & (RUN - 1));
            FloatVector a = FloatVector.fromArray(F, runs, run + width * RUN);
            FloatVector b = FloatVector.fromArray(F, runs, run + width * RUN + FLOATS);
            FloatVector x;
            x = FloatVector.broadcast(F, offsets[list[at]]);
            FloatVector scoreA0 = a.add(x);
            FloatVector scoreB0 = b.add(x);
            x = FloatVector.broadcast(F, offsets[list[at + 1]]);
            FloatVector scoreA1 = a.add(x);
            FloatVector scoreB1 = b.add(x);
            x = FloatVector.broadcast(F, offsets[list[at + 2]]);
            FloatVector scoreA2 = a.add(x);
            FloatVector scoreB2 = b.add(x);
            x = FloatVector.broadcast(F, offsets[list[at + 3]]);
            FloatVector scoreA3 = a.add(x);
            FloatVector scoreB3 = b.add(x);
            for (int from = 0; from < width; from += SEGMENT) {
                FloatVector a0 = FloatVector.zero(F);
                FloatVector a1 = a0;
                FloatVector a2 = a0;
                FloatVector a3 = a0;
                FloatVector b0 = a0;
                FloatVector b1 = a0;
                FloatVector b2 = a0;
                FloatVector b3 = a0;
                for (int c = from, end = Math.min(width, from + SEGMENT); c < end; c++) {
                    a = FloatVector.fromArray(F, runs, run + c * RUN);
                    b = FloatVector.fromArray(F, runs, run + c * RUN + FLOATS);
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
                }
                scoreA0 = scoreA0.add(a0);
                scoreB0 = scoreB0.add(b0);
                scoreA1 = scoreA1.add(a1);
                scoreB1 = scoreB1.add(b1);
                scoreA2 = scoreA2.add(a2);
                scoreB2 = scoreB2.add(b2);
                scoreA3 = scoreA3.add(a3);
                scoreB3 = scoreB3.add(b3);
            }
            int out = to * codes + k;
            scoreA0.intoArray(scores, out);
            scoreB0.intoArray(scores, out + FLOATS);
            scoreA1.intoArray(scores, out + codes);
            scoreB1.intoArray(scores, out + codes + FLOATS);
            scoreA2.intoArray(scores, out + 2 * codes);
            scoreB2.intoArray(scores, out + 2 * codes + FLOATS);
            scoreA3.intoArray(scores, out + 3 * codes);
            scoreB3.intoArray(scores, out + 3 * codes + FLOATS);
        }
    }

    @Override
    public void least(float[] scores, int rows, int codes, int mask, int[] keys) {
        IntVector high = IntVector.broadcast(I, mask);
        for (int r = 0; r < rows; r++) {
            IntVector first = IntVector.broadcast(I, Integer.MAX_VALUE);
            IntVector second = first;
            IntVector places = IntVector.fromArray(I, PLACES, 0);
            for (int k = 0; k < codes; k += FLOATS) {
                IntVector key = FloatVector.fromArray(F, scores, r * codes + k)
                        .reinterpretAsInts()
                        .and(high)
                        .or(places);
                second = second.min(first.max(key));
                first = first.min(key);
                places = places.add(IntVector.broadcast(I, FLOATS));
            }
            int least = first.reduceLanes(VectorOperators.MIN);
            keys[2 * r] = least;
            keys[2 * r + 1] =
                    first.blend(second, first.eq(IntVector.broadcast(I, least))).reduceLanes(VectorOperators.MIN);
        }
    }

    @Override
    public void rankTile(float[] tiles, int tile, int width, float[] batches, int[] keys) {
        for (int r = 0; r < RUN; r += 2 * FLOATS) {
            rankRows(tiles, tile * (width + 1) * RUN + r, width, batches, keys, r);
        }
    }

    /** Two vectors of rows against four codes at a time. */
    private static void rankRows(float[] tiles, int rows, int width, float[] batches, int[] keys, int r) {
        int codes = batches.length / (width + 1);
        IntVector high = IntVector.broadcast(I, -TILE_CODES);
        IntVector firstA = IntVector.broadcast(I, Integer.MAX_VALUE);
        IntVector secondA = firstA;
        IntVector thirdA = firstA;
        IntVector firstB = firstA;
        IntVector secondB = firstA;
        IntVector thirdB = firstA;
        for (int k = 0; k < codes; k += BATCH) {
            int batch = k * (width + 1);
            FloatVector a = FloatVector.fromArray(F, tiles, rows + width * RUN);
            FloatVector b = FloatVector.fromArray(F, tiles, rows + width * RUN + FLOATS);
            FloatVector m;
            m = FloatVector.broadcast(F, batches[batch + width * BATCH]);
            FloatVector a0 = a.add(m);
            FloatVector b0 = b.add(m);
            m = FloatVector.broadcast(F, batches[batch + width * BATCH + 1]);
            FloatVector a1 = a.add(m);
            FloatVector b1 = b.add(m);
            m = FloatVector.broadcast(F, batches[batch + width * BATCH + 2]);
            FloatVector a2 = a.add(m);
            FloatVector b2 = b.add(m);
            m = FloatVector.broadcast(F, batches[batch + width * BATCH + 3]);
            FloatVector a3 = a.add(m);
            FloatVector b3 = b.add(m);
            for (int c = 0; c < width; c++) {
                a = FloatVector.fromArray(F, tiles, rows + c * RUN);
                b = FloatVector.fromArray(F, tiles, rows + c * RUN + FLOATS);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH]);
                a0 = a.fma(m, a0);
                b0 = b.fma(m, b0);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH + 1]);
                a1 = a.fma(m, a1);
                b1 = b.fma(m, b1);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH + 2]);
                a2 = a.fma(m, a2);
                b2 = b.fma(m, b2);
                m = FloatVector.broadcast(F, batches[batch + c * BATCH + 3]);
                a3 = a.fma(m, a3);
                b3 = b.fma(m, b3);
            }
            IntVector code;
            IntVector key;
            code = IntVector.broadcast(I, k);
            key = a0.reinterpretAsInts().and(high).or(code);
            thirdA = thirdA.min(secondA.max(key));
            secondA = secondA.min(firstA.max(key));
            firstA = firstA.min(key);
            key = b0.reinterpretAsInts().and(high).or(code);
            thirdB = thirdB.min(secondB.max(key));
            secondB = secondB.min(firstB.max(key));
            firstB = firstB.min(key);
            code = IntVector.broadcast(I, k + 1);
            key = a1.reinterpretAsInts().and(high).or(code);
            thirdA = thirdA.min(secondA.max(key));
            secondA = secondA.min(firstA.max(key));
            firstA = firstA.min(key);
            key = b1.reinterpretAsInts().and(high).or(code);
            thirdB = thirdB.min(secondB.max(key));
            secondB = secondB.min(firstB.max(key));
            firstB = firstB.min(key);
            code = IntVector.broadcast(I, k + 2);
            key = a2.reinterpretAsInts().and(high).or(code);
            thirdA = thirdA.min(secondA.max(key));
            secondA = secondA.min(firstA.max(key));
            firstA = firstA.min(key);
            key = b2.reinterpretAsInts().and(high).or(code);
            thirdB = thirdB.min(secondB.max(key));
            secondB = secondB.min(firstB.max(key));
            firstB = firstB.min(key);
            code = IntVector.broadcast(I, k + 3);
            key = a3.reinterpretAsInts().and(high).or(code);
            thirdA = thirdA.min(secondA.max(key));
            secondA = secondA.min(firstA.max(key));
            firstA = firstA.min(key);
            key = b3.reinterpretAsInts().and(high).or(code);
            thirdB = thirdB.min(secondB.max(key));
            secondB = secondB.min(firstB.max(key));
            firstB = firstB.min(key);
        }
        firstA.intoArray(keys, r);
        secondA.intoArray(keys, r + RUN);
        thirdA.intoArray(keys, r + 2 * RUN);
        firstB.intoArray(keys, r + FLOATS);
        secondB.intoArray(keys, r + FLOATS + RUN);
        thirdB.intoArray(keys, r + FLOATS + 2 * RUN);
    }
}
