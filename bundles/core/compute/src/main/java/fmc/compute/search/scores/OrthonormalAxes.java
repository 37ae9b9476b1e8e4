package fmc.compute.search.scores;

import fmc.compute.search.groups.Groups;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;

/** Makes axes from one vector after another, by Gram and Schmidt's method twice over. */
final class OrthonormalAxes {
    private final CentredCodes codes;
    private final Arithmetic arithmetic;
    private final int width;
    private final int most;

    /** The axes, row by row, and then the row in which the next is made. */
    final float[] vectors;

    /** For each number of axes, the sum of the squares by which their inner products differ from 0 and 1. */
    private final double[] skews;

    private final int[] inOrder;
    private final int[] repeated;
    private final float[] dots;
    private int count;

    OrthonormalAxes(CentredCodes codes, int most) {
        this.codes = codes;
        this.most = most;
        arithmetic = codes.arithmetic;
        width = codes.width;
        vectors = new float[(most + Arithmetic.BATCH) * width];
        skews = new double[most + 1];
        inOrder = Groups.all(most + Arithmetic.BATCH);
        repeated = new int[inOrder.length];
        dots = new float[inOrder.length];
    }

    int count() {
        return count;
    }

    /** Adds a multiple of a table's row to the vector that the next axis is made from. */
    void addToNext(double scale, float[] table, int row) {
        arithmetic.addScaled((float) scale, table, row * width, vectors, most * width, width);
    }

    /**
     * Makes the next axis of what the others leave of that vector. It makes none, and gives false, if the squared length of that is
     * no more than the least, or if rounding has spoilt the axis.
     */
    boolean finishNext(float least) {
        for (int pass = 0; pass < 2; pass++) {
            multiply(count, most);
            for (int a = 0; a < count; a++) {
                addToNext(-dots[a], vectors, a);
            }
        }
        Arrays.fill(repeated, most);
        arithmetic.dots(vectors, vectors, width, repeated, repeated, 1, dots);
        boolean made = dots[0] > least && normalise(dots[0]);
        Arrays.fill(vectors, most * width, (most + 1) * width, 0);
        return made;
    }

    /** The bounds rest on the skew, so it is measured and not assumed. */
    private boolean normalise(float square) {
        arithmetic.addScaled((float) (1 / Math.sqrt(square)), vectors, most * width, vectors, count * width, width);
        multiply(count + 1, count);
        double skew = (dots[count] - 1.0) * (dots[count] - 1.0);
        for (int a = 0; a < count; a++) {
            skew += 2.0 * dots[a] * dots[a];
        }
        if (skew < 1e-9) {
            skews[count + 1] = skews[count] + skew;
            count++;
            return true;
        }
        Arrays.fill(vectors, count * width, (count + 1) * width, 0);
        return false;
    }

    /** Leaves the next axis as zero. */
    void skip() {
        skews[count + 1] = skews[count];
        count++;
    }

    /** The inner products of the first axes with one row. */
    private void multiply(int axes, int row) {
        Arrays.fill(repeated, row);
        arithmetic.dots(vectors, vectors, width, inOrder, repeated, axes, dots);
    }

    /** The projection on the first so many. */
    Projection first(int wanted) {
        return new Projection(
                Arrays.copyOf(vectors, wanted * width),
                wanted,
                Math.sqrt(skews[wanted]) + wanted * codes.dotRounding,
                codes.frame.rounding);
    }
}
