package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that carries a code k to a received code j: a map's neighbourhood, or a noisy channel. Implement {@link
 * RadialKernel}, {@link SeparableKernel} or {@link ChannelKernel}.
 */
@ConsumerType
public interface Kernel {}
