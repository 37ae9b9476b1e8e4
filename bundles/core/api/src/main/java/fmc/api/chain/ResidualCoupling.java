package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The branches are the levels of a residual quantiser. Each quantises what the earlier ones left of the whole row, and a decoded row
 * is the sum of a vector from each. The optimiser trains the levels one after another, and they are then refitted together.
 */
@ConsumerType
public interface ResidualCoupling extends Coupling {
    /** How many partial sums the encoder keeps from one level to the next. With 1, each level takes its own best code. */
    int beam();

    /** The epochs that refit all the levels together. */
    int epochs();
}
