package fmc.optimiser.chain;

import fmc.api.StageException;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Encoder;
import fmc.api.chain.FreeEnergyEncoder;
import fmc.api.chain.Tuples;
import fmc.api.chain.WinnerTakeAll;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * From each branch's costs to a row's codes. A branch that has nothing of the row has no costs.
 *
 * @param link the coupling that the encoder looks through, or null to choose for each branch alone
 */
public record CodeChooser(
        CostEncoder encoder, Tuples tuples, @Nullable CompiledCoupling link) {
    /** The winners; past this many tuples, a local best. */
    public int[] best(double[][] costs, int mostTuples) {
        if (link != null && hasAny(costs)) {
            return link.best(filled(costs), mostTuples);
        }
        int[] codes = new int[costs.length];
        for (int b = 0; b < codes.length; b++) {
            codes[b] = costs[b].length == 0 ? -1 : WinnerTakeAll.winner(costs[b]);
        }
        return codes;
    }

    public Posterior posterior(double[][] costs) {
        boolean joint = link != null && hasAny(costs);
        double[][] all =
                link != null && joint ? new double[][] {link.grouping().expect(link.groupCosts(filled(costs)))} : costs;
        double[][] parts = new double[all.length][];
        double freeEnergy = 0;
        for (int i = 0; i < all.length; i++) {
            parts[i] = new double[all[i].length];
            if (all[i].length > 0) {
                encoder.encode(all[i], parts[i]);
                check(encoder, parts[i]);
                freeEnergy += encoder instanceof FreeEnergyEncoder annealed ? annealed.freeEnergy(all[i], parts[i]) : 0;
            }
        }
        return new Posterior(tuples, parts, joint, freeEnergy);
    }

    public static void check(Encoder encoder, double[] probabilities) {
        double sum = 0;
        for (double probability : probabilities) {
            sum += probability >= 0 ? probability : Double.NaN;
        }
        if (!(Math.abs(sum - 1) <= 1e-6)) {
            throw new StageException(
                    encoder,
                    "gave probabilities that sum to " + sum + "; none may be negative, and they must sum to 1");
        }
    }

    private static boolean hasAny(double[][] costs) {
        return Arrays.stream(costs).anyMatch(own -> own.length > 0);
    }

    double[][] filled(double[][] costs) {
        double[][] filled = new double[costs.length][];
        Arrays.setAll(filled, b -> costs[b].length > 0 ? costs[b] : new double[tuples.sizes()[b]]);
        return filled;
    }
}
