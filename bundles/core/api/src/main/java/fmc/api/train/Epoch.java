package fmc.api.train;

import fmc.api.Scheduled;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;

/**
 * What an optimiser is given for one epoch.
 *
 * @param index counted from 0, below count
 * @param seed this epoch's own
 */
public record Epoch(
        int index, int count, Scheduled<Pipeline> pipeline, State state, Dataset data, long seed, Trainer trainer) {
    /** How far schedules have come: e / (E − 1), and 1 for a single epoch. */
    public double progress() {
        return count == 1 ? 1 : index / (count - 1.0);
    }

    /** The chain as it stands at the start of this epoch. */
    public FoldedChain chain() {
        return trainer.chain(pipeline.at(progress()), state, data.columns());
    }
}
