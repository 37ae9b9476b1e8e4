package fmc.api.chain;

import fmc.api.Matrix;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A law that only moves codes between branches of one size, by chances that do not depend on the codes. Each branch can then choose
 * its code alone, so encoding takes time in proportion to the codes, and not to their tuples.
 */
@ConsumerType
public interface ExchangeCoupling extends TupleCoupling {
    /** Row a, column b is the probability that branch b receives the code that branch a sent. It must agree with the law. */
    Matrix destinations(int branches);
}
