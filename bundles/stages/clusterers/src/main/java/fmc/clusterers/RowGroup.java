package fmc.clusterers;

import java.util.Arrays;

/**
 * The size and moments of some rows.
 *
 * @param weight in units of the mean row's weight
 */
record RowGroup(double count, double weight, double[] mean, double[] variance) {
    /** The rows of both groups together. */
    RowGroup plus(RowGroup other) {
        double share = other.weight / (weight + other.weight);
        double[] newMean = new double[mean.length];
        double[] newVariance = new double[mean.length];
        for (int c = 0; c < mean.length; c++) {
            double step = other.mean[c] - mean[c];
            newMean[c] = mean[c] + share * step;
            newVariance[c] = (1 - share) * (variance[c] + share * step * step) + share * other.variance[c];
        }
        return new RowGroup(count + other.count, weight + other.weight, newMean, newVariance);
    }

    double totalVariance() {
        return Arrays.stream(variance).sum();
    }
}
