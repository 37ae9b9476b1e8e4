package fmc.clusterers;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.codes.Clusterer;
import fmc.api.codes.CodeStatistics;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Groups codes by their rows. {@link UsedCodes} sets aside those with no rows or wild ones, {@link PopulationTree}
 * joins the rest, and {@link Reassignment} mends the borders of the clusters that are cut from that tree.
 */
@Description(
        "Joins the clusters that overlap most and have the most rows between them, so that a small distinct population stays apart. Wild rows make no cluster.")
public record Populations(
        @Param(value = Partitioner.COUNT, otherwise = "null", min = 1) @Nullable
        Integer count,

        @Param(value = Partitioner.MOST, otherwise = "40", min = 2, max = 200)
        int most,

        @Param(value = Partitioner.WEIGHTED, otherwise = "true")
        boolean weighted,

        @Param(value = Partitioner.SMALLEST, otherwise = "0", min = 0, max = 1)
        double smallest)
        implements Clusterer {
    @Override
    public void check(int codes) {
        Partitioner.check(codes, Partitioner.MOST_CODES, count);
    }

    @Override
    public Clustering cluster(Matrix vectors, double[] weights, long seed) {
        return cluster(vectors, CodeStatistics.ofSizes(weights, weights), seed);
    }

    @Override
    public Clustering cluster(Matrix vectors, CodeStatistics statistics, long seed) {
        check(vectors.rows());
        double[] ones = DoubleStream.generate(() -> 1).limit(vectors.rows()).toArray();
        CodeStatistics known = weighted ? statistics : CodeStatistics.ofSizes(ones, ones);
        UsedCodes codes = new UsedCodes(known.hasSpread() ? known : EstimatedSpread.of(vectors, known));
        PopulationTree tree = new PopulationTree(codes, smallest);
        int suggested = suggest(codes, tree);
        int number = Objects.requireNonNullElse(count, suggested);
        int[] clusters =
                Reassignment.of(codes, tree.cut(Math.min(number, codes.size())).clusters());
        return new Clustering(Partitioner.inOrder(codes.forEveryCode(clusters, number)), suggested);
    }

    /** The number with the best silhouette, or more if fewer would join two distinct populations. */
    private int suggest(UsedCodes codes, PopulationTree tree) {
        PopulationTree.Cut[] cuts = IntStream.rangeClosed(2, Math.min(most, codes.size() - 1))
                .mapToObj(tree::cut)
                .takeWhile(cut -> !cut.hasTinyClusters())
                .toArray(PopulationTree.Cut[]::new);
        if (cuts.length == 0) {
            return Math.min(2, codes.size());
        }
        // The rows of tiny clusters take no part, since a few wild ones would swamp the mean distances.
        double[] weights = codes.weights();
        int[][] partitions = new int[cuts.length][codes.size()];
        for (int i = 0; i < cuts.length; i++) {
            for (int k = 0; k < weights.length; k++) {
                partitions[i][k] = Math.max(0, cuts[i].clusters()[k]);
                weights[k] = cuts[i].clusters()[k] == UsedCodes.NONE ? 0 : weights[k];
            }
        }
        int best = Silhouettes.best(codes.means(), weights, partitions);
        return 2
                + IntStream.range(best, cuts.length)
                        .filter(i -> cuts[i].needed())
                        .max()
                        .orElse(best);
    }

    @Component
    @Stage(kind = Kind.CLUSTERER, type = "populations")
    public static final class Provider implements StageProvider {}
}
