package fmc.compute.search.common;

import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Codes as points in a frame, with √(v_k − floor) as one more coordinate. A cost is then a plain squared distance from
 * (x, 0), so geometry applies. Lowering every bias by the floor changes no winner.
 */
public final class AugmentedCodes {
    public final BiasedCodebook targets;
    public final Float32Frame frame;
    public final double[][] all;

    /** Each code's part of the gap between its float32 score and the most that its cost can be. */
    public final float[] slacks;

    /** Each point's squared length. */
    final double[] lengths;

    /** Distances closer than this may tie in float64, once the floor is added to their squares. */
    public final float blur;

    public AugmentedCodes(BiasedCodebook targets, Float32Frame frame) {
        this.targets = targets;
        this.frame = frame;
        all = new double[targets.size()][];
        slacks = new float[all.length];
        lengths = new double[all.length];
        double floor = Double.POSITIVE_INFINITY;
        for (int k = 0; k < all.length; k++) {
            floor = Math.min(floor, targets.bias(k));
        }
        blur = (float) (Math.sqrt(0x1p-50 * floor) * frame.scale);
        for (int k = 0; k < all.length; k++) {
            place(k, floor);
        }
    }

    private void place(int code, double floor) {
        double[] centre = frame.centre;
        double[] point = new double[centre.length + 1];
        System.arraycopy(targets.means().values(), code * centre.length, point, 0, centre.length);
        for (int c = 0; c < centre.length; c++) {
            point[c] = (point[c] - centre[c]) * frame.scale;
        }
        point[centre.length] = Math.sqrt(targets.bias(code) - floor) * frame.scale;
        double length = dot(point, point);
        // The last terms cover what underflows in float32, and the rounding of the float64 sum that must be agreed
        // with.
        slacks[code] = (float) (2.1 * frame.rounding * length + 1e-30 + 0x1p-50 * floor * frame.scale * frame.scale);
        if (!(length < 100 * Float32Frame.TOO_FAR)) {
            // This stand-in is nearer than the code to any row that is ranked, and never wins without float64.
            length = 50 * Float32Frame.TOO_FAR;
            Arrays.fill(point, 0);
            point[centre.length] = Math.sqrt(length);
            slacks[code] = Float.POSITIVE_INFINITY;
        }
        all[code] = point;
        lengths[code] = length;
    }

    /** Whether no code has a stand-in. */
    public boolean fitFloat32() {
        return IntStream.range(0, slacks.length).allMatch(k -> Float.isFinite(slacks[k]));
    }

    /** Four sums at once, so that none waits for another. */
    public static double dot(double[] a, double[] b) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int c = 0;
        for (; c < a.length - 3; c += 4) {
            first += a[c] * b[c];
            second += a[c + 1] * b[c + 1];
            third += a[c + 2] * b[c + 2];
            fourth += a[c + 3] * b[c + 3];
        }
        for (; c < a.length; c++) {
            first += a[c] * b[c];
        }
        return first + second + third + fourth;
    }

    /** to += scale · from, which is returned. The compiler vectorises this by itself. */
    public static double[] add(double scale, double[] from, double[] to) {
        for (int c = 0; c < to.length; c++) {
            to[c] += scale * from[c];
        }
        return to;
    }

    /** Replaces points by copies that have their mean taken off, and returns that mean. */
    public static double[] centre(double[][] points) {
        double[] mean = new double[points[0].length];
        for (double[] point : points) {
            add(1.0 / points.length, point, mean);
        }
        for (int i = 0; i < points.length; i++) {
            points[i] = add(-1, mean, points[i].clone());
        }
        return mean;
    }

    public static double[] longest(double[][] points) {
        double[] longest = points[0];
        double most = 0;
        for (double[] point : points) {
            double length = dot(point, point);
            if (length > most) {
                most = length;
                longest = point;
            }
        }
        return longest;
    }

    /** One step of the power method towards the points' principal axis: a unit vector, or zero if they are too small. */
    public static double[] axis(double[][] points, double[] guess) {
        double[] sum = new double[guess.length];
        for (double[] point : points) {
            add(dot(point, guess), point, sum);
        }
        double length = Math.sqrt(dot(sum, sum));
        return add(length > 1e-100 ? 1 / length : 0, sum, new double[sum.length]);
    }
}
