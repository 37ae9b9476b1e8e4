package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that acts on the branches' codes together, before each branch's kernels. Implement {@link TupleCoupling} or
 * {@link LayerCoupling} to change the codes, or {@link RotationCoupling} or {@link ResidualCoupling} to change what the branches see. Any other
 * coupling leaves the branches independent. Luttrell (1994), equation 32.
 */
@ConsumerType
public interface Coupling {}
