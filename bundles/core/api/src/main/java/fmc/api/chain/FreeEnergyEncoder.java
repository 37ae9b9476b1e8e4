package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** An encoder that minimises a free energy rather than the distortion itself. */
@ConsumerType
public interface FreeEnergyEncoder extends CostEncoder {
    /**
     * One row's free energy, on the scale of the distortion, given its costs and what {@link CostEncoder#encode} wrote.
     */
    double freeEnergy(double[] costs, double[] probabilities);
}
