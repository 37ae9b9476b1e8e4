package fmc.compute.simd;

import fmc.api.Matrix;
import java.util.Arrays;
import java.util.Objects;

/**
 * Multiplies float32 rows by one matrix, and adds a row of constants. Each result is summed in the order of {@link
 * RankingLoops#score}, so it is the same to the bit with vectors of any width, or with none.
 */
public final class Float32Product {
    private static final int RUN = RankingLoops.RUN;
    private static final int PANEL = RankingLoops.PANEL;

    /** So many values of the matrix are used on all the rows before the next, so that they stay in a core's own cache. */
    private static final int CACHED = 1 << 16;

    private final int width;
    private final int stride;
    private final float[] runs;

    /** {@code vectors} has a row for each column of the result, as {@code constants} has a value. */
    public Float32Product(Matrix vectors, double[] constants) {
        width = vectors.columns();
        stride = padded(vectors.rows());
        runs = new float[stride * (width + 1)];
        for (int k = 0; k < vectors.rows(); k++) {
            lay(vectors.values(), k, constants[k]);
        }
    }

    private void lay(double[] vectors, int k, double constant) {
        int at = k / RUN * RUN * (width + 1) + k % RUN;
        for (int c = 0; c < width; c++) {
            runs[at + c * RUN] = (float) vectors[k * width + c];
        }
        runs[at + width * RUN] = (float) constant;
    }

    /** The room that so many results take. */
    public static int padded(int results) {
        return (results + RUN - 1) / RUN * RUN;
    }

    /** How far apart the rows of the result are. */
    public int stride() {
        return stride;
    }

    /** An array for the results of so many rows. */
    public float[] room(int rows) {
        return new float[(rows + PANEL - 1) * stride];
    }

    /** Writes the results of some of the rows, from the start of an array with {@link #room} for them. */
    public void multiply(float[] rows, int from, int to, float[] results, Arithmetic arithmetic) {
        Objects.checkFromToIndex(from * width, to * width, rows.length);
        Objects.checkFromIndexSize(0, (to - from + PANEL - 1) * stride, results.length);
        if (arithmetic.lanes() == 1) {
            for (int r = from; r < to; r++) {
                multiplyPlainly(rows, r * width, results, (r - from) * stride);
            }
            return;
        }
        Loop.prepare(arithmetic, Loop.SCORE);
        int[] list = new int[to - from + PANEL];
        Arrays.setAll(list, i -> Math.min(from + i, to - 1));
        int step = padded(CACHED / width + 1);
        for (int first = 0; first < stride; first += step) {
            int end = Math.min(stride, first + step);
            for (int at = 0; at < to - from; at += PANEL) {
                arithmetic.score(rows, width, list, at, runs, first, end, results, at * stride, stride);
            }
        }
    }

    private void multiplyPlainly(float[] rows, int row, float[] results, int at) {
        float[] sums = new float[RUN];
        for (int first = 0; first < stride; first += RUN) {
            int run = first * (width + 1);
            System.arraycopy(runs, run + width * RUN, results, at + first, RUN);
            for (int from = 0; from < width; from += RankingLoops.SEGMENT) {
                Arrays.fill(sums, 0);
                for (int c = from; c < Math.min(width, from + RankingLoops.SEGMENT); c++) {
                    addColumn(rows[row + c], run + c * RUN, sums);
                }
                for (int i = 0; i < RUN; i++) {
                    results[at + first + i] += sums[i];
                }
            }
        }
    }

    private void addColumn(float value, int at, float[] sums) {
        for (int i = 0; i < RUN; i++) {
            sums[i] = Platform.FUSES ? Math.fma(runs[at + i], value, sums[i]) : runs[at + i] * value + sums[i];
        }
    }
}
