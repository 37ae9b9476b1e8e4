package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Seeds;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Initialiser;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.ColumnStatistics;
import fmc.optimiser.costs.SquaredCosts;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Chooses starting vectors that lie far apart, by the greedy form of k-means++ (Arthur and Vassilvitskii, 2007). Large
 * data takes a few passes instead of two for each code: a pass draws a pool of rows by their present squared distances,
 * weighted to stand for all, and several codes come from it.
 */
@Description(
        "Starts from rows drawn by their squared distance from those already chosen, keeping the best of a few draws each time.")
public record KMeansPlusPlus(
        @Param(value = "The draws for each code; left out, 2 + ln(codes)", otherwise = "null", min = 1, max = 64)
        @Nullable
        Integer trials)
        implements Initialiser {
    /** A pool is stale once its potential has fallen by this factor, or this share of its rows has been chosen. */
    private static final int STALE = 8;

    @Override
    public Matrix codebook(Start start) {
        Dataset data = start.data();
        Matrix codebook = new Matrix(start.lattice().size(), data.width());
        double[] mean = ColumnStatistics.of(data).mean();
        int pooled = Math.max(1 << 11, Math.min(1 << 14, (1 << 22) / data.width()));
        int draws = trials != null ? trials : 2 + (int) Math.log(codebook.rows());
        boolean whole = data.rows() <= pooled;
        SplittableRandom random = new SplittableRandom(start.seed());
        for (int count = 0; count < codebook.rows(); ) {
            long seed = Seeds.derive(start.seed(), "pool", count);
            Matrix chosen = new Matrix(count, data.width(), Arrays.copyOf(codebook.values(), count * data.width()));
            WeightedReservoir pool = count == 0
                    ? WeightedReservoir.draw(data, whole ? pooled : 1, seed, () -> WeightedReservoir::weights)
                    : WeightedReservoir.draw(data, pooled, seed, () -> errors(chosen, data));
            if (pool.rows().length == 0) {
                // Every row is served exactly, so the rest are copies.
                Arrays.setAll(codebook.values(), i -> chosen.values()[i % chosen.values().length]);
                break;
            }
            KMeansPlusPlusState seeding = new KMeansPlusPlusState(pool.asWeightedSample(data), mean, codebook, count);
            double stale = seeding.potential() / STALE;
            int end = whole ? codebook.rows() : count == 0 ? 1 : Math.min(codebook.rows(), count + pooled / STALE);
            do {
                seeding.add(count == 0 ? 1 : draws, random);
            } while (++count < end && (whole || seeding.potential() > stale));
        }
        return codebook;
    }

    /** Each row's weight times its squared distance to the nearest vector. */
    private static Function<Block, double[]> errors(Matrix vectors, Dataset data) {
        SquaredCosts codeCosts = new SquaredCosts(TransitionOperator.of(vectors.rows(), List.of()), vectors, data);
        return block -> {
            double[] errors = new double[block.rows()];
            codeCosts.targets(false).addCosts(block, codeCosts.winners(block, false), errors);
            Arrays.setAll(errors, r -> errors[r] * block.weight(r));
            return errors;
        };
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "kmeans++")
    public static final class Provider implements StageProvider {}
}
