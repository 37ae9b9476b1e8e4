package fmc.compute.simd;

import static fmc.compute.simd.Fused.timesPlus;

import fmc.api.Matrix;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The float64 loops on codebooks, on the Vector API. */
public class VectorArithmetic extends VectorArithmeticOnRows {
    private static final VectorSpecies<Long> L = LongVector.SPECIES_PREFERRED;
    private static final long[] LANES = {0, 1, 2, 3, 4, 5, 6, 7};

    private final ScalarArithmetic tail = new ScalarArithmetic();

    /** A gap weighs 0 instead of being branched round, since JDK 17 boxes a vector that may come from either branch. */
    @Override
    public void distances(double[] row, double[] byColumn, double[] costs) {
        int codes = costs.length;
        if (codes < DOUBLES) {
            tail.distances(row, byColumn, costs);
            return;
        }
        // A run past the end moves back, and writes some values again.
        for (int next = 0; next < codes; next += 4 * DOUBLES) {
            int k0 = Math.min(next, codes - DOUBLES);
            int k1 = Math.min(next + DOUBLES, codes - DOUBLES);
            int k2 = Math.min(next + 2 * DOUBLES, codes - DOUBLES);
            int k3 = Math.min(next + 3 * DOUBLES, codes - DOUBLES);
            DoubleVector sum0 = DoubleVector.zero(D);
            DoubleVector sum1 = sum0;
            DoubleVector sum2 = sum0;
            DoubleVector sum3 = sum0;
            for (int c = 0; c < row.length; c++) {
                boolean gap = Double.isNaN(row[c]);
                DoubleVector x = DoubleVector.broadcast(D, gap ? 0.0 : row[c]);
                DoubleVector weight = DoubleVector.broadcast(D, gap ? 0.0 : 1.0);
                DoubleVector offset;
                offset = x.sub(DoubleVector.fromArray(D, byColumn, c * codes + k0))
                        .mul(weight);
                sum0 = offset.mul(offset).add(sum0);
                offset = x.sub(DoubleVector.fromArray(D, byColumn, c * codes + k1))
                        .mul(weight);
                sum1 = offset.mul(offset).add(sum1);
                offset = x.sub(DoubleVector.fromArray(D, byColumn, c * codes + k2))
                        .mul(weight);
                sum2 = offset.mul(offset).add(sum2);
                offset = x.sub(DoubleVector.fromArray(D, byColumn, c * codes + k3))
                        .mul(weight);
                sum3 = offset.mul(offset).add(sum3);
            }
            DoubleVector.broadcast(D, 1.0).mul(sum0).intoArray(costs, k0);
            DoubleVector.broadcast(D, 1.0).mul(sum1).intoArray(costs, k1);
            DoubleVector.broadcast(D, 1.0).mul(sum2).intoArray(costs, k2);
            DoubleVector.broadcast(D, 1.0).mul(sum3).intoArray(costs, k3);
        }
    }

