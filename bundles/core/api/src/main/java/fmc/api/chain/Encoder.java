package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that gives P(k|x). Implement {@link CostEncoder} or one of its refinements, {@link TableEncoder} or {@link
 * ParametricEncoder}.
 */
@ConsumerType
public interface Encoder {}
