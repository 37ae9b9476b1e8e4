package fmc.api.chain;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A fixed law that carries one tuple of codes, a code per branch, to another. */
@ConsumerType
public interface TupleCoupling extends Coupling {
    /**
     * The law for branches with these lattices.
     *
     * @throws InputException if the coupling cannot join them
     */
    Law over(List<Lattice> lattices);

    /** Lists the tuples that a tuple may become. Their probabilities sum to 1, and repeats add. */
    @ConsumerType
    @FunctionalInterface
    interface Law {
        void list(int[] codes, Outcomes outcomes);
    }

    /** Takes the outcomes. It neither keeps nor changes the array. */
    @ConsumerType
    @FunctionalInterface
    interface Outcomes {
        void add(int[] codes, double probability);
    }
}
