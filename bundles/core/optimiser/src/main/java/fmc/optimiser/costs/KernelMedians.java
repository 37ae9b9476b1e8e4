package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.chain.AbsoluteError;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.channel.TransitionOperator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds each reference vector's medians behind a kernel, where every row weighs on every vector. A column's histogram
 * by code goes through the kernels as sums do, and tells which bin holds each median; only that bin's rows are then
 * looked at.
 */
final class KernelMedians {
    private final AbsoluteError error;
    private final TransitionOperator kernels;
    private final AssignmentList members;
    private final Dataset data;
    private final int[] starts;

    /** A column's rows by bin, with their values. Bins are ranges of values, in order, and none is empty. */
    private record Bins(int[] starts, int[] rows, double[] values, double[] least, double[] most) {}

    KernelMedians(AbsoluteError error, TransitionOperator kernels, AssignmentList members, Dataset data) {
        this.error = error;
        this.kernels = kernels;
        this.members = members;
        this.data = data;
        starts = members.starts((int) data.rows());
    }

    /** A row per reference vector, with NaN where it receives no weight. */
    Matrix all() {
        Bins[] bins = data.memo(
                Bins[].class, () -> data.runner().map(data.width(), this::bins).toArray(Bins[]::new));
        List<Matrix> histograms = data.runner().map(bins.length, c -> kernels.push(histogram(bins[c])));
        return Matrix.of(data.runner()
                .map(kernels.outputs(), j -> {
                    double[] reach = kernels.column(j);
                    double[] medians = new double[bins.length];
                    Arrays.setAll(
                            medians, c -> median(bins[c], histograms.get(c).row(j), reach));
                    return medians;
                })
                .toArray(double[][]::new));
    }

    private Bins bins(int column) {
        double[] all = new double[(int) data.rows()];
        Arrays.setAll(all, r -> data.store().get(r / Block.ROWS).get(r % Block.ROWS, column));
        double[] sorted = Arrays.stream(all)
                .filter(value -> !Double.isNaN(value))
                .map(value -> value + 0.0)
                .sorted()
                .toArray();
        int count = Math.min(sorted.length, (int) Math.min(256, Math.sqrt(sorted.length) / 2 + 1));
        double[] least = IntStream.range(0, count)
                .mapToDouble(b -> sorted[(int) ((long) b * sorted.length / count)])
                .distinct()
                .toArray();
        int[] ends = new int[least.length + 1];
        int[] places = new int[all.length];
        for (int r = 0; r < all.length; r++) {
            int found = Arrays.binarySearch(least, all[r] + 0.0);
            places[r] = Double.isNaN(all[r]) ? -1 : found < 0 ? -found - 2 : found;
            ends[places[r] + 1] += places[r] < 0 ? 0 : 1;
        }
        Arrays.parallelPrefix(ends, Integer::sum);
        Bins bins = new Bins(
                ends.clone(), new int[sorted.length], new double[sorted.length], least, new double[least.length]);
        Arrays.setAll(bins.most(), b -> sorted[bins.starts()[b + 1] - 1]);
        for (int r = 0; r < all.length; r++) {
            if (places[r] >= 0) {
                bins.rows()[ends[places[r]]] = r;
                bins.values()[ends[places[r]]++] = all[r];
            }
        }
        return bins;
    }

    private Matrix histogram(Bins bins) {
        Matrix histogram = new Matrix(kernels.inputs(), bins.least().length);
        for (int b = 0; b < histogram.columns(); b++) {
            for (int i = bins.starts()[b]; i < bins.starts()[b + 1]; i++) {
                for (int e = starts[bins.rows()[i]]; e < starts[bins.rows()[i] + 1]; e++) {
                    histogram.values()[members.code(e) * histogram.columns() + b] += members.weight(e);
                }
            }
        }
        return histogram;
    }

    /** The bins on either side each stand in as one row, at their nearest value. */
    private double median(Bins bins, double[] histogram, double[] reach) {
        double total = Arrays.stream(histogram).sum();
        if (!(total > EpochSums.LEAST_WEIGHT)) {
            return Double.NaN;
        }
        int bin = 0;
        double below = 0;
        while (bin < histogram.length - 1 && below + histogram[bin] < total / 2) {
            below += histogram[bin++];
        }
        int size = bins.starts()[bin + 1] - bins.starts()[bin] + 2;
        double[][] rows = new double[size][];
        double[] weights = new double[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            int at = bins.starts()[bin] + i - 1;
            weights[count] = i == 0
                    ? below
                    : i == size - 1
                            ? Arrays.stream(histogram, bin + 1, histogram.length)
                                    .sum()
                            : weight(bins.rows()[at], reach);
            if (weights[count] > 0) {
                rows[count++] = new double[] {
                    i == 0 ? bins.most()[bin - 1] : i == size - 1 ? bins.least()[bin + 1] : bins.values()[at]
                };
            }
        }
        return error.centroid(Arrays.copyOf(rows, count), Arrays.copyOf(weights, count))[0];
    }

    private double weight(int row, double[] reach) {
        double weight = 0;
        for (int e = starts[row]; e < starts[row + 1]; e++) {
            weight += members.weight(e) * reach[members.code(e)];
        }
        return weight;
    }
}
