package fmc.compute.simd;

import fmc.api.Matrix;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import java.util.Arrays;

/** The plain loops: the reference for the vector ones, and their tails. */
public final class ScalarArithmetic implements Arithmetic {
    @Override
    public void score(
            float[] rows,
            float[] offsets,
            int width,
            int[] list,
            int at,
            float[] runs,
            int first,
            int end,
            float[] scores,
            int to,
            int stride) {
        float[] sums = new float[RUN];
        for (int i = 0; i < BATCH; i++) {
            for (int k = first; k < end; k += RUN) {
                scoreRun(
                        runs,
                        k * (width + 1),
                        width,
                        rows,
                        list[at + i] * width,
                        1,
                        offsets[list[at + i]],
                        sums,
                        scores,
                        to + i * stride + k);
            }
        }
    }

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void dots(float[] rows, int row, int width, float[] codes, int[] list, int count, float[] products) {
        for (int i = 0; i < count; i++) {
            float sum = 0;
            for (int c = 0; c < width; c++) {
                sum += rows[row * width + c] * codes[list[i] * width + c];
            }
            products[i] = sum;
        }
    }

    @Override
    public void shortDots(float[] rows, int row, int width, int[] codes, int[] list, int count, float[] products) {
        for (int i = 0; i < count; i++) {
            float sum = 0;
            for (int c = 0; c < width; c++) {
                sum += rows[row * width + c]
                        * Float.intBitsToFloat(codes[list[i] * ((width + 1) / 2) + c / 2] << (16 * (c % 2)));
            }
            products[i] = sum;
        }
    }

    @Override
    public int nearLeast(float[] scores, int at, int count) {
        int least = 0;
        for (int k = 1; k < count; k++) {
            least = scores[at + k] < scores[at + least] ? k : least;
        }
        return least;
    }

    @Override
    public int below(float[] scores, int at, int count, float limit, int[] words, int[] places) {
        int found = 0;
        for (int k = 0; k < count; k++) {
            if (scores[at + k] < limit) {
                places[found++] = k;
            }
        }
        return found;
    }

    @Override
    public void storeBounds(float[] scores, int at, float shift, float scale, int[] drifts, int[] bounds, int to) {
        int half = drifts.length / 2;
        for (int k = 0; k < drifts.length; k++) {
            float distance = (float) Math.sqrt(Math.max(0, scores[at + k] + shift));
            int bound = (int) Math.min(Short.MAX_VALUE, Math.rint(distance * scale)) + drifts[k];
            bounds[to + k % half] = k < half ? bound : bounds[to + k - half] | bound << 16;
        }
    }

    @Override
    public int boundsBelow(int[] bounds, int at, int[] drifts, int limit, int[] words, int[] places) {
        int half = drifts.length / 2;
        int found = 0;
        for (int k = 0; k < drifts.length; k++) {
            if (((bounds[at + k % half] >>> (k < half ? 0 : 16)) & 0xFFFF) - drifts[k] < limit) {
                places[found++] = k;
            }
        }
        return found;
    }

    /** One vector, whose values are a step apart, against a run of others side by side. */
    private static void scoreRun(
            float[] lanes,
            int run,
            int width,
            float[] single,
            int start,
            int step,
            float offset,
            float[] sums,
            float[] scores,
            int at) {
        for (int i = 0; i < RUN; i++) {
            scores[at + i] = lanes[run + width * RUN + i] + offset;
        }
        for (int from = 0; from < width; from += SEGMENT) {
            Arrays.fill(sums, 0);
            for (int c = from; c < Math.min(width, from + SEGMENT); c++) {
                float value = single[start + c * step];
                for (int i = 0; i < RUN; i++) {
                    sums[i] += lanes[run + c * RUN + i] * value;
                }
            }
            for (int i = 0; i < RUN; i++) {
                scores[at + i] += sums[i];
            }
        }
    }

    @Override
    public void least(float[] scores, int rows, int codes, int mask, int[] keys) {
        Arrays.fill(keys, Integer.MAX_VALUE);
        for (int r = 0; r < rows; r++) {
            for (int k = 0; k < codes; k++) {
                insert((Float.floatToRawIntBits(scores[r * codes + k]) & mask) | k, keys, 2 * r, 1, 2);
            }
        }
    }

    @Override
    public void bound(float[] scores, float[] offsets, int from, int to, DiscSizes discs, float[] bounds, int[] homes) {
        int places = discs.places();
        for (int r = from; r < to; r++) {
            homes[r] = 0;
            for (int g = 0; g < places; g++) {
                int at = (r - from) * (DiscSizes.AXES + 1) * places + g;
                float slack = discs.sizes()[(DiscSizes.AXES + 1) * places + g] + discs.rounding() * offsets[r];
                float across = scores[at] + offsets[r] - slack;
                float sum = 0;
                for (int a = 1; a <= DiscSizes.AXES; a++) {
                    float along = scores[at + a * places];
                    float gap = Math.max(0, Math.abs(along) - discs.sizes()[a * places + g]);
                    across -= along * along;
                    sum += gap * gap;
                }
                float gap = Math.max(0, (float) Math.sqrt(Math.max(0, across)) - discs.sizes()[g]);
                bounds[r * places + g] = sum + gap * gap - slack;
                homes[r] = bounds[r * places + g] < bounds[r * places + homes[r]] ? g : homes[r];
            }
        }
    }

    @Override
    public void within(float[] bounds, int[] list, int from, int to, float[] reaches, float[] pads, int[] words) {
        int perRow = (pads.length + 31) / 32;
        for (int i = from; i < to; i++) {
            int r = list[i];
            Arrays.fill(words, r * perRow, (r + 1) * perRow, 0);
            for (int g = 0; g < pads.length; g++) {
                float limit = reaches[r] + pads[g];
                words[r * perRow + g / 32] |= bounds[r * pads.length + g] < limit * limit ? 1 << g : 0;
            }
        }
    }

    @Override
    public void rankTile(float[] tile, int width, float[] batches, int mask, int[] keys) {
        Arrays.fill(keys, Integer.MAX_VALUE);
        int codes = batches.length / (width + 1);
        float[] sums = new float[RUN];
        float[] scores = new float[RUN];
        for (int k = 0; k < codes; k++) {
            int start = k / BATCH * (width + 1) * BATCH + k % BATCH;
            scoreRun(tile, 0, width, batches, start, BATCH, batches[start + width * BATCH], sums, scores, 0);
            for (int r = 0; r < RUN; r++) {
                insert((Float.floatToRawIntBits(scores[r]) & mask) | k, keys, r, RUN, 3);
            }
        }
    }

    private static void insert(int key, int[] keys, int at, int step, int places) {
        if (key >= keys[at + (places - 1) * step]) {
            return;
        }
        int carried = key;
        for (int place = at; place < at + places * step; place += step) {
            int held = keys[place];
            keys[place] = Math.min(held, carried);
            carried = Math.max(held, carried);
        }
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
