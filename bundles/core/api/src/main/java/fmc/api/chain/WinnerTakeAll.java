package fmc.api.chain;

import java.util.Arrays;
import org.osgi.annotation.versioning.ConsumerType;

/** Puts everything on the cheapest code, the lowest on a tie. Declaring this earns the fast winner search. */
@ConsumerType
public interface WinnerTakeAll extends CostEncoder {
    @Override
    default void encode(double[] costs, double[] probabilities) {
        Arrays.fill(probabilities, 0);
        probabilities[winner(costs)] = 1;
    }

    /** The index of the least cost, the lowest on a tie. */
    static int winner(double[] costs) {
        int best = 0;
        double least = costs[0];
        for (int k = 1; k < costs.length; k++) {
            if (costs[k] < least) {
                least = costs[k];
                best = k;
            }
        }
        return best;
    }
}
