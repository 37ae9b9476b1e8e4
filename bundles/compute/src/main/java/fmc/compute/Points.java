package fmc.compute;

import fmc.api.Matrix;
import java.util.SplittableRandom;

/**
 * Codes as points, with √(v_k − floor) as one more coordinate. A cost is then a plain squared distance from (x, 0), so
 * the triangle inequality holds.
 */
final class Points {
    final Targets targets;
    final double floor;
    private final double[] heights;
    private final double[] means;
    private final int width;

    Points(Targets targets) {
        this.targets = targets;
        means = targets.means().values();
        width = targets.width();
        heights = new double[targets.size()];
        double least = Double.POSITIVE_INFINITY;
        for (int k = 0; k < heights.length; k++) {
            least = Math.min(least, targets.bias(k));
        }
        floor = least;
        for (int k = 0; k < heights.length; k++) {
            heights[k] = Math.sqrt(targets.bias(k) - floor);
        }
    }

    /** The distance from one of these points to one of those. */
    double distance(int code, Points others, int other) {
        double even = heights[code] - others.heights[other];
        even *= even;
        double odd = 0;
        int c = 0;
        for (; c + 1 < width; c += 2) {
            double a = means[code * width + c] - others.means[other * width + c];
            double b = means[code * width + c + 1] - others.means[other * width + c + 1];
            even += a * a;
            odd += b * b;
        }
        double last = c < width ? means[code * width + c] - others.means[other * width + c] : 0;
        return Math.sqrt(even + odd + last * last);
    }

    /** Each group's mean, at its mean height above this floor. */
    Points centres(int[][] groups) {
        Matrix centres = new Matrix(groups.length, width);
        double[] levels = new double[groups.length];
        for (int g = 0; g < groups.length; g++) {
            for (int code : groups[g]) {
                add(code, 1.0 / groups[g].length, centres.values(), g * width);
                levels[g] += heights[code] / groups[g].length;
            }
        }
        return new Points(centres, levels);
    }

    private Points(Matrix centres, double[] levels) {
        Matrix variances = new Matrix(centres.rows(), centres.columns());
        for (int g = 0; g < levels.length; g++) {
            variances.set(g, 0, levels[g] * levels[g]);
        }
        targets = new Targets(centres, variances);
        floor = 0;
        heights = levels;
        means = centres.values();
        width = centres.columns();
    }

    private void add(int code, double share, double[] sums, int at) {
        for (int c = 0; c < width; c++) {
            sums[at + c] += share * means[code * width + c];
        }
    }

    /** The points folded into at most so many coordinates, with random signs, which roughly keeps their distances. */
    float[][] sketch(int most) {
        int size = Math.min(most, width);
        double[] signs = new double[width];
        SplittableRandom random = new SplittableRandom(width);
        for (int c = 0; c < width; c++) {
            signs[c] = random.nextBoolean() ? 1 : -1;
        }
        float[][] sketch = new float[heights.length][];
        for (int k = 0; k < sketch.length; k++) {
            sketch[k] = sketch(k, size, signs);
        }
        return sketch;
    }

    private float[] sketch(int code, int size, double[] signs) {
        float[] point = new float[size + 1];
        for (int from = 0; from < width; from += size) {
            for (int c = from; c < Math.min(width, from + size); c++) {
                point[c - from] += (float) (signs[c] * (means[code * width + c] - means[c]));
            }
        }
        point[size] = (float) heights[code];
        return point;
    }
}
