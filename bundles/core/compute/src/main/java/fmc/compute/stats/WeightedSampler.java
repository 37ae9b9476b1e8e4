package fmc.compute.stats;

import java.util.random.RandomGenerator;

/** Draws indices in proportion to weights. */
public final class WeightedSampler {
    private final double[] totals;

    /** For many draws from the same weights, not all zero. */
    public WeightedSampler(double[] weights) {
        totals = weights.clone();
        for (int i = 1; i < totals.length; i++) {
            totals[i] += totals[i - 1];
        }
    }

    public int next(RandomGenerator random) {
        double target =
                Math.min(random.nextDouble() * totals[totals.length - 1], Math.nextDown(totals[totals.length - 1]));
        int low = 0;
        int high = totals.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (totals[middle] > target) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** One draw. */
    public static int from(double[] weights, RandomGenerator random) {
        return from(weights, 0, weights.length, random);
    }

    public static int from(double[] weights, int from, int to, RandomGenerator random) {
        double total = 0;
        for (int i = from; i < to; i++) {
            total += weights[i];
        }
        double rest = random.nextDouble() * total;
        int last = from;
        for (int i = from; i < to && rest >= 0; i++) {
            rest -= weights[i];
            last = weights[i] > 0 ? i : last;
        }
        return last;
    }
}
