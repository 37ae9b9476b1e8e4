package fmc.api.train;

import fmc.api.data.Dataset;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/** The stage that measures something more about a trained chain. */
@ConsumerType
public interface Metric {
    /** Finite values by name, from transformed rows. */
    Map<String, Double> measure(FoldedChain chain, Dataset data, long seed);
}
