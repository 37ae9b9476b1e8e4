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
import java.util.random.RandomGenerator;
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
        Integer trials,

        @Param(
                value =
                        "The rows that each pass over large data draws to choose among; left out, 2,048 to 16,384, the more for fewer columns",
                otherwise = "null",
                min = 64,
                max = 65_536)
        @Nullable
        Integer pool)
        implements Initialiser {
    /** With the usual pool. */
    public KMeansPlusPlus(@Nullable Integer trials) {
        this(trials, null);
    }

    /** A pool is stale once its potential has fallen by this factor, or this share of its rows has been chosen. */
    private static final int STALE = 8;

    /** With more codes than this, all but the first few are judged on nearby rows alone. */
    private static final int MANY_CODES = 2048;

    private static final int FIRST_FEW = 64;

    @Override
    public Matrix codebook(Start start) {
        Dataset data = start.data();
        Matrix codebook = new Matrix(start.lattice().size(), data.width());
        double[] mean = ColumnStatistics.of(data).mean();
        int pooled = pool != null ? pool : Math.max(1 << 11, Math.min(1 << 14, (1 << 22) / data.width()));
        int draws = trials != null ? trials : 2 + (int) Math.log(codebook.rows());
        boolean whole = data.rows() <= pooled;
        SplittableRandom random = new SplittableRandom(start.seed());
        int exact = codebook.rows() > MANY_CODES ? FIRST_FEW : codebook.rows();
        for (int count = 0; count < codebook.rows(); ) {
            int size = count < exact
                    ? pooled
                    : (int) Math.min(16L * count, Math.max(4L * count, (1 << 22) / data.width()));
            long seed = Seeds.derive(start.seed(), "pool", count);
            Matrix chosen = new Matrix(count, data.width(), Arrays.copyOf(codebook.values(), count * data.width()));
            WeightedReservoir drawn = count == 0
                    ? WeightedReservoir.draw(data, whole ? pooled : 1, seed, () -> WeightedReservoir::weights)
                    : WeightedReservoir.draw(data, Math.max(pooled, size), seed, () -> errors(chosen, data));
            if (drawn.rows().length == 0) {
                // Every row is served exactly, so the rest are copies.
                Arrays.setAll(codebook.values(), i -> chosen.values()[i % chosen.values().length]);
                break;
            }
            if (count >= exact) {
                count = addLocally(
                        new LocalSeeding(drawn.asWeightedSample(data), mean, codebook, count),
                        count,
                        codebook.rows(),
                        draws,
                        random);
                continue;
            }
            GreedySeeding seeding = GreedySeeding.of(drawn.asWeightedSample(data), mean, codebook, count);
            double stale = seeding.potential() / STALE;
            int end = whole ? exact : count == 0 ? 1 : Math.min(exact, count + pooled / STALE);
            do {
                seeding.add(count == 0 ? 1 : draws, random);
            } while (++count < end && (whole || seeding.potential() > stale));
        }
        return codebook;
    }

    /** Adds up to a third as many vectors again, so that most cells get at most one, and returns their new number. */
    private static int addLocally(LocalSeeding seeding, int known, int wanted, int draws, RandomGenerator random) {
        double stale = seeding.potential() / STALE;
        int count = known;
        do {
            seeding.add(count, draws, random);
        } while (++count < Math.min(wanted, known + known / 3) && seeding.potential() > stale);
        return count;
    }

    /** Each row's weight times its squared distance to the nearest vector. */
    private static Function<Block, double[]> errors(Matrix vectors, Dataset data) {
        SquaredCosts codeCosts = new SquaredCosts(TransitionOperator.of(vectors.rows(), List.of()), vectors, data);
        return block -> {
            double[] errors = new double[block.rows()];
            codeCosts.addDistances(block, codeCosts.winners(block, false), errors);
            Arrays.setAll(errors, r -> errors[r] * block.weight(r));
            return errors;
        };
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "kmeans++")
    public static final class Provider implements StageProvider {}
}
