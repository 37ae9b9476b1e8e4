package fmc.compute;

import fmc.api.Matrix;
import fmc.api.data.Block;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The loops on the Vector API. Vectors stay in local variables of plain counted loops, written out in full: JDK 17 boxes any that cross a call, rotate between variables or live in a do-while loop. */
final class Vectorised implements Arithmetic {
    private static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> I = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> D = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> HALF = F.withShape(VectorShape.forBitSize(F.vectorBitSize() / 2));
    private static final int[] PLACES = IntStream.range(0, RUN).toArray();
    private static final int FLOATS = F.length();
    private static final int DOUBLES = D.length();

    private final Scalar tail = new Scalar();

    static int bits() {
        return F.vectorBitSize();
    }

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

    @Override
    public void gather(
            Block block,
            int[] list,
            int from,
            int to,
            int[] codes,
            double[] weights,
            double[] means,
            double[] sums,
            double[] errors) {
        int c = 0;
        for (; c + DOUBLES <= block.width(); c += DOUBLES) {
            gatherColumns(block, c, list, from, to, codes, weights, means, sums, errors);
        }
        for (; c < block.width(); c++) {
            Scalar.gatherColumn(block, c, list, from, to, codes, weights, means, sums, errors);
        }
    }

    private static void gatherColumns(
            Block block,
            int column,
            int[] list,
            int from,
            int to,
            int[] codes,
            double[] weights,
            double[] means,
            double[] sums,
            double[] errors) {
        int width = block.width();
        float[] floats = block.floats();
        double[] doubles = block.doubles();
        DoubleVector error = DoubleVector.fromArray(D, errors, column);
        for (int i = from; i < to; i++) {
            int r = list[i];
            DoubleVector x = floats != null
                    ? (DoubleVector) FloatVector.fromArray(HALF, floats, r * width + column)
                            .convertShape(VectorOperators.F2D, D, 0)
                    : DoubleVector.fromArray(D, doubles, r * width + column);
            DoubleVector weight = DoubleVector.broadcast(D, weights[r]);
            int at = codes[r] * width + column;
            DoubleVector.fromArray(D, sums, at).add(weight.mul(x)).intoArray(sums, at);
            DoubleVector offset = x.sub(DoubleVector.fromArray(D, means, at));
            error = error.add(weight.mul(offset.mul(offset)));
        }
        error.intoArray(errors, column);
    }

    @Override
    public void distances(double[] row, double[] byColumn, double[] costs) {
        int codes = costs.length;
        if (codes < 2 * DOUBLES) {
            tail.distances(row, byColumn, costs);
            return;
        }
        // The last run overlaps the one before it, and writes the same values again.
        for (int next = 0; next < codes; next += 2 * DOUBLES) {
            int k = Math.min(next, codes - 2 * DOUBLES);
            DoubleVector low = DoubleVector.zero(D);
            DoubleVector high = low;
            for (int c = 0; c < row.length; c++) {
                if (!Double.isNaN(row[c])) {
                    DoubleVector x = DoubleVector.broadcast(D, row[c]);
                    DoubleVector offset = x.sub(DoubleVector.fromArray(D, byColumn, c * codes + k));
                    low = low.add(offset.mul(offset));
                    offset = x.sub(DoubleVector.fromArray(D, byColumn, c * codes + k + DOUBLES));
                    high = high.add(offset.mul(offset));
                }
            }
            low.intoArray(costs, k);
            high.intoArray(costs, k + DOUBLES);
        }
    }

    @Override
    public void pull(double[] row, double[] steps, int from, int to, double[] byColumn) {
        int k = from;
        for (; k + DOUBLES <= to; k += DOUBLES) {
            DoubleVector step = DoubleVector.fromArray(D, steps, k);
            for (int c = 0; c < row.length; c++) {
                if (!Double.isNaN(row[c])) {
                    DoubleVector w = DoubleVector.fromArray(D, byColumn, c * steps.length + k);
                    w.add(step.mul(DoubleVector.broadcast(D, row[c]).sub(w))).intoArray(byColumn, c * steps.length + k);
                }
            }
        }
        tail.pull(row, steps, k, to, byColumn);
    }

    @Override
    public void addScaled(double scale, double[] from, int fromAt, double[] to, int toAt, int length) {
        int i = 0;
        DoubleVector factor = DoubleVector.broadcast(D, scale);
        for (; i + DOUBLES <= length; i += DOUBLES) {
            DoubleVector.fromArray(D, to, toAt + i)
                    .add(factor.mul(DoubleVector.fromArray(D, from, fromAt + i)))
                    .intoArray(to, toAt + i);
        }
        tail.addScaled(scale, from, fromAt + i, to, toAt + i, length - i);
    }

