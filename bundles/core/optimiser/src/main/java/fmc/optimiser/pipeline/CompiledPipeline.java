package fmc.optimiser.pipeline;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.Pipeline;
import fmc.api.chain.Tuples;
import fmc.api.train.State;
import fmc.compute.channel.TransitionOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline with its learned state, and with its kernels and its coupling turned into operators. It knows no rows.
 *
 * @param coupling null if the branches are independent, or if their layer has yet to be fitted
 * @param trainingCoupling the same, but null also for a layer that the branches ignore as they train
 * @param residual null unless the branches are the levels of a residual quantiser
 */
public record CompiledPipeline(
        Pipeline pipeline,
        State state,
        List<CompiledBranch> branches,
        @Nullable CompiledCoupling coupling,
        @Nullable CompiledCoupling trainingCoupling,
        @Nullable ResidualSearches residual) {
    /** One of the encoder's arrays in a state. It is missing if the model was trained with another kind of encoder. */
    public static Matrix learned(State state, String name) {
        Matrix array = state.learned().get(name);
        if (array == null) {
            throw new InputException(
                    "pipeline.encoder",
                    "the model was not trained with such an encoder; keep the one that it was trained with");
        }
        return array;
    }

    /** The numbering of the tuples of codes, a code from each branch. */
    public Tuples tuples() {
        return CompiledBranch.tuples(branches);
    }

    /** Gives each branch its shares of a row with these codes, after the coupling that training goes through. */
    public void scatter(int[] codes, CompiledCoupling.Shares shares) {
        CompiledCoupling.scatterThrough(trainingCoupling, codes, shares);
    }

    /** The coupling and then all the kernels, from a tuple of codes to a tuple of received codes. */
    public TransitionOperator joint() {
        return coupling == null
                ? CompiledBranch.together(branches)
                : coupling.joint().then(CompiledBranch.together(branches));
    }

    /** Whether the tuples, as sent and as received, are few enough to list. */
    public boolean isListable() {
        double most = 1;
        for (CompiledBranch branch : branches) {
            most *= Math.max(branch.kernels().inputs(), branch.kernels().outputs());
        }
        return branches.size() == 1 || most <= CompiledCoupling.MOST_TUPLES;
    }
}
