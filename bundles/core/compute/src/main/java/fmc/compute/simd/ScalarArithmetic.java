package fmc.compute.simd;

import fmc.api.Matrix;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import java.util.Arrays;

/** The plain loops: the reference for the vector ones, and their tails. */
public final class ScalarArithmetic extends ScalarRankingLoops implements Arithmetic {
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
        for (int c = 0; c < block.width(); c++) {
            gatherColumn(block, c, list, from, to, codes, weights, means, sums, errors);
        }
    }

    static void gatherColumn(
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
        double error = errors[column];
        for (int i = from; i < to; i++) {
            int r = list[i];
            double x = block.get(r, column);
            int at = codes[r] * width + column;
            sums[at] += weights[r] * x;
            error += weights[r] * ((x - means[at]) * (x - means[at]));
        }
        errors[column] = error;
    }

    @Override
    public void addRounded(
            Block block, int[] list, int from, int to, int[] codes, double sign, double[] shifts, double[] sums) {
        addRounded(block, 0, list, from, to, codes, sign, shifts, sums);
    }

    /** The same from a column on. */
    static void addRounded(
            Block block,
            int first,
            int[] list,
            int from,
            int to,
            int[] codes,
            double sign,
            double[] shifts,
            double[] sums) {
        for (int c = first; c < shifts.length; c++) {
            for (int i = from; i < to; i++) {
                sums[codes[list[i]] * shifts.length + c] += sign * ((block.get(list[i], c) + shifts[c]) - shifts[c]);
            }
        }
    }

    @Override
    public void partialSquares(Block block, int row, double[] means, int code, double[] parts) {
        Arrays.fill(parts, 0);
        for (int c = 0; c < (block.width() & -PARTS); c++) {
            double offset = means[code * block.width() + c] - block.get(row, c);
            parts[c % PARTS] += offset * offset;
        }
    }

    @Override
    public void summarise(Block block, int from, int to, double[] sums, double[] least, double[] most) {
        summarise(block, 0, from, to, sums, least, most);
    }

    /** The same from a column on. */
    static void summarise(Block block, int first, int from, int to, double[] sums, double[] least, double[] most) {
        for (int c = first; c < sums.length; c++) {
            double sum = sums[c];
            for (int r = from; r < to; r++) {
                double x = block.get(r, c);
                sum += x;
                if (x <= least[c] || x >= most[c]) {
                    least[c] = Math.min(least[c], x);
                    most[c] = Math.max(most[c], x);
                }
            }
            sums[c] = sum;
        }
    }

    @Override
    public void centre(Block block, int row, double[] origin, double scale, double[] into, int at) {
        centre(block, 0, row, origin, scale, into, at);
    }

    /** The same from a column on. */
    static void centre(Block block, int first, int row, double[] origin, double scale, double[] into, int at) {
        for (int c = first; c < origin.length; c++) {
            into[at + c] = (block.get(row, c) - origin[c]) * scale;
        }
    }

    @Override
    public double narrow(double[] values, int from, double[] origin, double scale, float[] into, int at) {
        return narrow(values, 0, from, origin, scale, into, at);
    }

    /** The same from a column on. */
    static double narrow(double[] values, int first, int from, double[] origin, double scale, float[] into, int at) {
        double length = 0;
        for (int c = first; c < origin.length; c++) {
            double x = (values[from + c] - origin[c]) * scale;
            into[at + c] = (float) x;
            length += x * x;
        }
        return length;
    }

    @Override
    public void distances(double[] row, double[] byColumn, double[] costs) {
        int codes = costs.length;
        Arrays.fill(costs, 0);
        for (int c = 0; c < row.length; c++) {
            double x = row[c];
            if (!Double.isNaN(x)) {
                for (int k = 0; k < codes; k++) {
                    double offset = x - byColumn[c * codes + k];
                    costs[k] += offset * offset;
                }
            }
        }
    }

    @Override
    public void absoluteDistances(double[] row, double[] byColumn, double[] costs) {
        Arrays.fill(costs, 0);
        for (int c = 0; c < row.length; c++) {
            for (int k = 0; k < costs.length && !Double.isNaN(row[c]); k++) {
                costs[k] += Math.abs(row[c] - byColumn[c * costs.length + k]);
            }
        }
    }

    @Override
    public void pull(double[] row, double[] steps, int from, int to, double[] byColumn) {
        for (int c = 0; c < row.length && from < to; c++) {
            double x = row[c];
            if (!Double.isNaN(x)) {
                for (int k = from; k < to; k++) {
                    byColumn[c * steps.length + k] += steps[k] * (x - byColumn[c * steps.length + k]);
                }
            }
        }
    }

    @Override
    public void pullAndMeasure(double[] row, double[] steps, double[] next, double[] byColumn, double[] costs) {
        Arrays.fill(costs, 0);
        for (int c = 0; c < row.length; c++) {
            for (int k = 0, at = c * costs.length; k < costs.length; k++, at++) {
                byColumn[at] = timesPlus(row[c] - byColumn[at], steps[k], byColumn[at]);
                costs[k] = timesPlus(next[c] - byColumn[at], next[c] - byColumn[at], costs[k]);
            }
        }
    }

    private static double timesPlus(double a, double b, double c) {
        return Platform.FUSES ? Math.fma(a, b, c) : a * b + c;
    }

    @Override
    public int cheapest(double[] costs) {
        return WinnerTakeAll.winner(costs);
    }

    @Override
    public void addScaled(double scale, double[] from, int fromAt, double[] to, int toAt, int length) {
        for (int i = 0; i < length; i++) {
            to[toAt + i] += scale * from[fromAt + i];
        }
    }

    @Override
    public void average(SparseRow entries, Matrix values, Matrix means, int at) {
        int width = values.columns();
        double[] in = values.values();
        for (int c = 0; c < width; c++) {
            double sum = 0;
            for (int e = entries.from; e < entries.to; e++) {
                sum += entries.probabilities[e] * in[(entries.base + entries.outputs[e]) * width + c];
            }
            means.set(at, c, sum);
        }
    }

    @Override
    public void scatter(SparseRow entries, Matrix values, int at, Matrix sums) {
        for (int c = 0; c < values.columns(); c++) {
            scatterColumn(entries, values.get(at, c), c, sums);
        }
    }

    static void scatterColumn(SparseRow entries, double value, int column, Matrix sums) {
        double[] out = sums.values();
        for (int e = entries.from; e < entries.to; e++) {
            out[(entries.base + entries.outputs[e]) * sums.columns() + column] += entries.probabilities[e] * value;
        }
    }

    @Override
    public void spread(SparseRow entries, Matrix values, Matrix variances, Matrix means, Matrix spreads, int at) {
        int width = values.columns();
        for (int c = 0; c < width; c++) {
            double mean = means.get(at, c);
            double sum = 0;
            for (int e = entries.from; e < entries.to; e++) {
                int from = (entries.base + entries.outputs[e]) * width + c;
                double offset = values.values()[from] - mean;
                sum += entries.probabilities[e] * (variances.values()[from] + offset * offset);
            }
            spreads.set(at, c, sum);
        }
    }

    @Override
    public void multiplyAdd(double[] a, int rowStep, int innerStep, Matrix b, Matrix out) {
        for (int r = 0; r < out.rows(); r++) {
            multiplyAdd(a, r * rowStep, innerStep, b, out, r, 0);
        }
    }

    static void multiplyAdd(double[] a, int start, int innerStep, Matrix b, Matrix out, int row, int firstColumn) {
        int width = b.columns();
        double[] right = b.values();
        double[] sums = out.values();
        for (int i = 0; i < b.rows() && firstColumn < width; i++) {
            double scale = a[start + i * innerStep];
            for (int c = firstColumn; c < width; c++) {
                sums[row * width + c] += scale * right[i * width + c];
            }
        }
    }
}
