package fmc.clusterers;

import fmc.api.Cancellation;
import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.WinnerTakeAll;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Groups reference vectors by Lloyd's k-means. Ward's clusters are a start that needs no luck, and each step can only
 * improve on them.
 */
@Description("k-means on the codes, starting from Ward's clusters.")
public record KMeans(
        @Param(value = Partitioner.COUNT, otherwise = "null", min = 1) @Nullable
        Integer count,

        @Param(value = Partitioner.MOST, otherwise = "20", min = 2, max = 200)
        int most,

        @Param(value = Partitioner.WEIGHTED, otherwise = "true")
        boolean weighted,

        @Param(value = Partitioner.SMALLEST, otherwise = "0", min = 0, max = 1)
        double smallest)
        implements Partitioner {
    private static final int MOST_STEPS = 300;

    @Override
    public IntFunction<int[]> partitions(double[][] vectors, double[] weights, long seed) {
        Dendrogram tree = Ward.tree(vectors, weights);
        return number -> {
            int[] clusters = tree.cut(number);
            for (int step = 0; step < MOST_STEPS; step++) {
                Cancellation.check();
                int[] moved = step(vectors, weights, clusters, number);
                if (Arrays.equals(moved, clusters)
                        || Arrays.stream(moved).distinct().count() < number) {
                    break;
                }
                clusters = moved;
            }
            return clusters;
        };
    }

    private static int[] step(double[][] vectors, double[] weights, int[] clusters, int number) {
        double[][] means = new double[number][vectors[0].length];
        double[] mass = new double[number];
        for (int k = 0; k < vectors.length; k++) {
            double[] mean = means[clusters[k]];
            mass[clusters[k]] += weights[k];
            for (int c = 0; c < mean.length; c++) {
                mean[c] += (vectors[k][c] - mean[c]) * weights[k] / mass[clusters[k]];
            }
        }
        return Arrays.stream(vectors)
                .mapToInt(vector -> WinnerTakeAll.winner(Arrays.stream(means)
                        .mapToDouble(mean -> Partitioner.squaredDistance(vector, mean))
                        .toArray()))
                .toArray();
    }

    @Component
    @Stage(kind = Kind.CLUSTERER, type = "k-means")
    public static final class Provider implements StageProvider {}
}
