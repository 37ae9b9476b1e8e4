package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * P(j|k) is proportional to a product with one factor per axis, so a map of R x C codes costs R + C steps a code
 * instead of R C. A kernel that is also a {@link RadialKernel}, as the Gaussian is, works on irregular lattices too.
 */
@ConsumerType
public interface SeparableKernel extends Kernel {
    /** The factor for a squared offset along one axis: finite, not negative, and above zero at 0. */
    double weightAlong(double squaredOffset);
}