    @Override
    public void absoluteDistances(double[] row, double[] byColumn, double[] costs) {
        int codes = costs.length;
        if (codes < DOUBLES) {
            tail.absoluteDistances(row, byColumn, costs);
            return;
        }
        for (int next = 0; next < codes; next += DOUBLES) {
            int k = Math.min(next, codes - DOUBLES);
            DoubleVector sum = DoubleVector.zero(D);
            for (int c = 0; c < row.length; c++) {
                boolean gap = Double.isNaN(row[c]);
                DoubleVector offset = DoubleVector.broadcast(D, gap ? 0.0 : row[c])
                        .sub(DoubleVector.fromArray(D, byColumn, c * codes + k));
                sum = offset.abs()
                        .mul(DoubleVector.broadcast(D, gap ? 0.0 : 1.0))
                        .add(sum);
            }
            DoubleVector.broadcast(D, 1.0).mul(sum).intoArray(costs, k);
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
    public void pullAndMeasure(double[] row, double[] steps, double[] next, double[] byColumn, double[] costs) {
        int codes = costs.length;
        for (int k = 0; k < codes; k += 2 * DOUBLES) {
            DoubleVector stepA = DoubleVector.fromArray(D, steps, k);
            DoubleVector stepB = DoubleVector.fromArray(D, steps, k + DOUBLES);
            DoubleVector sumA = DoubleVector.zero(D);
            DoubleVector sumB = sumA;
            for (int c = 0, at = k; c < row.length; c++, at += codes) {
                DoubleVector x = DoubleVector.broadcast(D, row[c]);
                DoubleVector a = DoubleVector.fromArray(D, byColumn, at);
                DoubleVector b = DoubleVector.fromArray(D, byColumn, at + DOUBLES);
                a = timesPlus(x.sub(a), stepA, a);
                b = timesPlus(x.sub(b), stepB, b);
                a.intoArray(byColumn, at);
                b.intoArray(byColumn, at + DOUBLES);
                x = DoubleVector.broadcast(D, next[c]);
                a = x.sub(a);
                b = x.sub(b);
                sumA = timesPlus(a, a, sumA);
                sumB = timesPlus(b, b, sumB);
            }
            DoubleVector.broadcast(D, 1.0).mul(sumA).intoArray(costs, k);
            DoubleVector.broadcast(D, 1.0).mul(sumB).intoArray(costs, k + DOUBLES);
        }
    }

    /** Such costs compare as their bits do. Each but the least then puts a high bit on its place. */
    @Override
    public int cheapest(double[] costs) {
        LongVector top = LongVector.broadcast(L, Long.MAX_VALUE);
        LongVector least = top;
        for (int k = 0; k < costs.length; k += DOUBLES) {
            least = DoubleVector.fromArray(D, costs, k).reinterpretAsLongs().min(least);
        }
        long bits = top.min(least).reduceLanes(VectorOperators.MIN);
        LongVector first = top;
        for (int k = 0; k < costs.length; k += DOUBLES) {
            first = DoubleVector.fromArray(D, costs, k)
                    .reinterpretAsLongs()
                    .sub(LongVector.broadcast(L, bits))
                    .min(LongVector.broadcast(L, 1L))
                    .lanewise(VectorOperators.LSHL, 32)
                    .or(LongVector.fromArray(L, LANES, 0).add(LongVector.broadcast(L, (long) k)))
                    .min(first);
        }
        return (int) top.min(first).reduceLanes(VectorOperators.MIN);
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
    public void average(SparseRow entries, Matrix values, Matrix means, int at) {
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
            int start = entries.base * width + c;
            DoubleVector sum = DoubleVector.zero(D);
            for (int e = entries.from; e < entries.to; e++) {
                sum = DoubleVector.broadcast(D, probabilities[e])
                        .mul(DoubleVector.fromArray(D, in, outputs[e] * width + start))
                        .add(sum);
            }
            DoubleVector.broadcast(D, 1.0).mul(sum).intoArray(means.values(), at * width + c);
        }
    }

    @Override
    public void scatter(SparseRow entries, Matrix values, int at, Matrix sums) {
        int width = values.columns();
        if (width < 4 * DOUBLES) {
            scatterByColumn(entries, values, at, sums);
            return;
        }
        // Wide outputs go one at a time, since a column of them would all fall on the same lines of the cache.
        for (int e = entries.from; e < entries.to; e++) {
            addScaled(
                    entries.probabilities[e],
                    values.values(),
                    at * width,
                    sums.values(),
                    (entries.base + entries.outputs[e]) * width,
                    width);
        }
    }

    private static void scatterByColumn(SparseRow entries, Matrix values, int at, Matrix sums) {
        int width = values.columns();
        double[] out = sums.values();
        int[] outputs = entries.outputs;
        double[] probabilities = entries.probabilities;
        int c = 0;
        for (; c + DOUBLES <= width; c += DOUBLES) {
            DoubleVector value = DoubleVector.fromArray(D, values.values(), at * width + c);
            int start = entries.base * width + c;
            for (int e = entries.from; e < entries.to; e++) {
                int to = outputs[e] * width + start;
                DoubleVector.fromArray(D, out, to)
                        .add(DoubleVector.broadcast(D, probabilities[e]).mul(value))
                        .intoArray(out, to);
            }
        }
        for (; c < width; c++) {
            ScalarArithmetic.scatterColumn(entries, values.get(at, c), c, sums);
        }
    }

    @Override
    public void spread(SparseRow entries, Matrix values, Matrix variances, Matrix means, Matrix spreads, int at) {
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
            int start = entries.base * width + c;
            DoubleVector sum = DoubleVector.zero(D);
            for (int e = entries.from; e < entries.to; e++) {
                int from = outputs[e] * width + start;
                DoubleVector offset = DoubleVector.fromArray(D, in, from).sub(mean);
                sum = DoubleVector.broadcast(D, probabilities[e])
                        .mul(DoubleVector.fromArray(D, inherited, from).add(offset.mul(offset)))
                        .add(sum);
            }
            DoubleVector.broadcast(D, 1.0).mul(sum).intoArray(spreads.values(), at * width + c);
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
            ScalarArithmetic.multiplyAdd(a, r * rowStep, innerStep, b, out, r, r < fours ? whole : 0);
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
            s0 = DoubleVector.broadcast(D, a[from]).mul(value).add(s0);
            s1 = DoubleVector.broadcast(D, a[from + rowStep]).mul(value).add(s1);
            s2 = DoubleVector.broadcast(D, a[from + 2 * rowStep]).mul(value).add(s2);
            s3 = DoubleVector.broadcast(D, a[from + 3 * rowStep]).mul(value).add(s3);
        }
        DoubleVector.broadcast(D, 1.0).mul(s0).intoArray(sums, at);
        DoubleVector.broadcast(D, 1.0).mul(s1).intoArray(sums, at + width);
        DoubleVector.broadcast(D, 1.0).mul(s2).intoArray(sums, at + 2 * width);
        DoubleVector.broadcast(D, 1.0).mul(s3).intoArray(sums, at + 3 * width);
    }
}
