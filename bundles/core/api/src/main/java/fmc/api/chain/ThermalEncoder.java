package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** An encoder that weighs costs against a temperature, and may leave that to the data, whose units it cannot know. */
@ConsumerType
public interface ThermalEncoder extends CostEncoder {
    /** Whether it waits for {@link #at}. */
    boolean lacksTemperature();

    /** The same encoder at a temperature above zero: a plain quantiser's error per column, which the model keeps. */
    CostEncoder at(double temperature);
}
