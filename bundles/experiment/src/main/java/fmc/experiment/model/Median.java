package fmc.experiment.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The weighted median of at most so many values. Gaps and weightless values are left out. */
final class Median {
    private final double[] values;
    private double @Nullable [] weights;
    private int count;

    Median(int capacity) {
        values = new double[capacity];
    }

    void add(double value, double weight) {
        if (Double.isNaN(value) || weight == 0) {
            return;
        }
        if (weight != 1 && weights == null) {
            weights = new double[values.length];
            Arrays.fill(weights, 1);
        }
        if (weights != null) {
            weights[count] = weight;
        }
        values[count++] = value;
    }

    /** Where the weight divides evenly between two values, their mean; NaN if there are none. */
    double value() {
        if (count == 0) {
            return Double.NaN;
        }
        double[] sorted = Arrays.copyOf(values, count);
        Arrays.sort(sorted);
        if (weights == null) {
            return sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2;
        }
        double[] mass = new double[count];
        for (int i = 0; i < count; i++) {
            mass[Arrays.binarySearch(sorted, values[i])] += weights[i];
        }
        double half = Arrays.stream(mass).sum() / 2;
        int low = 0;
        for (double below = mass[0]; below < half && low < count - 1; below += mass[low]) {
            low++;
        }
        int high = count - 1;
        for (double above = mass[high]; above < half && high > 0; above += mass[high]) {
            high--;
        }
        return sorted[low] / 2 + sorted[high] / 2;
    }
}
