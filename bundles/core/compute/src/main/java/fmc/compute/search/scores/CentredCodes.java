package fmc.compute.search.scores;

import fmc.api.Matrix;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A codebook about its own mean, in a frame. With m_k = c + e_k, the cost ‖x − m_k‖² + v_k is ‖x − c‖² plus the
 * <em>score</em> b_k − 2 x·e_k, where b_k = ‖e_k‖² + 2 c·e_k + v_k. Only the score tells codes apart, and its float32
 * error shrinks with ‖e_k‖. So codes that a wide kernel has drawn close together can still be ranked.
 *
 * <p>The slack. A float32 sum of products whose longest chain has n roundings is off by at most n u Σ|x_i e_i|, and so by
 * n u ‖x‖ ‖e‖, where u = 2⁻²⁴ (Higham, 2002, section 3.1). Rounding x and e to float32 adds 2 to n. Since
 * 2 ‖x‖ ‖e‖ ≤ λ ‖x‖² + ‖e‖² / λ for any λ, the error splits into a part for the row and a part for the code. The
 * code's part is taken off its bias beforehand, which makes each computed score a lower bound.
 */
public final class CentredCodes {
    /** The score of a lane that holds no code: more than any code's. */
    private static final float EMPTY = PackedCodes.EMPTY;

    public final BiasedCodebook targets;
    public final Float32Frame frame;
    public final int size;
    public final int width;

    /** The number of codes, rounded up to whole runs. */
    public final int padded;

    final double[] centre;
    final double centreSquare;

    /** e_k, row by row. */
    final Matrix offsets;

    final double[] biases;
    final double[] lengths;

    /** √v_k, less the part that all codes share. */
    final double[] heights;

    /** The greatest {@link #ownSlack}. */
    final double widestOwnSlack;

    /** e_k as float32, and then c, laid out for {@link Arithmetic#dots}. */
    final float[] rows;

    /** The λ of the slack: a typical ‖e‖ over a typical ‖x‖. */
    private final double balance;

    /** Bounds the rounding of the float64 costs that a search must agree with, as a share of their terms. */
    private final double float64Rounding;

    private final double sharedBias;
    private final boolean finite;
    private final int lanes;
    private @Nullable Runs whole;
    private @Nullable LowPrecisionCodes rough;

    /**
     * Codes laid out for {@link Arithmetic#score}, with biases lowered by the codes' part of the slack.
     *
     * @param rounding the float32 error of a score, as a share of 2 ‖x‖ ‖e‖
     * @param slacks what was taken off each bias
     * @param rests the length of what the columns leave out of each code; empty if they are all there
     */
    public record Runs(float[] values, int width, double rounding, double[] slacks, double[] rests) {}

    /** {@code rowLength} is a typical row's length in the frame. */
    public CentredCodes(BiasedCodebook targets, Float32Frame frame, double rowLength, int lanes) {
        this.targets = targets;
        this.frame = frame;
        this.lanes = lanes;
        size = targets.size();
        width = targets.width();
        padded = (size + Arithmetic.RUN - 1) / Arithmetic.RUN * Arithmetic.RUN;
        float64Rounding = (width + 8) * 0x1p-51;
        double[] means = targets.means().values();
        double[] mean = new double[width];
        double least = Double.POSITIVE_INFINITY;
        for (int k = 0; k < size; k++) {
            addShare(means, k * width, 1.0 / size, mean);
            least = Math.min(least, targets.bias(k));
        }
        centre = new double[width];
        for (int c = 0; c < width; c++) {
            centre[c] = (mean[c] - frame.centre[c]) * frame.scale;
        }
        centreSquare = AugmentedCodes.dot(centre, centre);
        sharedBias = least * frame.scale * frame.scale;
        offsets = new Matrix(size, width);
        // The last place is that of c.
        biases = new double[size + 1];
        lengths = new double[size + 1];
        heights = new double[size + 1];
        int stride = Arithmetic.dotStride(width, lanes);
        rows = new float[(size + 1) * stride];
        double[] offset = new double[width];
        double sum = 0;
        for (int k = 0; k < size; k++) {
            subtract(means, k * width, mean, frame.scale, offset);
            System.arraycopy(offset, 0, offsets.values(), k * width, width);
            narrow(offset, lanes, rows, k * stride);
            double square = AugmentedCodes.dot(offset, offset);
            heights[k] = Math.sqrt(targets.bias(k) - least) * frame.scale;
            lengths[k] = Math.sqrt(square);
            biases[k] = square + 2 * AugmentedCodes.dot(centre, offset) + heights[k] * heights[k];
            sum += square + heights[k] * heights[k];
        }
        narrow(centre, lanes, rows, size * stride);
        widestOwnSlack =
                IntStream.range(0, size).mapToDouble(this::ownSlack).max().orElseThrow();
        finite = sum + centreSquare < Float32Frame.TOO_FAR;
        double ratio = Math.sqrt(sum / size) / rowLength;
        balance = ratio > 1e-6 ? Math.min(ratio, 1) : 1e-6;
    }

