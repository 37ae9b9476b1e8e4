package fmc.compute;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits codes into compact groups of one size, by halving them again and again across their longest direction. */
final class Grouping {
    private static final int SKETCH = 32;

    private final float[][] points;
    private final int size;
    private final long[] order;
    private final List<int[]> groups = new ArrayList<>();

    private Grouping(float[][] points, int size) {
        this.points = points;
        this.size = size;
        order = new long[points.length];
        for (int k = 0; k < order.length; k++) {
            order[k] = k;
        }
    }

    /** Each group lists its codes in order. Only the last may be short. */
    static int[][] of(Points points, int size) {
        Grouping grouping = new Grouping(points.sketch(SKETCH), size);
        grouping.split(0, points.targets.size());
        return grouping.groups.toArray(new int[0][]);
    }

    private void split(int from, int to) {
        if (to - from <= size) {
            int[] group = new int[to - from];
            for (int i = from; i < to; i++) {
                group[i - from] = (int) order[i];
            }
            Arrays.sort(group);
            groups.add(group);
            return;
        }
        int middle = from + (to - from + size - 1) / size / 2 * size;
        float[] one = farthest(from, to, points[(int) order[from]]);
        sortAlong(from, to, one, farthest(from, to, one));
        sortAlong(from, to, mean(from, middle), mean(middle, to));
        split(from, middle);
        split(middle, to);
    }

    private float[] farthest(int from, int to, float[] origin) {
        float[] farthest = origin;
        float most = 0;
        for (int i = from; i < to; i += 1 + (to - from) / 64) {
            float[] point = points[(int) order[i]];
            float distance = along(point, origin, point) - along(origin, origin, point);
            if (distance > most) {
                most = distance;
                farthest = point;
            }
        }
        return farthest;
    }

    private float[] mean(int from, int to) {
        float[] mean = new float[points[0].length];
        for (int i = from; i < to; i++) {
            add(points[(int) order[i]], 1f / (to - from), mean);
        }
        return mean;
    }

    private static void add(float[] point, float share, float[] sum) {
        for (int c = 0; c < sum.length; c++) {
            sum[c] += share * point[c];
        }
    }

    /** A place on the line goes in the high half of a long, in bits that sort as the floats do. */
    private void sortAlong(int from, int to, float[] start, float[] end) {
        for (int i = from; i < to; i++) {
            int bits = Float.floatToRawIntBits(along(points[(int) order[i]], start, end));
            order[i] = ((long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32) | (int) order[i];
        }
        Arrays.sort(order, from, to);
    }

    private static float along(float[] point, float[] start, float[] end) {
        float sum = 0;
        for (int c = 0; c < point.length; c++) {
            sum += point[c] * (end[c] - start[c]);
        }
        return sum;
    }
}
