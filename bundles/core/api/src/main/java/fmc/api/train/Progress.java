package fmc.api.train;

import org.jspecify.annotations.Nullable;

/**
 * Training between two epochs: all that it takes to go on and reach the same model.
 *
 * @param restart the start in hand, from 0
 * @param current that start's state and history so far
 * @param best the best of the earlier starts
 * @param done the epochs that are over or were not needed, out of total
 */
public record Progress(
        int restart, Trained current, @Nullable Trained best, long done, long total) {}