    private static void addShare(double[] values, int at, double share, double[] sum) {
        for (int c = 0; c < sum.length; c++) {
            sum[c] += share * values[at + c];
        }
    }

    private static void subtract(double[] values, int at, double[] mean, double scale, double[] into) {
        for (int c = 0; c < into.length; c++) {
            into[c] = (values[at + c] - mean[c]) * scale;
        }
    }

    /** The values past the last whole vector end a vector of their own, which starts with zeros. */
    private static void narrow(double[] values, int lanes, float[] into, int at) {
        int whole = values.length - values.length % lanes;
        int shift = (lanes - values.length % lanes) % lanes;
        for (int c = 0; c < whole; c++) {
            into[at + c] = (float) values[c];
        }
        for (int c = whole; c < values.length; c++) {
            into[at + c + shift] = (float) values[c];
        }
    }

    /** Whether float32 can hold every product. */
    public boolean fitsFloat32() {
        return finite;
    }

    /** A row's part of the slack of some scores, given a bound on its squared length. */
    double rowSlack(double rounding, double square) {
        return rounding * balance * square + sharedSlack(square);
    }

    /** What float64 itself may lose of any cost of such a row, and what underflows in float32. */
    double sharedSlack(double square) {
        return float64Rounding * (2 * (square + centreSquare) + sharedBias) + 1e-30;
    }

    /** The same for the terms of one code. */
    double ownSlack(int code) {
        return float64Rounding * (2 * lengths[code] * lengths[code] + heights[code] * heights[code] + centreSquare);
    }

    synchronized LowPrecisionCodes rough() {
        if (rough == null) {
            rough = LowPrecisionCodes.of(this, lanes);
        }
        return rough;
    }

    /** Every column of every code. */
    public synchronized Runs whole() {
        if (whole == null) {
            whole = runs(offsets, width, new double[0], frame.rounding);
        }
        return whole;
    }

    /** The first columns of some coordinates of each e_k, and then one more if {@code last} is not empty. */
    Runs runs(Matrix coordinates, int columns, double[] last, double rounding) {
        int count = columns + (last.length > 0 ? 1 : 0);
        float[] values = new float[padded * (count + 1)];
        double[] slacks = new double[size];
        for (int k = 0; k < padded; k++) {
            int at = k / Arithmetic.RUN * (count + 1) * Arithmetic.RUN + k % Arithmetic.RUN;
            values[at + count * Arithmetic.RUN] = EMPTY;
            if (k < size) {
                lay(coordinates.values(), k * coordinates.columns(), columns, values, at);
                if (last.length > 0) {
                    values[at + columns * Arithmetic.RUN] = (float) (-2 * last[k]);
                }
                slacks[k] = ownSlack(k)
                        + rounding * lengths[k] * lengths[k] / balance
                        + frame.rounding * Math.abs(biases[k]);
                values[at + count * Arithmetic.RUN] = Math.nextDown((float) (biases[k] - slacks[k]));
            }
        }
        return new Runs(values, count, rounding, slacks, last);
    }

    private static void lay(double[] from, int start, int count, float[] values, int at) {
        for (int c = 0; c < count; c++) {
            values[at + c * Arithmetic.RUN] = (float) (-2 * from[start + c]);
        }
    }
}
