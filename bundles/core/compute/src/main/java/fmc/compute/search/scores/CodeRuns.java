package fmc.compute.search.scores;

import fmc.compute.search.common.PackedCodes;
import fmc.compute.simd.Arithmetic;

/** Vectors laid out for {@link Arithmetic#score}, so that each lane holds one. */
record CodeRuns(float[] values, int width, int padded) {
    /** So many floats stay in the nearest cache, beside some rows and their scores. */
    private static final int CACHED = 6000;

    static int padded(int count) {
        return (count + Arithmetic.RUN - 1) & -Arithmetic.RUN;
    }

    /** How many codes to score against a chunk of rows before going on to the next codes. */
    static int slice(int width) {
        return Math.max(Arithmetic.RUN, CACHED / (width + 1) & -Arithmetic.RUN);
    }

    /** The first rows of a table, with no bias. */
    static CodeRuns ofAxes(float[] table, int count, int width) {
        CodeRuns runs = new CodeRuns(new float[padded(count) * (width + 1)], width, padded(count));
        for (int a = 0; a < count; a++) {
            runs.lay(table, a, 1, 0);
        }
        return runs;
    }

    /** A table with a row for each code, so that scores come out as b − slack − 2 x·row. */
    static CodeRuns ofCodes(CentredCodes codes, float[] table, int width, double[] slacks) {
        CodeRuns runs = new CodeRuns(new float[codes.padded * (width + 1)], width, codes.padded);
        for (int k = 0; k < codes.size; k++) {
            runs.lay(table, k, -2, Math.nextDown((float) (codes.biases[k] - slacks[k])));
        }
        for (int k = codes.size; k < codes.padded; k++) {
            runs.values[runs.start(k) + width * Arithmetic.RUN] = PackedCodes.EMPTY;
        }
        return runs;
    }

    private int start(int row) {
        return (row & -Arithmetic.RUN) * (width + 1) + (row & (Arithmetic.RUN - 1));
    }

    private void lay(float[] table, int row, float factor, float bias) {
        int at = start(row);
        for (int c = 0; c < width; c++) {
            values[at + c * Arithmetic.RUN] = factor * table[row * width + c];
        }
        values[at + width * Arithmetic.RUN] = bias;
    }

    /** Scores the first rows of a list, which is read up to a whole panel. */
    void score(Arithmetic arithmetic, float[] rows, int[] list, int count, float[] scores, int stride) {
        int slice = slice(width);
        for (int k = 0; k < padded; k += slice) {
            for (int i = 0; i < count; i += Arithmetic.PANEL) {
                arithmetic.score(
                        rows, width, list, i, values, k, Math.min(padded, k + slice), scores, i * stride, stride);
            }
        }
    }
}