    @Override
    public void average(Entries entries, Matrix values, Matrix means, int at) {
        int width = values.columns();
        if (width < DOUBLES) {
            tail.average(entries, values, means, at);
            return;
        }
        double[] in = values.values();
        int[] outputs = entries.outputs;
        double[] probabilities = entries.probabilities;
        for (int next = 0; next < width; next += DOUBLES) {
            int c = Math.min(next, width - DOUBLES);
            DoubleVector sum = DoubleVector.zero(D);
            for (int e = entries.from; e < entries.to; e++) {
                sum = sum.add(DoubleVector.broadcast(D, probabilities[e])
                        .mul(DoubleVector.fromArray(D, in, outputs[e] * width + c)));
            }
            sum.intoArray(means.values(), at * width + c);
        }
    }

    @Override
    public void scatter(Entries entries, Matrix values, int at, Matrix sums) {
        int width = values.columns();
        double[] out = sums.values();
        int[] outputs = entries.outputs;
        double[] probabilities = entries.probabilities;
        int c = 0;
        for (; c + DOUBLES <= width; c += DOUBLES) {
            DoubleVector value = DoubleVector.fromArray(D, values.values(), at * width + c);
            for (int e = entries.from; e < entries.to; e++) {
                int to = outputs[e] * width + c;
                DoubleVector.fromArray(D, out, to)
                        .add(DoubleVector.broadcast(D, probabilities[e]).mul(value))
                        .intoArray(out, to);
            }
        }
        for (; c < width; c++) {
            Scalar.scatterColumn(entries, values.get(at, c), c, sums);
        }
    }

    @Override
    public void spread(Entries entries, Matrix values, Matrix variances, Matrix means, Matrix spreads, int at) {
        int width = values.columns();
        if (width < DOUBLES) {
            tail.spread(entries, values, variances, means, spreads, at);
            return;
        }
        double[] in = values.values();
        double[] inherited = variances.values();
        int[] outputs = entries.outputs;
        double[] probabilities = entries.probabilities;
        for (int next = 0; next < width; next += DOUBLES) {
            int c = Math.min(next, width - DOUBLES);
            DoubleVector mean = DoubleVector.fromArray(D, means.values(), at * width + c);
            DoubleVector sum = DoubleVector.zero(D);
            for (int e = entries.from; e < entries.to; e++) {
                int from = outputs[e] * width + c;
                DoubleVector offset = DoubleVector.fromArray(D, in, from).sub(mean);
                sum = sum.add(DoubleVector.broadcast(D, probabilities[e])
                        .mul(DoubleVector.fromArray(D, inherited, from).add(offset.mul(offset))));
            }
            sum.intoArray(spreads.values(), at * width + c);
        }
    }

    @Override
    public void multiplyAdd(double[] a, int rowStep, int innerStep, Matrix b, Matrix out) {
        int width = b.columns();
        int whole = width - width % DOUBLES;
        int fours = out.rows() - out.rows() % 4;
        for (int r = 0; r < fours; r += 4) {
            for (int c = 0; c < whole; c += DOUBLES) {
                multiplyAddFour(a, r * rowStep, rowStep, innerStep, b, c, out.values(), r * width + c);
            }
        }
        for (int r = 0; r < out.rows(); r++) {
            Scalar.multiplyAdd(a, r * rowStep, innerStep, b, out, r, r < fours ? whole : 0);
        }
    }

    private static void multiplyAddFour(
            double[] a, int start, int rowStep, int innerStep, Matrix b, int column, double[] sums, int at) {
        int width = b.columns();
        double[] right = b.values();
        DoubleVector s0 = DoubleVector.fromArray(D, sums, at);
        DoubleVector s1 = DoubleVector.fromArray(D, sums, at + width);
        DoubleVector s2 = DoubleVector.fromArray(D, sums, at + 2 * width);
        DoubleVector s3 = DoubleVector.fromArray(D, sums, at + 3 * width);
        for (int i = 0; i < b.rows(); i++) {
            DoubleVector value = DoubleVector.fromArray(D, right, i * width + column);
            int from = start + i * innerStep;
            s0 = s0.add(DoubleVector.broadcast(D, a[from]).mul(value));
            s1 = s1.add(DoubleVector.broadcast(D, a[from + rowStep]).mul(value));
            s2 = s2.add(DoubleVector.broadcast(D, a[from + 2 * rowStep]).mul(value));
            s3 = s3.add(DoubleVector.broadcast(D, a[from + 3 * rowStep]).mul(value));
        }
        s0.intoArray(sums, at);
        s1.intoArray(sums, at + width);
        s2.intoArray(sums, at + 2 * width);
        s3.intoArray(sums, at + 3 * width);
    }
}
