package fmc.optimiser.chain;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.Summary;
import fmc.optimiser.measure.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Codes that no row reaches, even through the kernels. Training never moves them, so one that started outside the data,
 * as the principal axes' plane may, would stay there.
 */
public final class UnreachedCodes {
    private UnreachedCodes() {}

    /** The state with each such code that lies outside its columns' ranges put on the nearest code that rows do reach. */
    public static State broughtInside(Network network, Dataset data, long seed) {
        List<Matrix> codebooks = network.state().codebooks();
        List<int[]> outside = new ArrayList<>();
        for (Matrix codebook : codebooks) {
            Summary summary =
                    Summary.of(network.limbs().get(outside.size()).view().of(data));
            outside.add(IntStream.range(0, codebook.rows())
                    .filter(k -> isOutside(codebook.row(k), summary))
                    .toArray());
        }
        if (outside.stream().allMatch(codes -> codes.length == 0)) {
            return network.state();
        }
        List<Matrix> moved = new ArrayList<>();
        for (Tally tally :
                data.reduce(() -> Centroids.sweep(network, data, seed)).inOrder()) {
            int b = moved.size();
            double[] won = tally.masses();
            moved.add(moved(codebooks.get(b), outside.get(b), won, network.limbs().get(b).chain().push(won)));
        }
        return network.state().withCodebooks(moved);
    }

    /** Codes that win no row are the first choice, since a copy of a winner would come second for all of its rows. */
    private static Matrix moved(Matrix codebook, int[] outside, double[] won, double[] masses) {
        int[] inside = IntStream.range(0, codebook.rows()).filter(k -> masses[k] > Tally.LEAST_WEIGHT).toArray();
        boolean anyIdle = Arrays.stream(inside).anyMatch(k -> won[k] == 0);
        List<double[]> reached = Arrays.stream(inside)
                .filter(k -> won[k] == 0 || !anyIdle)
                .mapToObj(codebook::row)
                .toList();
        Matrix moved = codebook.copy();
        for (int k : outside) {
            double[] vector = codebook.row(k);
            if (masses[k] <= Tally.LEAST_WEIGHT) {
                reached.stream()
                        .min(Comparator.comparingDouble(other -> distance(vector, other)))
                        .ifPresent(nearest -> moved.setRow(k, nearest));
            }
        }
        return moved;
    }

    private static boolean isOutside(double[] vector, Summary summary) {
        for (int c = 0; c < vector.length; c++) {
            double rounding = 1e-9 * Math.abs(vector[c]);
            boolean measured = summary.min()[c] <= summary.max()[c];
            if (measured && (vector[c] + rounding < summary.min()[c] || vector[c] - rounding > summary.max()[c])) {
                return true;
            }
        }
        return false;
    }

    private static double distance(double[] a, double[] b) {
        double sum = 0;
        for (int c = 0; c < a.length; c++) {
            sum += (a[c] - b[c]) * (a[c] - b[c]);
        }
        return sum;
    }
}
