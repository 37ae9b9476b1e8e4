package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The branches share out the columns of x R, where R is an orthogonal matrix that is learned with their codebooks. This is
 * optimised product quantisation (Ge, He, Ke and Sun, 2013). Their codes do not affect each other.
 */
@ConsumerType
public interface RotationCoupling extends Coupling {
    /** The name of R among a state's learned arrays. */
    String ROTATION = "rotation";
}
