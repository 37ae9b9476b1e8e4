package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** A higher pipeline quantises the branches' joined positions, and Bayes' theorem returns from its code to a tuple. */
@ConsumerType
public interface LayerCoupling extends Coupling {
    /** The higher pipeline. Its columns are named by branch and coordinate, as in {@code a.row}. */
    Pipeline pipeline();

    /** Whether the branches are then encoded and updated through the layer. If not, they ignore it. */
    boolean selfSupervised();

    /** The epochs that fit the layer; self-supervision takes as many again. */
    int epochs();
}
