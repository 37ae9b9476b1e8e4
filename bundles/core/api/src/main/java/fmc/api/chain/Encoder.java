package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that gives P(k|x), the probability that a row x is sent as the code k. Implement {@link CostEncoder} or one
 * of its refinements, {@link TableEncoder} or {@link ParametricEncoder}.
 */
@ConsumerType
public interface Encoder {}
