package fmc.compute;

import fmc.api.Matrix;

/**
 * The inner loops, once in plain Java and once on the Vector API. Every float64 result is the same to the bit in both,
 * at any vector width, because lanes never meet and nothing is fused. Callers check the arrays' lengths.
 */
public interface Arithmetic {
    /** The rows in a tile of {@link #rank}. */
    int TILE = 32;

    /** The codes in a group of {@link #rank}. */
    int GROUP = 4;

    /** The most codes that {@link #rank} takes at once; a key's low bits count them. */
    int CHUNK = 256;

    /**
     * Finds each row's three least scores a + b + x·m. A key is a score's bits, with the code's place in the chunk in
     * the low ones, so that integer minima do all the work.
     *
     * @param tiles per tile, x column by column and then a, each for {@link #TILE} rows
     * @param groups per group, m column by column and then b, each for {@link #GROUP} codes
     * @param keys per tile, its rows' least keys, then their second least, then their third
     */
    void rank(float[] tiles, int tileCount, int width, float[] groups, int firstGroup, int groupCount, int[] keys);

    /** costs_k = Σ_c (row_c − byColumn_ck)², over the columns that are not NaN. */
    void distances(double[] row, double[] byColumn, double[] costs);

    /** byColumn_ck += steps_k (row_c − byColumn_ck) for k in [from, to), over the columns that are not NaN. */
    void pull(double[] row, double[] steps, int from, int to, double[] byColumn);

    /** to += scale · from, over a run of each. */
    void addScaled(double scale, double[] from, int fromAt, double[] to, int toAt, int length);

    /** Row {@code at} of means = Σ p · (that output's row of values). */
    void average(Entries entries, Matrix values, Matrix means, int at);

    /** Row {@code at} of spreads = Σ p · (variances + (values − row {@code at} of means)²). */
    void spread(Entries entries, Matrix values, Matrix variances, Matrix means, Matrix spreads, int at);

    /** out += A · b, where A_ri = a[r · rowStep + i · innerStep]. */
    void multiplyAdd(double[] a, int rowStep, int innerStep, Matrix b, Matrix out);
}
