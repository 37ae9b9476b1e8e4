package fmc.clusterers;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Groups reference vectors by Ward's method. Joining clusters of weights n_a and n_b, with means m_a and m_b, adds n_a
 * n_b / (n_a + n_b) ‖m_a − m_b‖² to the sum of squares.
 */
@Description("Ward's method: joins the two clusters that add least to the sum of squares, again and again.")
public record Ward(
        @Param(value = Partitioner.COUNT, otherwise = "null", min = 1) @Nullable
        Integer count,

        @Param(value = Partitioner.MOST, otherwise = "20", min = 2, max = 200)
        int most,

        @Param(value = Partitioner.WEIGHTED, otherwise = "true")
        boolean weighted,

        @Param(value = Partitioner.SMALLEST, otherwise = "0", min = 0, max = 1)
        double smallest)
        implements Partitioner {
    @Override
    public IntFunction<int[]> partitions(double[][] vectors, double[] weights, long seed) {
        return tree(vectors, weights)::cut;
    }

    static Dendrogram tree(double[][] vectors, double[] weights) {
        double[][] means = Arrays.stream(vectors).map(double[]::clone).toArray(double[][]::new);
        double[] mass = weights.clone();
        return new Dendrogram(means.length, new Dendrogram.Linkage() {
            @Override
            public double between(int a, int b) {
                return mass[a] * mass[b] / (mass[a] + mass[b]) * Partitioner.squaredDistance(means[a], means[b]);
            }

            @Override
            public void merge(int a, int b, int[] others) {
                mass[a] += mass[b];
                Arrays.setAll(means[a], c -> means[a][c] + (means[b][c] - means[a][c]) * mass[b] / mass[a]);
            }
        });
    }

    /**
     * The same tree from the squared distances between the vectors, which it overwrites. If b has the share s of a merged
     * cluster, that cluster's mean is at (1 − s) d(a, x) + s d(b, x) − s (1 − s) d(a, b) from any x.
     */
    static Dendrogram treeOfDistances(double[][] distances, double[] weights) {
        double[] mass = weights.clone();
        return new Dendrogram(mass.length, new Dendrogram.Linkage() {
            @Override
            public double between(int a, int b) {
                return mass[a] * mass[b] / (mass[a] + mass[b]) * distances[a][b];
            }

            @Override
            public void merge(int a, int b, int[] others) {
                double shareOfA = mass[a] / (mass[a] + mass[b]);
                double shareOfB = mass[b] / (mass[a] + mass[b]);
                double within = shareOfA * shareOfB * distances[a][b];
                mass[a] += mass[b];
                for (int other : others) {
                    distances[a][other] =
                            Math.max(0, shareOfA * distances[a][other] + shareOfB * distances[b][other] - within);
                    distances[other][a] = distances[a][other];
                }
            }
        });
    }

    @Component
    @Stage(kind = Kind.CLUSTERER, type = "ward")
    public static final class Provider implements StageProvider {}
}
