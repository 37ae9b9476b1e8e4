package fmc.compute.search.groups;

import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.simd.Arithmetic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Splits codes into compact groups, by cutting the largest across its longest direction, at a gap if it has one. */
final class Grouping {
    private static final int RUN = Arithmetic.RUN;
    private static final int SKETCH = 64;

    /** The points that a direction is judged from. */
    private static final int SAMPLES = 32;

    /** The empty bins that make a gap. */
    private static final int GAP = 10;

    private Grouping() {}

    static int[][] of(AugmentedCodes points, int most) {
        double[][] sketch = sketch(points.all);
        List<int[]> open = new ArrayList<>(List.<int[]>of(Groups.all(sketch.length)));
        List<int[]> groups = new ArrayList<>();
        while (!open.isEmpty() && open.size() + groups.size() < most) {
            int largest = 0;
            for (int g = 1; g < open.size(); g++) {
                largest = open.get(g).length > open.get(largest).length ? g : largest;
            }
            int[] codes = open.remove(largest);
            int cut = cut(sortAlong(direction(sketch, codes), sketch, codes), codes.length);
            if (cut == 0) {
                groups.add(codes);
            } else {
                open.add(Arrays.copyOf(codes, cut));
                open.add(Arrays.copyOfRange(codes, cut, codes.length));
            }
        }
        groups.addAll(open);
        return groups.toArray(new int[0][]);
    }

    /** Wide points are folded into fewer coordinates, with random signs, which roughly keeps their distances. */
    private static double[][] sketch(double[][] points) {
        if (points[0].length <= SKETCH) {
            return points;
        }
        double[] signs = new double[points[0].length];
        SplittableRandom random = new SplittableRandom(signs.length);
        for (int c = 0; c < signs.length; c++) {
            signs[c] = random.nextBoolean() ? 1 : -1;
        }
        double[][] sketch = new double[points.length][];
        for (int k = 0; k < points.length; k++) {
            sketch[k] = folded(points[k], signs);
        }
        return sketch;
    }

    private static double[] folded(double[] point, double[] signs) {
        double[] folded = new double[SKETCH];
        for (int c = 0; c < point.length; c++) {
            folded[c & (SKETCH - 1)] += signs[c] * point[c];
        }
        return folded;
    }

    private static double[] direction(double[][] points, int[] codes) {
        double[][] some = new double[Math.min(SAMPLES, codes.length)][];
        for (int i = 0; i < some.length; i++) {
            some[i] = points[codes[(int) ((2L * i + 1) * codes.length / (2L * some.length))]];
        }
        AugmentedCodes.centre(some);
        return AugmentedCodes.axis(some, AugmentedCodes.axis(some, AugmentedCodes.longest(some)));
    }

    /** A counting sort into two bins per code. Returns where each bin ends. */
    private static int[] sortAlong(double[] direction, double[][] points, int[] codes) {
        double[] places = new double[codes.length];
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < codes.length; i++) {
            places[i] = AugmentedCodes.dot(points[codes[i]], direction);
            low = Math.min(low, places[i]);
            high = Math.max(high, places[i]);
        }
        int[] bins = new int[codes.length];
        int[] ends = new int[2 * codes.length + 1];
        for (int i = 0; i < codes.length; i++) {
            bins[i] = (int) ((places[i] - low) / (high - low) * (ends.length - 2));
            ends[bins[i] + 1]++;
        }
        for (int bin = 1; bin < ends.length; bin++) {
            ends[bin] += ends[bin - 1];
        }
        int[] unsorted = codes.clone();
        for (int i = 0; i < codes.length; i++) {
            codes[ends[bins[i]]++] = unsorted[i];
        }
        return ends;
    }

    /** At the widest gap near the middle, or else after a whole number of runs, which is none for a single run. */
    private static int cut(int[] ends, int count) {
        int cut = (count + RUN - 1) / RUN / 2 * RUN;
        long best = 0;
        for (int bin = 1, empty = 0; bin < ends.length; bin++) {
            empty = ends[bin] == ends[bin - 1] ? empty + 1 : 0;
            int side = Math.min(ends[bin], count - ends[bin]);
            if (empty >= GAP && (8 * side >= count || empty > count) && (long) empty * side > best) {
                best = (long) empty * side;
                cut = ends[bin];
            }
        }
        return cut;
    }
}
