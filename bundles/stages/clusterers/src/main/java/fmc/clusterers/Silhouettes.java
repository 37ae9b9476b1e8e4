package fmc.clusterers;

import fmc.api.Cancellation;
import fmc.api.chain.WinnerTakeAll;
import java.util.Arrays;

/**
 * Scores partitions by their silhouette: the weighted mean of (b − a) / max(a, b), where a is a vector's mean distance
 * to the rest of its cluster and b to the nearest other cluster. A vector that is alone scores 0.
 */
final class Silhouettes {
    private Silhouettes() {}

    /** The index of the partition that scores highest, the first on a tie. */
    static int best(double[][] vectors, double[] weights, int[][] partitions) {
        return WinnerTakeAll.winner(Arrays.stream(of(vectors, weights, partitions))
                .map(score -> -score)
                .toArray());
    }

    static double[] of(double[][] vectors, double[] weights, int[][] partitions) {
        double total = Arrays.stream(weights).sum();
        int[] counts = Arrays.stream(partitions)
                .mapToInt(clusters -> Arrays.stream(clusters).max().orElse(0) + 1)
                .toArray();
        double[] scores = new double[partitions.length];
        double[] distances = new double[vectors.length];
        for (int i = 0; i < vectors.length; i++) {
            Cancellation.check();
            double[] from = vectors[i];
            Arrays.setAll(distances, j -> Math.sqrt(Partitioner.squaredDistance(from, vectors[j])));
            for (int p = 0; p < partitions.length; p++) {
                scores[p] += weights[i] / total * score(i, distances, weights, partitions[p], counts[p]);
            }
        }
        return scores;
    }

    private static double score(int own, double[] distances, double[] weights, int[] clusters, int count) {
        double[] sums = new double[count];
        double[] mass = new double[count];
        for (int j = 0; j < clusters.length; j++) {
            double weight = j == own ? 0 : weights[j];
            sums[clusters[j]] += weight * distances[j];
            mass[clusters[j]] += weight;
        }
        double within = sums[clusters[own]] / mass[clusters[own]];
        double between = Double.POSITIVE_INFINITY;
        for (int c = 0; c < count; c++) {
            between = c == clusters[own] || mass[c] == 0 ? between : Math.min(between, sums[c] / mass[c]);
        }
        double score = (between - within) / Math.max(within, between);
        return Double.isNaN(score) ? 0 : score;
    }
}
