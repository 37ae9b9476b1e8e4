package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.provider.ScoreTable;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;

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
    public final BiasedCodebook targets;
    final Float32Frame frame;
    final Arithmetic arithmetic;
    final int size;
    final int width;

    /** The number of codes, rounded up to whole runs. */
    final int padded;

    final double centreSquare;

    /** e_k as float32, row by row, and then c. The arrays that follow have a last place for c too. */
    final float[] rows;

    final double[] biases;
    final double[] lengths;

    /** √v_k, less the part that all codes share. */
    final double[] heights;

    /** What float64 itself may lose of the terms of each code. */
    final double[] ownSlacks;

    /** The mean of a row's scores, which is the same for every row. */
    final double level;

    /** The float32 error of an inner product that is taken on its own, as a share of ‖x‖ ‖e‖. */
    final double dotRounding;

    /** The λ of the slack: a typical ‖e‖ over a typical ‖x‖. */
    private final double balance;

    /** Bounds the rounding of the float64 costs that a search must agree with, as a share of their terms. */
    private final double float64Rounding;

    private final double sharedBias;

    /** For rows like those of a probe, in their frame. */
    public static CentredCodes of(BiasedCodebook targets, Block probe, Arithmetic arithmetic) {
        Float32Frame frame = Float32Frame.of(probe);
        float[] squares = Float32Rows.of(probe, frame).offsets().clone();
        Arrays.sort(squares);
        // Rows with gaps come last, so the lower third stands for the median of the others.
        return new CentredCodes(targets, frame, Math.sqrt(squares[squares.length / 3]), arithmetic);
    }

    /** {@code rowLength} is a typical row's length in the frame. */
    public CentredCodes(BiasedCodebook targets, Float32Frame frame, double rowLength, Arithmetic arithmetic) {
        Loop.prepare(arithmetic, Loop.DOTS, Loop.PICK);
        this.targets = targets;
        this.frame = frame;
        this.arithmetic = arithmetic;
        size = targets.size();
        width = targets.width();
        padded = CodeRuns.padded(size);
        float64Rounding = (width + 8) * 0x1p-51;
        // There is a rounding for each vector, each lane and each factor.
        dotRounding = (width / arithmetic.lanes() + arithmetic.lanes() + 6) * 0x1p-24;
        double[] mean = new double[width];
        double least = Double.POSITIVE_INFINITY;
        for (int k = 0; k < size; k++) {
            arithmetic.addScaled(1.0 / size, targets.means().values(), k * width, mean, 0, width);
            least = Math.min(least, targets.bias(k));
        }
        sharedBias = least * frame.scale * frame.scale;
        rows = new float[(size + 1) * width];
        biases = new double[size + 1];
        lengths = new double[size + 1];
        heights = new double[size + 1];
        ownSlacks = new double[size + 1];
        double[] centre = new double[width];
        for (int c = 0; c < width; c++) {
            centre[c] = (mean[c] - frame.centre[c]) * frame.scale;
            rows[size * width + c] = (float) centre[c];
        }
        centreSquare = AugmentedCodes.dot(centre, centre);
        double sum = 0;
        for (int k = 0; k < size; k++) {
            heights[k] = Math.sqrt(targets.bias(k) - least) * frame.scale;
            sum += place(k, mean, centre);
        }
        level = sum / size;
        double ratio = Math.sqrt(level) / rowLength;
        balance = ratio > 1e-6 ? Math.min(ratio, 1) : 1e-6;
    }

    /** Fills in one code, and returns ‖e‖² + v. */
    private double place(int code, double[] mean, double[] centre) {
        double[] means = targets.means().values();
        double scale = frame.scale;
        int at = code * mean.length;
        double square = 0;
        double along = 0;
        for (int c = 0; c < mean.length; c++) {
            double offset = (means[at + c] - mean[c]) * scale;
            rows[at + c] = (float) offset;
            square += offset * offset;
            along += offset * centre[c];
        }
        double own = square + heights[code] * heights[code];
        lengths[code] = Math.sqrt(square);
        biases[code] = own + 2 * along;
        ownSlacks[code] = float64Rounding * (own + square + centreSquare);
        return own;
    }

    /** Whether float32 can hold every product. */
    public boolean fitsFloat32() {
        return level * size + centreSquare < Float32Frame.TOO_FAR;
    }

    /** No less than a row's squared length, from its {@link Float32Rows#offsets}; NaN for a row that float32 cannot rank. */
    double square(float offset) {
        return offset * (1 + 3 * frame.rounding) + 1e-36;
    }

    /** A row's part of the slack of some scores, given a bound on its squared length. */
    double rowSlack(double rounding, double square) {
        return rounding * balance * square + sharedSlack(square);
    }

    /** Each code's part of the same slack. */
    double[] codeSlacks(double rounding) {
        double[] slacks = new double[size];
        for (int k = 0; k < size; k++) {
            slacks[k] =
                    ownSlacks[k] + rounding * lengths[k] * lengths[k] / balance + frame.rounding * Math.abs(biases[k]);
        }
        return slacks;
    }

    /** The scores and their slack, when one chain of roundings runs through all the columns. The factor 1.001 covers the slack's own rounding. */
    public ScoreTable table() {
        double chain = (width + 6) * 0x1p-24;
        double rounding = chain / (1 - chain);
        double[] slacks = codeSlacks(rounding);
        float[] weights = new float[size * width];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = -2 * rows[i];
        }
        float[] lowered = new float[size];
        float[] gaps = new float[size];
        for (int k = 0; k < size; k++) {
            lowered[k] = Math.nextDown((float) (biases[k] - slacks[k]));
            gaps[k] = (float) (1.001 * (biases[k] + slacks[k] - lowered[k]));
        }
        double share = (rounding * balance + 2 * float64Rounding) * square(1);
        return new ScoreTable(width, weights, lowered, gaps, (float) (2.002 * share), (float)
                (2.002 * rowSlack(rounding, square(0))));
    }

    /** What float64 itself may lose of any cost of such a row, and what underflows in float32. */
    double sharedSlack(double square) {
        return float64Rounding * (2 * (square + centreSquare) + sharedBias) + 1e-30;
    }
}
