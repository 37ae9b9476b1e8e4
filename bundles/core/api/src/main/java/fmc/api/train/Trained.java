package fmc.api.train;

import java.util.List;
import java.util.Map;

/**
 * The outcome of one start.
 *
 * @param history an entry per epoch
 * @param objective the latest value of what training lowers; NaN before the first epoch
 */
public record Trained(State state, List<Map<String, Double>> history, double objective) {}
