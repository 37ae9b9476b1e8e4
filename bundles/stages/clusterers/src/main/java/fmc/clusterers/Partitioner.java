package fmc.clusterers;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.codes.Clusterer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A clusterer that can make any number of clusters. It suggests the number with the best silhouette. */
interface Partitioner extends Clusterer {
    String COUNT = "How many clusters; left out, the suggested number";
    String MOST = "The largest number to suggest";
    String WEIGHTED = "Whether a code counts by the weight of its rows; if not, all count alike";

    String SMALLEST = "The least weight of a cluster, as a share of the mean cluster's; a lighter one joins another";

    /** The share of the mean weight that an unused code gets, so that it joins a cluster and makes none. */
    double UNUSED = 1e-9;

    /** The same for a wild code, which may be very far away. */
    double WILD = 1e-30;

    /** The work grows with the square of the number of codes. */
    int MOST_CODES = 20_000;

    @Nullable
    Integer count();

    int most();

    boolean weighted();

    double smallest();

    /** The most codes that it takes. */
    default int limit() {
        return MOST_CODES;
    }

    /** The clusters for each number of them. Weights are above 0. */
    IntFunction<int[]> partitions(double[][] vectors, double[] weights, long seed);

    @Override
    default void check(int codes) {
        check(codes, limit(), count());
    }

    /** Refuses too many codes, or too few for the number of clusters. */
    static void check(int codes, int limit, @Nullable Integer count) {
        if (codes > limit) {
            throw new InputException("can group at most " + limit + " codes, not " + codes + "; use a smaller lattice");
        } else if (count != null && count > codes) {
            throw new InputException(
                    "count",
                    "asks for " + count + " clusters of " + codes + " codes; use fewer clusters, or more codes");
        }
    }

    @Override
    default Clustering cluster(Matrix codebook, double[] rowWeights, long seed) {
        check(codebook.rows());
        double[][] vectors = codebook.toRows();
        double mean = Arrays.stream(rowWeights).average().orElse(0);
        double[] weights = Arrays.stream(rowWeights)
                .map(weight -> weighted() && mean > 0 ? Math.max(weight / mean, UNUSED) : 1)
                .toArray();
        Clustering clustering = choose(partitions(vectors, weights, seed), vectors, weights);
        // Each round sets some codes aside, and others may then stand out.
        while (demoteLightClusters(clustering.clusters(), rowWeights, weights)) {
            clustering = choose(partitions(vectors, weights, seed), vectors, weights);
        }
        return clustering;
    }

    /** Makes the codes of each cluster that is too light count as unused, and says whether any did not already. */
    private boolean demoteLightClusters(int[] clusters, double[] rowWeights, double[] weights) {
        double[] sizes = new double[Arrays.stream(clusters).max().orElse(0) + 1];
        IntStream.range(0, clusters.length).forEach(k -> sizes[clusters[k]] += rowWeights[k]);
        double least = smallest() * Arrays.stream(sizes).average().orElse(0);
        int[] light = IntStream.range(0, clusters.length)
                .filter(k -> sizes[clusters[k]] < least && weights[k] > WILD)
                .toArray();
        Arrays.stream(light).forEach(k -> weights[k] = WILD);
        return light.length > 0;
    }

    private Clustering choose(IntFunction<int[]> partitions, double[][] vectors, double[] weights) {
        int[][] candidates = IntStream.rangeClosed(2, Math.min(most(), vectors.length - 1))
                .mapToObj(partitions)
                .toArray(int[][]::new);
        int suggested = candidates.length == 0 ? 1 : 2 + Silhouettes.best(vectors, weights, candidates);
        return new Clustering(inOrder(partitions.apply(Objects.requireNonNullElse(count(), suggested))), suggested);
    }

    /** Numbers clusters from 0, by their lowest code. */
    static int[] inOrder(int[] clusters) {
        Map<Integer, Integer> numbers = new HashMap<>();
        int[] ordered = new int[clusters.length];
        for (int k = 0; k < clusters.length; k++) {
            numbers.putIfAbsent(clusters[k], numbers.size());
            ordered[k] = numbers.getOrDefault(clusters[k], 0);
        }
        return ordered;
    }

    static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int c = 0; c < a.length; c++) {
            sum += (a[c] - b[c]) * (a[c] - b[c]);
        }
        return sum;
    }
}
