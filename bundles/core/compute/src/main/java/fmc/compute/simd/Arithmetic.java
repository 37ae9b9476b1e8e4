package fmc.compute.simd;

import fmc.api.Matrix;
import fmc.api.data.Block;

/**
 * The inner loops, once in plain Java and once on the Vector API. Every float64 result is the same to the bit in both,
 * at any vector width, because no sum crosses lanes and both fuse the same products, or none on a processor that cannot.
 * Callers check the arrays' lengths.
 */
public interface Arithmetic {
    /** The codes in a run of {@link #score}, and the rows in a tile of {@link #rankTile}. */
    int RUN = 32;

    /** {@link #score} takes rows, and {@link #rankTile} codes, this many at a time. */
    int BATCH = 4;

    /** Inner products are summed this many columns at a time, which keeps their rounding small on wide rows. */
    int SEGMENT = 64;

    /** The most codes that {@link #rankTile} takes. */
    int TILE_CODES = 256;

    /** The half-widths of a box around each group of codes, and their float32 slack. */
    record DiscSizes(int places, float[] sizes, float rounding) {
        public static final int AXES = 3;
    }

    /** The bits of a key that are left for its score, beside one of so many places. */
    static int mask(int places) {
        return -Integer.highestOneBit(2 * places - 1);
    }

    /**
     * The scores a + b + x·m of the batch of rows from {@code list[at]} on, against some codes.
     *
     * @param rows x, row-major
     * @param offsets a, by row
     * @param runs per run, m column by column and then b, each for {@link #RUN} codes
     * @param first the first code to score, and {@code end} the one after the last; both start a run
     * @param scores takes code k's for the batch's row i at {@code to + i * stride + k}
     */
    void score(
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
            int stride);

    /** How many float32 numbers the loops take at once. No row that {@link #dots} takes is narrower. */
    int lanes();

    /** The room for a code in {@link #dots}: whole vectors, of which the last lines up with the row's last values. */
    static int dotStride(int width, int lanes) {
        return (width + lanes - 1) / lanes * lanes;
    }

    /** The inner products of one row with the first codes of a list, which is read up to a multiple of {@link #BATCH}. */
    void dots(float[] rows, int row, int width, float[] codes, int[] list, int count, float[] products);

    /**
     * The same for codes of half the size, with two vectors of values in each vector of integers. An integer read as a
     * float32 is the first value, and with its low half shifted up it is the second.
     */
    void shortDots(float[] rows, int row, int width, int[] codes, int[] list, int count, float[] products);

    /** The place of a score that is the least of some runs, but for its last few bits. */
    int nearLeast(float[] scores, int at, int count);

    /** Lists the places of the scores below a limit, in no order, and counts them. {@code words} is room to work in. */
    int below(float[] scores, int at, int count, float limit, int[] words, int[] places);

    /**
     * Stores scale · √(score + shift), rounded and at most 2¹⁵ − 1, plus each place's drift. They take 16 bits each: the
     * first half of the places in the low halves of the integers, and the second in the high.
     */
    void storeBounds(float[] scores, int at, float shift, float scale, int[] drifts, int[] bounds, int to);

    /** As {@link #below}, for stored bounds less their drifts. */
    int boundsBelow(int[] bounds, int at, int[] drifts, int limit, int[] words, int[] places);

    /**
     * The two least keys in each of the first rows of scores, side by side. A key is a score's bits, with its column in
     * those outside the mask, so that integer minima do all the work.
     */
    void least(float[] scores, int rows, int codes, int mask, int[] keys);

    /**
     * Lower bounds on the squared distances from some rows to each disc, and the place of each row's least.
     *
     * @param scores those of the rows against the discs' runs, with no offsets, from the row {@code from} on
     * @param bounds row-major, with a column for each of the discs' places
     */
    void bound(float[] scores, float[] offsets, int from, int to, DiscSizes discs, float[] bounds, int[] homes);

    /** For a stretch of a list of rows, a word per 32 columns of bounds, with a bit for each below (reach + pad)². */
    void within(float[] bounds, int[] list, int from, int to, float[] reaches, float[] pads, int[] words);

    /**
     * The same scores and keys for few, narrow codes, with the rows in the lanes: the three least of a tile's rows.
     *
     * @param tile x column by column and then a, each for {@link #RUN} rows
     * @param batches per batch, m column by column and then b, each for {@link #BATCH} codes
     * @param keys the tile's least keys, then its second least, then its third
     */
    void rankTile(float[] tile, int width, float[] batches, int mask, int[] keys);

    /**
     * For a stretch of a list of rows with no gaps: sums_kc += w x_c, and errors_c += w (x_c − means_kc)², where k is the
     * row's code.
     */
    void gather(
            Block block,
            int[] list,
            int from,
            int to,
            int[] codes,
            double[] weights,
            double[] means,
            double[] sums,
            double[] errors);

    /** For a stretch of a list of rows: sums_kc += sign · ((x_c + shifts_c) − shifts_c), where k is the row's code. */
    void addRounded(
            Block block, int[] list, int from, int to, int[] codes, double sign, double[] shifts, double[] sums);

    /** costs_k = Σ_c (row_c − byColumn_ck)², over the columns that are not NaN. */
    void distances(double[] row, double[] byColumn, double[] costs);

    /** The same with |row_c − byColumn_ck|. */
    void absoluteDistances(double[] row, double[] byColumn, double[] costs);

    /** byColumn_ck += steps_k (row_c − byColumn_ck) for k in [from, to), over the columns that are not NaN. */
    void pull(double[] row, double[] steps, int from, int to, double[] byColumn);

    /** The next number of codes that {@link #pullAndMeasure} and {@link #cheapest} take. */
    static int padded(int codes) {
        return (codes + 15) & -16;
    }

    /** {@link #pull} on all codes and then {@link #distances} from the next row, in one fused sweep. Neither row has gaps. */
    void pullAndMeasure(double[] row, double[] steps, double[] next, double[] byColumn, double[] costs);

    /** The place of the least cost, the lowest on a tie. None is negative or NaN. */
    int cheapest(double[] costs);

    /** to += scale · from, over a run of each. */
    void addScaled(double scale, double[] from, int fromAt, double[] to, int toAt, int length);

    /** Row {@code at} of means = Σ p · (that output's row of values). */
    void average(SparseRow entries, Matrix values, Matrix means, int at);

    /** Each output's row of sums += p · row {@code at} of values. */
    void scatter(SparseRow entries, Matrix values, int at, Matrix sums);

    /** Row {@code at} of spreads = Σ p · (variances + (values − row {@code at} of means)²). */
    void spread(SparseRow entries, Matrix values, Matrix variances, Matrix means, Matrix spreads, int at);

    /** out += A · b, where A_ri = a[r · rowStep + i · innerStep]. */
    void multiplyAdd(double[] a, int rowStep, int innerStep, Matrix b, Matrix out);
}
