package fmc.api.codes;

import fmc.api.Matrix;

/**
 * What the training rows say about each code, in the transformed space. A model keeps it, so that its codes can be
 * grouped again without the rows. The three matrices have no rows unless {@link #hasSpread}.
 *
 * @param counts the number of each code's rows
 * @param weights their weight
 * @param means their mean, a row for each code; the reference vector of a code that has none
 * @param variances their variance in each column, a row for each code
 * @param borders a row (a, b, weight) for each pair of codes a &lt; b that have rows between them. A row lies between
 *     its own code and the nearest other one. Its weight counts by how far it is along the line from the first to the
 *     second: not at all at its own code, and fully at the midpoint
 */
public record CodeStatistics(double[] counts, double[] weights, Matrix means, Matrix variances, Matrix borders) {
    /** The statistics of codes of which only the sizes are known. */
    public static CodeStatistics ofSizes(double[] counts, double[] weights) {
        return new CodeStatistics(counts, weights, new Matrix(0, 0), new Matrix(0, 0), new Matrix(0, 3));
    }

    /** Whether the means, variances and borders were measured. */
    public boolean hasSpread() {
        return means.rows() > 0;
    }
}
