package fmc.api.train;

import java.util.Map;

/**
 * What an optimiser gives back from one epoch.
 *
 * @param measures its entry in the history, taken before the update: {@code distortion} at least
 * @param objective what the epoch tries to lower, before the update; usually the distortion
 */
public record Step(State state, Map<String, Double> measures, double objective) {}
