package fmc.clusterers;

import fmc.api.codes.CodeStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The codes that shape the clusters, numbered anew from 0. A code is left out if it has no rows, or if they are wild:
 * they would swamp the variance of any cluster that took them in.
 */
final class UsedCodes {
    /** The cluster of a code that has none yet. */
    static final int NONE = -1;

    /** A code's rows are wild if their variance is this many times that which 95% of the rows' codes stay under. */
    private static final double WILD = 25;

    private static final double USUAL_SHARE = 0.95;

    /** The floor under a cluster's variance, as a multiple of the mean code's. */
    private static final double FLOOR = 3;

    private final CodeStatistics statistics;
    private final double[][] allMeans;

    /** Their indices in the codebook. */
    private final int[] indices;

    private final List<RowGroup> groups = new ArrayList<>();
    private final List<Map<Integer, Double>> borders = new ArrayList<>();
    private final double floor;

    UsedCodes(CodeStatistics statistics) {
        this.statistics = statistics;
        allMeans = statistics.means().toRows();
        double[] weights = statistics.weights();
        double[] spreads = Arrays.stream(statistics.variances().toRows())
                .mapToDouble(variance -> Arrays.stream(variance).sum())
                .toArray();
        double usual = quantile(spreads, weights, USUAL_SHARE);
        indices = IntStream.range(0, weights.length)
                .filter(k -> weights[k] > 0 && (usual == 0 || spreads[k] <= WILD * usual))
                .toArray();
        double unit = Arrays.stream(weights).sum()
                / Arrays.stream(statistics.counts()).sum();
        for (int k : indices) {
            groups.add(new RowGroup(
                    statistics.counts()[k],
                    weights[k] / unit,
                    allMeans[k],
                    statistics.variances().row(k)));
            borders.add(new TreeMap<>());
        }
        for (double[] border : statistics.borders().toRows()) {
            int a = Arrays.binarySearch(indices, (int) border[0]);
            int b = Arrays.binarySearch(indices, (int) border[1]);
            if (a >= 0 && b >= 0) {
                borders.get(a).put(b, border[2] / unit);
                borders.get(b).put(a, border[2] / unit);
            }
        }
        floor = floor(groups, means(), weights());
    }

    /** Where a code's rows are all alike, half the usual distance between codes stands in for their deviation. */
    private static double floor(List<RowGroup> groups, double[][] means, double[] weights) {
        double within = groups.stream()
                        .mapToDouble(group -> group.weight() * group.totalVariance())
                        .sum()
                / Arrays.stream(weights).sum();
        double[] gaps = Arrays.stream(means)
                .mapToDouble(mean -> Arrays.stream(means)
                        .mapToDouble(other -> Partitioner.squaredDistance(mean, other))
                        .filter(distance -> distance > 0)
                        .min()
                        .orElse(1))
                .toArray();
        return Math.max(FLOOR * within, quantile(gaps, weights, 0.5) / 4) / means[0].length;
    }

    /** The least value that, with the lower ones, has this share of the weight. */
    private static double quantile(double[] values, double[] weights, double share) {
        double left = share * Arrays.stream(weights).sum();
        double value = 0;
        for (int k : ascending(IntStream.range(0, values.length), i -> values[i])) {
            value = left > 0 ? values[k] : value;
            left -= weights[k];
        }
        return value;
    }

    static int[] ascending(IntStream indices, IntToDoubleFunction key) {
        return indices.boxed()
                .sorted(Comparator.comparingDouble(key::applyAsDouble))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    int size() {
        return indices.length;
    }

    RowGroup rows(int code) {
        return groups.get(code);
    }

    /** By other code, the weight of the rows between the two. */
    Map<Integer, Double> borders(int code) {
        return borders.get(code);
    }

    /** What is added to a cluster's variance in each column, since the codes resolve nothing finer. */
    double floor() {
        return floor;
    }

    double[][] means() {
        return groups.stream().map(RowGroup::mean).toArray(double[][]::new);
    }

    double[] weights() {
        return groups.stream().mapToDouble(RowGroup::weight).toArray();
    }

    /** The rows of each cluster, which are numbered from 0 with no gap. */
    List<RowGroup> byCluster(int[] clusters) {
        Map<Integer, RowGroup> sums = new TreeMap<>();
        for (int k = 0; k < clusters.length; k++) {
            if (clusters[k] != NONE) {
                sums.merge(clusters[k], rows(k), RowGroup::plus);
            }
        }
        return List.copyOf(sums.values());
    }

    /** The same clusters, but a code that has none takes that of the nearest code that has one. */
    private int[] filled(int[] clusters) {
        int[] filled = clusters.clone();
        for (int k = 0; k < clusters.length; k++) {
            double least = Double.POSITIVE_INFINITY;
            for (int other = 0; clusters[k] == NONE && other < clusters.length; other++) {
                double distance =
                        clusters[other] == NONE ? least : Partitioner.squaredDistance(allMeans[k], allMeans[other]);
                if (distance < least) {
                    least = distance;
                    filled[k] = clusters[other];
                }
            }
        }
        return filled;
    }

    /**
     * The clusters of the whole codebook. If more are wanted than there are used codes, the heaviest of the others make
     * up the number.
     */
    int[] forEveryCode(int[] clusters, int wanted) {
        int[] all = new int[allMeans.length];
        Arrays.fill(all, NONE);
        for (int k = 0; k < indices.length; k++) {
            all[indices[k]] = clusters[k];
        }
        int[] others = ascending(
                IntStream.range(0, all.length).filter(k -> all[k] == NONE),
                k -> -statistics.weights()[k]);
        for (int cluster = size(); cluster < wanted; cluster++) {
            all[others[cluster - size()]] = cluster;
        }
        return filled(all);
    }
}
