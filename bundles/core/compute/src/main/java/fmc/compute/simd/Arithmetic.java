package fmc.compute.simd;

import fmc.api.Matrix;
import fmc.api.data.Block;

/**
 * The inner loops, once in plain Java and once on the Vector API. Every float64 result is the same to the bit in both,
 * at any vector width, because no sum crosses lanes and both fuse the same products, or none on a processor that cannot.
 * Callers check the arrays' lengths.
 */
public interface Arithmetic extends RankingLoops {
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

    /** A long sum is made in so many parts, whatever the width of a vector. */
    int PARTS = 8;

    /** parts_i = Σ (x_c − means_kc)² over every {@link #PARTS}th column from i on, for as long as all parts have one. */
    void partialSquares(Block block, int row, double[] means, int code, double[] parts);

    /** From this many columns on, {@link #squaredDistance} is quicker than a plain sum. */
    int LONG_ROW = 64;

    /** Σ (x_c − means_kc)², summed in {@link #PARTS} parts, for which it borrows an array. */
    default double squaredDistance(Block block, int row, double[] means, int code, double[] parts) {
        partialSquares(block, row, means, code, parts);
        double sum = 0;
        for (double part : parts) {
            sum += part;
        }
        int width = block.width();
        for (int c = width & -PARTS; c < width; c++) {
            double offset = block.get(row, c) - means[code * width + c];
            sum += offset * offset;
        }
        return sum;
    }

    /** For some rows with no gaps: sums_c += x_c, and least_c and most_c are widened to take in x_c. */
    void summarise(Block block, int from, int to, double[] sums, double[] least, double[] most);

    /** into_(at + c) = (x_c − origin_c) · scale, for one row. */
    void centre(Block block, int row, double[] origin, double scale, double[] into, int at);

    /** into_(at + c) = (values_c − origin_c) · scale, rounded to float32. It returns roughly their squared length before that. */
    double narrow(double[] values, int from, double[] origin, double scale, float[] into, int at);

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
