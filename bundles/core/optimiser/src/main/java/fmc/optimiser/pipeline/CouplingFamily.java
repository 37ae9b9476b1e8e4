package fmc.optimiser.pipeline;

import fmc.api.InputException;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import fmc.api.chain.TupleCoupling;
import fmc.api.train.State;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * All that differs among the three kinds of coupling: none, a fixed law over tuples of codes, and a higher layer. The
 * kind is resolved once, by {@link #of}.
 */
public sealed interface CouplingFamily {
    static CouplingFamily of(Pipeline pipeline, List<CompiledBranch> branches) {
        if (pipeline.coupling() instanceof TupleCoupling fixed) {
            return new FixedLaw(fixed, branches);
        }
        return pipeline.coupling() instanceof LayerCoupling layer ? new HigherLayer(layer, branches) : new Uncoupled();
    }

    /**
     * The coupling as operators. It is empty if the branches are independent, or if their layer has yet to be fitted.
     *
     * @param higherCodes gives a layer's code for each tuple of the codes below it
     */
    Optional<CompiledCoupling> compile(State state, Function<LayerInputs, int[]> higherCodes);

    /** Whether rows are encoded, and codebooks updated, through the coupling. */
    default boolean actsInTraining() {
        return true;
    }

    default Optional<LayerInputs> layer() {
        return Optional.empty();
    }

    /** Refuses branches or an encoder that the coupling cannot serve. */
    default void checkStages(Pipeline pipeline) {}

    /** Refuses lattices that the coupling cannot join. Compiling would too, but only once training had begun. */
    default void checkLattices(Pipeline pipeline) {}

    /** Refuses a state that lacks what the coupling learns. */
    default void checkTrained(State state) {}

    /** Branches that do not affect each other, or a single one. */
    record Uncoupled() implements CouplingFamily {
        @Override
        public Optional<CompiledCoupling> compile(State state, Function<LayerInputs, int[]> higherCodes) {
            return Optional.empty();
        }
    }

    /** A coupling that learns nothing, such as a swap of two branches' codes. */
    record FixedLaw(TupleCoupling stage, List<CompiledBranch> branches) implements CouplingFamily {
        @Override
        public Optional<CompiledCoupling> compile(State state, Function<LayerInputs, int[]> higherCodes) {
            return Optional.of(new CompiledTupleCoupling(stage, branches));
        }

        @Override
        public void checkStages(Pipeline pipeline) {
            if (branches.size() < 2) {
                throw new InputException("pipeline.coupling", "couples nothing; give two or more branches");
            }
            double tuples = CompiledBranch.tuples(branches).count();
            if (!pipeline.isWinnerTakeAll() && tuples > CompiledCoupling.MOST_TUPLES) {
                throw new InputException(
                        "pipeline.encoder",
                        String.format(
                                Locale.ROOT,
                                "would share each row among %,.0f tuples of codes, past the limit of %,d; use \"minimum-distortion\", or smaller branches",
                                tuples,
                                CompiledCoupling.MOST_TUPLES));
            }
        }

        @Override
        public void checkLattices(Pipeline pipeline) {
            InputException.under("pipeline.coupling", () -> stage.over(pipeline.lattices()));
        }
    }

    /** A pipeline that is trained on the branches' codes. */
    record HigherLayer(LayerCoupling stage, List<CompiledBranch> branches) implements CouplingFamily {
        @Override
        public Optional<CompiledCoupling> compile(State state, Function<LayerInputs, int[]> higherCodes) {
            return LayerInputs.isFitted(state)
                    ? layer().map(inputs -> new CompiledLayerCoupling(
                            inputs.tuples(), higherCodes.apply(inputs), LayerInputs.histogram(state)))
                    : Optional.empty();
        }

        @Override
        public boolean actsInTraining() {
            return stage.selfSupervised();
        }

        @Override
        public Optional<LayerInputs> layer() {
            return Optional.of(new LayerInputs(stage, branches));
        }

        @Override
        public void checkTrained(State state) {
            if (!LayerInputs.isFitted(state)) {
                throw new InputException(
                        "pipeline.coupling", "a layer needs training, and the model has none; train a model with it");
            }
        }
    }
}
