package fmc.compute;

import fmc.api.Matrix;
import java.util.Arrays;

/** The plain loops: the reference for the vector ones, and their tails. */
final class Scalar implements Arithmetic {
    @Override
    public void rank(
            float[] tiles, int tileCount, int width, float[] groups, int firstGroup, int groupCount, int[] keys) {
        float[] scores = new float[TILE];
        Arrays.fill(keys, Integer.MAX_VALUE);
        for (int t = 0; t < tileCount; t++) {
            int tile = t * (width + 1) * TILE;
            for (int k = 0; k < groupCount * GROUP; k++) {
                score(tiles, tile, width, groups, (firstGroup + k / GROUP) * (width + 1) * GROUP + k % GROUP, scores);
                insert(scores, k, keys, 3 * t * TILE);
            }
        }
    }

    private static void score(float[] tiles, int tile, int width, float[] groups, int code, float[] scores) {
        for (int r = 0; r < TILE; r++) {
            scores[r] = tiles[tile + width * TILE + r] + groups[code + width * GROUP];
        }
        for (int c = 0; c < width; c++) {
            float m = groups[code + c * GROUP];
            for (int r = 0; r < TILE; r++) {
                scores[r] += tiles[tile + c * TILE + r] * m;
            }
        }
    }

    private static void insert(float[] scores, int code, int[] keys, int at) {
        for (int r = 0; r < TILE; r++) {
            int key = (Float.floatToRawIntBits(scores[r]) & -CHUNK) | code;
            for (int place = at + r; place < at + 3 * TILE; place += TILE) {
                int held = keys[place];
                keys[place] = Math.min(held, key);
                key = Math.max(held, key);
            }
        }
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
    public void addScaled(double scale, double[] from, int fromAt, double[] to, int toAt, int length) {
        for (int i = 0; i < length; i++) {
            to[toAt + i] += scale * from[fromAt + i];
        }
    }

    @Override
    public void average(Entries entries, Matrix values, Matrix means, int at) {
        int width = values.columns();
        double[] in = values.values();
        for (int c = 0; c < width; c++) {
            double sum = 0;
            for (int e = entries.from; e < entries.to; e++) {
                sum += entries.probabilities[e] * in[entries.outputs[e] * width + c];
            }
            means.set(at, c, sum);
        }
    }

    @Override
    public void spread(Entries entries, Matrix values, Matrix variances, Matrix means, Matrix spreads, int at) {
        int width = values.columns();
        for (int c = 0; c < width; c++) {
            double mean = means.get(at, c);
            double sum = 0;
            for (int e = entries.from; e < entries.to; e++) {
                int from = entries.outputs[e] * width + c;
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
