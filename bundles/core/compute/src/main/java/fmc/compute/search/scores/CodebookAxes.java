package fmc.compute.search.scores;

import fmc.compute.search.groups.Groups;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;

/**
 * Finds axes along which most of a codebook lies, the main ones first, and only as many as are asked for. Any orthonormal axes
 * give a true bound, so each comes from one step of the power method on what the earlier ones leave of a sample of the codes.
 * The first points at the codebook's mean, which keeps that out of what they leave of a row.
 */
public final class CodebookAxes {
    /** The most axes that may be asked for. */
    static final int MOST = 95;

    private static final int SAMPLED = 144;

    /** A squared length below which a vector is mostly rounding, where the longest code's is 1. */
    private static final float NOTHING = 1e-11f;

    private final CentredCodes codes;
    private final Arithmetic arithmetic;
    private final int width;
    private final int sampled;

    /** What the axes leave of the sample, and the squared lengths of that. */
    private final float[] rests;

    private final float[] squares = new float[SAMPLED];

    /** The axes, row by row, and then one row to work in. */
    private final float[] axes;

    /** For each number of axes, the sum of the squares by which their inner products differ from 0 and 1. */
    private final double[] skews = new double[MOST + 1];

    /** For each number of axes, the sum of {@link #squares}. */
    private final double[] left = new double[MOST + 1];

    private final int[] inOrder = Groups.all(SAMPLED);
    private final int[] repeated = new int[SAMPLED];
    private final float[] dots = new float[SAMPLED];
    private int count;

    public CodebookAxes(CentredCodes codes) {
        this.codes = codes;
        arithmetic = codes.arithmetic;
        width = codes.width;
        sampled = Math.min(SAMPLED, codes.size & -Arithmetic.BATCH);
        rests = new float[sampled * width];
        axes = new float[(MOST + Arithmetic.BATCH) * width];
        // Steps of the golden ratio fall in with no lattice's rows.
        int[] chosen = new int[sampled];
        double longest = 1e-15;
        for (int i = 0; i < sampled; i++) {
            chosen[i] = sampled + Arithmetic.BATCH > codes.size
                    ? i
                    : (int) ((i + 0.5) * 0.6180339887498949 % 1 * codes.size);
            longest = Math.max(longest, codes.lengths[chosen[i]]);
        }
        for (int i = 0; i < sampled; i++) {
            arithmetic.addScaled((float) (1 / longest), codes.rows, chosen[i] * width, rests, i * width, width);
        }
        arithmetic.dots(rests, rests, width, inOrder, inOrder, sampled, squares);
        for (float square : squares) {
            left[0] += square;
        }
    }

    /** The projection on so many axes. */
    public Projection first(int wanted) {
        find(wanted);
        return new Projection(
                Arrays.copyOf(axes, wanted * width),
                wanted,
                Math.sqrt(skews[wanted]) + wanted * codes.dotRounding,
                codes.frame.rounding);
    }

    /** The share of the sample's squared lengths that so many axes leave. */
    double leftBy(int wanted) {
        find(wanted);
        return left[wanted] / (left[0] + NOTHING);
    }

    private void find(int wanted) {
        for (; count < wanted; count++) {
            Arrays.fill(axes, MOST * width, (MOST + 1) * width, 0);
            if (count == 0) {
                arithmetic.addScaled(
                        (float) (1 / Math.sqrt(codes.centreSquare + 1e-30)),
                        codes.rows,
                        codes.size * width,
                        axes,
                        MOST * width,
                        width);
            } else {
                powerStep();
            }
            skews[count + 1] = skews[count] + orthonormalise();
            multiply(rests, sampled, axes, count);
            deflate();
        }
    }

    /** The inner products of the first rows of a table with one row of another. */
    private void multiply(float[] table, int rows, float[] other, int row) {
        Arrays.fill(repeated, row);
        arithmetic.dots(table, other, width, inOrder, repeated, rows, dots);
    }

    /** Starts from the code of which most is left. */
    private void powerStep() {
        int pivot = 0;
        for (int i = 1; i < sampled; i++) {
            pivot = squares[i] > squares[pivot] ? i : pivot;
        }
        multiply(rests, sampled, rests, pivot);
        // The squares were found by subtracting, so one that has become small is measured again.
        squares[pivot] = dots[pivot];
        for (int i = 0; i < sampled && dots[pivot] > NOTHING; i++) {
            arithmetic.addScaled(dots[i] / dots[pivot], rests, i * width, axes, MOST * width, width);
        }
    }

    /**
     * Makes the next axis from the working row, by Gram and Schmidt's method twice over, and returns its part of the skew. The
     * bounds rest on that, so it is measured and not assumed. An axis that rounding has spoilt is left as zero.
     */
    private double orthonormalise() {
        for (int pass = 0; pass < 2; pass++) {
            multiply(axes, count, axes, MOST);
            for (int a = 0; a < count; a++) {
                arithmetic.addScaled(-dots[a], axes, a * width, axes, MOST * width, width);
            }
        }
        Arrays.fill(repeated, MOST);
        arithmetic.dots(axes, axes, width, repeated, repeated, 1, dots);
        if (!(dots[0] > NOTHING)) {
            return 0;
        }
        arithmetic.addScaled((float) (1 / Math.sqrt(dots[0])), axes, MOST * width, axes, count * width, width);
        multiply(axes, count + 1, axes, count);
        double skew = (dots[count] - 1.0) * (dots[count] - 1.0);
        for (int a = 0; a < count; a++) {
            skew += 2.0 * dots[a] * dots[a];
        }
        if (skew < 1e-9) {
            return skew;
        }
        Arrays.fill(axes, count * width, (count + 1) * width, 0);
        return 0;
    }

    private void deflate() {
        for (int i = 0; i < sampled; i++) {
            arithmetic.addScaled(-dots[i], axes, count * width, rests, i * width, width);
            squares[i] -= dots[i] * dots[i];
            left[count + 1] += squares[i];
        }
    }
}
