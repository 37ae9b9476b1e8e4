package fmc.errors;

import java.util.Arrays;

/** The weighted median by selection, in linear time. */
final class WeightedMedian {
    private WeightedMedian() {}

    /** Reorders both arrays. Where a whole interval balances the weights, this is its middle. */
    static double of(double[] values, double[] weights, int count) {
        double half = 0;
        for (int i = 0; i < count; i++) {
            half += weights[i] / 2;
        }
        int from = 0;
        int to = count;
        double before = 0;
        while (true) {
            double pivot = values[(from + to) >>> 1];
            int less = from;
            int more = to;
            double below = before;
            double at = 0;
            for (int i = from; i < more; ) {
                if (values[i] < pivot) {
                    below += weights[i];
                    swap(values, weights, i++, less++);
                } else if (values[i] > pivot) {
                    swap(values, weights, i, --more);
                } else {
                    at += weights[i++];
                }
            }
            if (below >= half && less > from) {
                to = less;
            } else if (below + at < half && more < to) {
                before = below + at;
                from = more;
            } else if (below + at == half && more < count) {
                return pivot / 2 + Arrays.stream(values, more, count).min().orElseThrow() / 2;
            } else {
                return pivot;
            }
        }
    }

    private static void swap(double[] values, double[] weights, int a, int b) {
        double value = values[a];
        values[a] = values[b];
        values[b] = value;
        double weight = weights[a];
        weights[a] = weights[b];
        weights[b] = weight;
    }
}
