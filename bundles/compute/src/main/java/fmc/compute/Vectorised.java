package fmc.compute;

import fmc.api.Matrix;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** The loops on the Vector API. Vectors stay in local variables, since the compiler boxes any that cross a call. */
final class Vectorised implements Arithmetic {
    private static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> I = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> D = DoubleVector.SPECIES_PREFERRED;
    private static final int FLOATS = F.length();
    private static final int DOUBLES = D.length();

    private final Scalar tail = new Scalar();

    static int bits() {
        return F.vectorBitSize();
    }

    @Override
    public void rank(
            float[] tiles, int tileCount, int width, float[] groups, int firstGroup, int groupCount, int[] keys) {
        for (int t = 0; t < tileCount; t++) {
            for (int r = 0; r < TILE; r += 2 * FLOATS) {
                rankRows(
                        tiles,
                        t * (width + 1) * TILE + r,
                        width,
                        groups,
                        firstGroup,
                        groupCount,
                        keys,
                        3 * t * TILE + r);
            }
        }
    }

    /** Two vectors of rows against four codes at a time: eight sums in registers. */
    private static void rankRows(
            float[] tiles, int tile, int width, float[] groups, int firstGroup, int groupCount, int[] keys, int at) {
        IntVector high = IntVector.broadcast(I, -CHUNK);
        IntVector firstA = IntVector.broadcast(I, Integer.MAX_VALUE);
        IntVector secondA = firstA;
        IntVector thirdA = firstA;
        IntVector firstB = firstA;
        IntVector secondB = firstA;
        IntVector thirdB = firstA;
        for (int g = 0; g < groupCount; g++) {
            int group = (firstGroup + g) * (width + 1) * GROUP;
            FloatVector a = FloatVector.fromArray(F, tiles, tile + width * TILE);
            FloatVector b = FloatVector.fromArray(F, tiles, tile + width * TILE + FLOATS);
            FloatVector m = FloatVector.broadcast(F, groups[group + width * GROUP]);
            FloatVector a0 = a.add(m);
            FloatVector b0 = b.add(m);
            m = FloatVector.broadcast(F, groups[group + width * GROUP + 1]);
            FloatVector a1 = a.add(m);
            FloatVector b1 = b.add(m);
            m = FloatVector.broadcast(F, groups[group + width * GROUP + 2]);
            FloatVector a2 = a.add(m);
            FloatVector b2 = b.add(m);
            m = FloatVector.broadcast(F, groups[group + width * GROUP + 3]);
            FloatVector a3 = a.add(m);
            FloatVector b3 = b.add(m);
            for (int c = 0; c < width; c++) {
                a = FloatVector.fromArray(F, tiles, tile + c * TILE);
                b = FloatVector.fromArray(F, tiles, tile + c * TILE + FLOATS);
                m = FloatVector.broadcast(F, groups[group + c * GROUP]);
                a0 = a.fma(m, a0);
                b0 = b.fma(m, b0);
                m = FloatVector.broadcast(F, groups[group + c * GROUP + 1]);
                a1 = a.fma(m, a1);
                b1 = b.fma(m, b1);
                m = FloatVector.broadcast(F, groups[group + c * GROUP + 2]);
                a2 = a.fma(m, a2);
                b2 = b.fma(m, b2);
                m = FloatVector.broadcast(F, groups[group + c * GROUP + 3]);
                a3 = a.fma(m, a3);
                b3 = b.fma(m, b3);
            }
            for (int i = 0; i < GROUP; i++) {
                IntVector code = IntVector.broadcast(I, g * GROUP + i);
                IntVector key = a0.reinterpretAsInts().and(high).or(code);
                thirdA = thirdA.min(secondA.max(key));
                secondA = secondA.min(firstA.max(key));
                firstA = firstA.min(key);
                key = b0.reinterpretAsInts().and(high).or(code);
                thirdB = thirdB.min(secondB.max(key));
                secondB = secondB.min(firstB.max(key));
                firstB = firstB.min(key);
                a0 = a1;
                a1 = a2;
                a2 = a3;
                b0 = b1;
                b1 = b2;
                b2 = b3;
            }
        }
        firstA.intoArray(keys, at);
        secondA.intoArray(keys, at + TILE);
        thirdA.intoArray(keys, at + 2 * TILE);
        firstB.intoArray(keys, at + FLOATS);
        secondB.intoArray(keys, at + FLOATS + TILE);
        thirdB.intoArray(keys, at + FLOATS + 2 * TILE);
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
