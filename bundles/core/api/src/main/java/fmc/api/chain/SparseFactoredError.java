package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A factored error that can pass over a row's zeros, and so keeps sparse rows sparse. Its {@link #left} and {@link #right}
 * give a factor for each column, which is 0 where the vector is 0, and then a fixed number of others. Neither they nor
 * {@link #objection} depend on the number of zeros, or on which column a value is in. So all three may be handed just the
 * values of a row that are not zero.
 */
@ConsumerType
public interface SparseFactoredError extends FactoredError {}
