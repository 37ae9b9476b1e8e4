package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that acts on the branches' codes together, before each branch's kernels [32]. Implement {@link
 * TupleCoupling} or {@link LayerCoupling}; a coupling that is neither leaves the branches independent.
 */
@ConsumerType
public interface Coupling {}
