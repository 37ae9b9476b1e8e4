package fmc.api.chain;

import java.util.Arrays;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Gives each row wholly to its best-matching code: the one that costs least, and the lowest on a tie. An encoder that
 * declares this gets the fast winner search.
 */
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
