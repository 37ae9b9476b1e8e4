package fmc.compute.simd;

import java.util.Arrays;

/** The plain loops that rank codes, for small jobs and for processors with no usable vectors. */
abstract class ScalarRankingLoops implements RankingLoops {
    @Override
    public int lanes() {
        return 1;
    }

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
        float[] sums = new float[RUN];
        for (int i = 0; i < PANEL; i++) {
            for (int k = first; k < end; k += RUN) {
                scoreRun(
                        runs,
                        k * (width + 1),
                        RUN,
                        width,
                        rows,
                        list[at + i] * width,
                        1,
                        0,
                        sums,
                        scores,
                        to + i * stride + k);
            }
        }
    }

    @Override
    public void sparseScore(float[] values, int[] columns, int from, int to, float[] table, float[] products) {
        Arrays.fill(products, 0);
        for (int i = from; i < to; i++) {
            addScaled(values[i], table, columns[i] * products.length, products, 0, products.length);
        }
    }

    @Override
    public void dots(float[] left, float[] right, int width, int[] lefts, int[] rights, int count, float[] products) {
        for (int i = 0; i < count; i++) {
            float sum = 0;
            for (int c = 0; c < width; c++) {
                sum += left[lefts[i] * width + c] * right[rights[i] * width + c];
            }
            products[i] = sum;
        }
    }

    @Override
    public void addScaled(float scale, float[] from, int fromAt, float[] to, int toAt, int length) {
        for (int i = 0; i < length; i++) {
            to[toAt + i] += scale * from[fromAt + i];
        }
    }

    @Override
    public void nearLeast(float[] scores, int rows, int stride, int count, float level, int[] places, double[] others) {
        for (int r = 0; r < rows; r++) {
            float least = level;
            places[r] = 0;
            others[r] = level;
            for (int k = 0; k < count; k++) {
                float score = scores[r * stride + k];
                others[r] = Math.min(others[r], Math.max(least, score));
                if (score < least) {
                    least = score;
                    places[r] = k;
                }
            }
        }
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
    public float squares(float[] rows, int start, float[] centre, int from, int to) {
        float sum = 0;
        for (int c = from; c < to; c++) {
            sum += (rows[start + c] - centre[c]) * (rows[start + c] - centre[c]);
        }
        return sum;
    }

    @Override
    public float quantise(float[] rows, int start, float[] centre, float scale, int[] into, int at) {
        int second = centre.length / 2;
        float errors = 0;
        for (int c = 0; c < centre.length - second; c++) {
            float low = (rows[start + c] - centre[c]) * scale;
            float high = (rows[start + second + c] - centre[second + c]) * scale;
            into[at + c] = (Math.round(low) & 0xFFFF) | Math.round(high) << 16;
            low -= (float) Math.round(low);
            high -= (float) Math.round(high);
            errors += low * low + high * high;
        }
        return errors;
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
        for (int r = row; r < row + PANEL; r++) {
            for (int k = first; k < end; k++) {
                int low = 0;
                int high = 0;
                for (int c = from; c < to; c++) {
                    int code = 2 * ((k & -RUN) * width + c * RUN + (k & (RUN - 1)));
                    low += runs[code] * rows[r * width + c];
                    high += runs[code + 1] * (rows[r * width + c] >> 16);
                }
                sums[2 * (r * stride + k)] = (short) low;
                sums[2 * (r * stride + k) + 1] = (short) high;
            }
        }
    }

    @Override
    public void addIntegerScores(
            short[] sums, int at, float factor, float shift, float[] units, float[] bases, int baseAt, float[] scores) {
        for (int k = 0; k < units.length; k++) {
            float sum = sums[2 * (at + k)] + sums[2 * (at + k) + 1];
            scores[at + k] = bases[baseAt + k] + units[k] * (factor * sum - shift);
        }
    }

    @Override
    public float halve(float[] rows, int row, int width, int[] into) {
        float errors = 0;
        for (int c = 0; c < width; c += 2) {
            float one = rows[row * width + c];
            float other = c + 1 < width ? rows[row * width + c + 1] : 0;
            int pair = (Float.floatToRawIntBits(one) & 0xFFFF0000) | Float.floatToRawIntBits(other) >>> 16;
            into[row * ((width + 1) / 2) + c / 2] = pair;
            one -= Float.intBitsToFloat(pair);
            other -= Float.intBitsToFloat(pair << 16);
            errors += one * one + other * other;
        }
        return errors;
    }

    @Override
    public void halvedDots(float[] rows, int row, int width, int[] codes, int[] list, int count, float[] products) {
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
    public void storeBounds(
            float[] scores, int at, float shift, float scale, int base, int[] bounds, int to, int length) {
        for (int k = 0; k < 4 * length; k++) {
            double units = Math.rint(Math.sqrt(Math.max(0, scores[at + k] + shift)) * scale) - base;
            bounds[to + k / 4] = bounds[to + k / 4] >>> 8 | (int) Math.max(0, Math.min(MOST_UNITS, units)) << 24;
        }
    }

    @Override
    public int lowerBounds(int[] bounds, int at, int[] steps, int limit, int[] words, int[] places) {
        int found = 0;
        for (int k = 0; k < 4 * steps.length; k++) {
            int bound = Math.max(0, (bounds[at + k / 4] & 0xFF) - (steps[k / 4] >>> (8 * (k % 4)) & 0xFF));
            bounds[at + k / 4] = bounds[at + k / 4] >>> 8 | bound << 24;
            if (bound <= limit) {
                places[found++] = k;
            }
        }
        return found;
    }

    /** One vector, whose values are a step apart, against a run of others side by side. */
    private static void scoreRun(
            float[] lanes,
            int run,
            int stride,
            int width,
            float[] single,
            int start,
            int step,
            float offset,
            float[] sums,
            float[] scores,
            int at) {
        for (int i = 0; i < RUN; i++) {
            scores[at + i] = lanes[run + width * stride + i] + offset;
        }
        for (int from = 0; from < width; from += SEGMENT) {
            Arrays.fill(sums, 0);
            for (int c = from; c < Math.min(width, from + SEGMENT); c++) {
                float value = single[start + c * step];
                for (int i = 0; i < RUN; i++) {
                    sums[i] += lanes[run + c * stride + i] * value;
                }
            }
            for (int i = 0; i < RUN; i++) {
                scores[at + i] += sums[i];
            }
        }
    }

    @Override
    public void least(float[] scores, float[] offsets, int rows, int codes, int mask, int[] keys) {
        Arrays.fill(keys, Integer.MAX_VALUE);
        for (int r = 0; r < rows; r++) {
            for (int k = 0; k < codes; k++) {
                insert((Float.floatToRawIntBits(scores[r * codes + k] + offsets[r]) & mask) | k, keys, 2 * r, 1, 2);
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
    public void rankTile(float[] tile, int at, int stride, int width, float[] batches, int codes, int[] keys) {
        Arrays.fill(keys, Integer.MAX_VALUE);
        int mask = RankingLoops.mask(codes);
        float[] sums = new float[RUN];
        float[] scores = new float[RUN];
        for (int k = 0; k < codes; k++) {
            int start = k / BATCH * (width + 1) * BATCH + k % BATCH;
            scoreRun(tile, at, stride, width, batches, start, BATCH, batches[start + width * BATCH], sums, scores, 0);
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
}
