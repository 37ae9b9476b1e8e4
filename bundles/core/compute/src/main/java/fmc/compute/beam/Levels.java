package fmc.compute.beam;

import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import java.util.List;
import java.util.Objects;

/**
 * Codebooks whose vectors add. A tuple of codes, one from each level, costs a row ‖x − Σ m_k‖² + Σ v_k, over the columns that the row
 * has. That is the error to expect if each code is received as a vector with the mean m_k and the variance v_k, independently.
 */
public final class Levels {
    private final List<BiasedCodebook> codebooks;
    private final Arithmetic arithmetic;

    public Levels(List<BiasedCodebook> codebooks) {
        this.codebooks = List.copyOf(codebooks);
        arithmetic = Simd.forWork(64.0
                * codebooks.stream()
                        .mapToDouble(level -> level.means().values().length)
                        .sum());
    }

    public int count() {
        return codebooks.size();
    }

    public int width() {
        return codebooks.get(0).width();
    }

    public BiasedCodebook get(int level) {
        return codebooks.get(level);
    }

    public Arithmetic arithmetic() {
        return arithmetic;
    }

    /** Takes one code's mean off a row, and returns the code's variance in the columns that the row has. */
    public double subtract(int level, int code, double[] row, boolean gaps) {
        BiasedCodebook codebook = codebooks.get(level);
        int at = Objects.checkIndex(code, codebook.size()) * width();
        Objects.checkFromIndexSize(0, width(), row.length);
        arithmetic.addScaled(-1, codebook.means().values(), at, row, 0, width());
        if (!gaps || !codebook.isBiased()) {
            return codebook.bias(code);
        }
        double variance = 0;
        for (int c = 0; c < row.length; c++) {
            variance += Double.isNaN(row[c]) ? 0 : codebook.variances().get(code, c);
        }
        return variance;
    }

    /** What the tuple that starts at a place in an array costs a row. The row is left as its residual. */
    public double cost(double[] row, int[] tuples, int at, boolean gaps) {
        double cost = 0;
        for (int level = 0; level < count(); level++) {
            cost += subtract(level, tuples[at + level], row, gaps);
        }
        for (int c = 0; gaps && c < row.length; c++) {
            cost += Double.isNaN(row[c]) ? 0 : row[c] * row[c];
        }
        return gaps ? cost : cost + squaredLength(row);
    }

    /** Four sums at once, so that none waits for another. */
    static double squaredLength(double[] row) {
        return AugmentedCodes.dot(row, row);
    }
}
