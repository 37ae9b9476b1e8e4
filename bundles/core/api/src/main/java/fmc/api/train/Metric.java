package fmc.api.train;

import fmc.api.data.Dataset;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/** The stage that measures something more about a trained chain. */
@ConsumerType
public interface Metric {
    /**
     * Is called before the first epoch, so that no training is lost to a metric that cannot be measured.
     *
     * @throws fmc.api.InputException if this metric has no meaning for such a chain or such rows
     */
    default void check(FoldedChain chain, Dataset data) {}

    /** Finite values by name, from transformed rows. */
    Map<String, Double> measure(FoldedChain chain, Dataset data, long seed);
}
