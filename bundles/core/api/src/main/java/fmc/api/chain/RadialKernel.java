package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** P(j|k) is proportional to a function of the lattice distance between k and j. */
@ConsumerType
public interface RadialKernel extends Kernel {
    /** Finite, not negative, and above zero at distance 0. It need not be normalised. */
    double weight(double squaredDistance);
}
