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

    private final OrthonormalAxes axes;

    /** For each number of axes, the sum of {@link #squares}. */
    private final double[] left = new double[MOST + 1];

    private final int[] inOrder = Groups.all(SAMPLED);
    private final int[] repeated = new int[SAMPLED];
    private final float[] dots = new float[SAMPLED];

    public CodebookAxes(CentredCodes codes) {
        this.codes = codes;
        arithmetic = codes.arithmetic;
        width = codes.width;
        sampled = Math.min(SAMPLED, codes.size & -Arithmetic.BATCH);
        rests = new float[sampled * width];
        axes = new OrthonormalAxes(codes, MOST);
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
        return axes.first(wanted);
    }

    /** The share of the sample's squared lengths that so many axes leave. */
    double leftBy(int wanted) {
        find(wanted);
        return left[wanted] / (left[0] + NOTHING);
    }

    private void find(int wanted) {
        for (int next = axes.count(); next < wanted; next++) {
            if (next == 0) {
                axes.addToNext(1 / Math.sqrt(codes.centreSquare + 1e-30), codes.rows, codes.size);
            } else {
                powerStep();
            }
            if (!axes.finishNext(NOTHING)) {
                axes.skip();
            }
            deflate(next);
        }
    }

    /** The inner products of what is left of the sample with one row of a table. */
    private void multiply(float[] table, int row) {
        Arrays.fill(repeated, row);
        arithmetic.dots(rests, table, width, inOrder, repeated, sampled, dots);
    }

    /** Starts from the code of which most is left. */
    private void powerStep() {
        int pivot = 0;
        for (int i = 1; i < sampled; i++) {
            pivot = squares[i] > squares[pivot] ? i : pivot;
        }
        multiply(rests, pivot);
        // The squares were found by subtracting, so one that has become small is measured again.
        squares[pivot] = dots[pivot];
        for (int i = 0; i < sampled && dots[pivot] > NOTHING; i++) {
            axes.addToNext(dots[i] / dots[pivot], rests, i);
        }
    }

    private void deflate(int axis) {
        multiply(axes.vectors, axis);
        for (int i = 0; i < sampled; i++) {
            arithmetic.addScaled(-dots[i], axes.vectors, axis * width, rests, i * width, width);
            squares[i] -= dots[i] * dots[i];
            left[axis + 1] += squares[i];
        }
    }
}
