package fmc.optimiser.encoding;

import fmc.api.chain.Tuples;
import fmc.compute.stats.WeightedSampler;
import fmc.optimiser.pipeline.CompiledCoupling;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * P(k|x): the probability of each code, given one row.
 *
 * @param parts a distribution per branch, empty for one that has nothing of the row; or, if joint, one over tuples
 * @param freeEnergy 0 unless the encoder has one
 */
public record Posterior(Tuples tuples, double[][] parts, boolean joint, double freeEnergy) {
    static Posterior single(double[] probabilities) {
        return new Posterior(new Tuples(new int[] {probabilities.length}), new double[][] {probabilities}, false, 0);
    }

    /** One branch's distribution; empty if it has nothing of the row. */
    public double[] branch(int branch) {
        return joint ? CompiledCoupling.projection(tuples, branch).push(parts[0]) : parts[branch];
    }

    /** Whether every branch has a code. */
    public boolean complete() {
        return Arrays.stream(parts).allMatch(part -> part.length > 0);
    }

    /** The distribution over tuples. */
    public double[] tuple() {
        double[] product = parts[0];
        for (int b = 1; b < parts.length; b++) {
            double[] before = product;
            double[] part = parts[b];
            product = new double[before.length * part.length];
            Arrays.setAll(product, i -> before[i / part.length] * part[i % part.length]);
        }
        return product;
    }

    /** Gives each branch its shares of the row after a coupling, if there is one. */
    public void share(@Nullable CompiledCoupling coupling, BiConsumer<Integer, double[]> shares) {
        double[] groups = coupling != null && complete() ? coupling.grouping().push(tuple()) : null;
        for (int b = 0; b < tuples.sizes().length; b++) {
            double[] own =
                    coupling != null && groups != null ? coupling.marginal(b).push(groups) : branch(b);
            if (own.length > 0) {
                shares.accept(b, own);
            }
        }
    }

    public int[] likeliest() {
        return choose(Posterior::greatest);
    }

    /** The first, on a tie. */
    public static int greatest(double[] probabilities) {
        int best = 0;
        for (int k = 1; k < probabilities.length; k++) {
            best = probabilities[k] > probabilities[best] ? k : best;
        }
        return best;
    }

    public int[] draw(RandomGenerator random) {
        return choose(part -> WeightedSampler.from(part, random));
    }

    private int[] choose(ToIntFunction<double[]> rule) {
        if (joint) {
            return tuples.codes(rule.applyAsInt(parts[0]));
        }
        int[] codes = new int[parts.length];
        for (int b = 0; b < codes.length; b++) {
            codes[b] = parts[b].length == 0 ? -1 : rule.applyAsInt(parts[b]);
        }
        return codes;
    }
}
