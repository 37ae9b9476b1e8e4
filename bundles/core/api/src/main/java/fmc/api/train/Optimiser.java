package fmc.api.train;

import fmc.api.chain.Pipeline;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that improves a state by one epoch. Starting, restarting, stopping and resuming are the {@link Trainer}'s
 * business, so an epoch depends on nothing but its argument.
 */
@ConsumerType
public interface Optimiser {
    int epochs();

    /** Training stops once an epoch changes the objective by less than this share, unless there is a schedule. */
    default double tolerance() {
        return 0;
    }

    /** Whether one of its own parameters follows a schedule. */
    default boolean scheduled() {
        return false;
    }

    /** Whether it takes the rows one after another, and so cannot leave them on a cluster. */
    default boolean isSequential() {
        return false;
    }

    /** How many starts to make; the one with the least objective is kept. */
    default int restarts() {
        return 1;
    }

    /** What keeps this optimiser from training a pipeline, with the cure. */
    default Optional<String> objection(Pipeline pipeline) {
        return Optional.empty();
    }

    Step step(Epoch epoch);
}
