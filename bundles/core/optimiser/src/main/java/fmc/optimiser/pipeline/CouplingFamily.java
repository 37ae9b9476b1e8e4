package fmc.optimiser.pipeline;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import fmc.api.chain.ResidualCoupling;
import fmc.api.chain.RotationCoupling;
import fmc.api.chain.SquaredError;
import fmc.api.chain.TupleCoupling;
import fmc.api.train.State;
import fmc.compute.beam.BeamSearch;
import fmc.contracts.memory.MemoryBudget;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * All that differs among the kinds of coupling: none, a fixed law over tuples of codes, a higher layer, a rotation and residual levels.
 * The kind is resolved once, by {@link #of}.
 */
public sealed interface CouplingFamily {
    static CouplingFamily of(Pipeline pipeline, List<CompiledBranch> branches) {
        if (pipeline.coupling() instanceof TupleCoupling fixed) {
            return new FixedLaw(fixed, branches);
        }
        if (pipeline.coupling() instanceof ResidualCoupling levels) {
            return new Added(levels, branches);
        }
        if (pipeline.coupling() instanceof RotationCoupling) {
            return new Rotated(branches);
        }
        return pipeline.coupling() instanceof LayerCoupling layer ? new HigherLayer(layer, branches) : new Uncoupled();
    }

    /**
     * The coupling as operators. It is empty if the branches are independent, or if their layer has yet to be fitted.
     *
     * @param higherCodes gives a layer's code for each tuple of the codes below it
     */
    default Optional<CompiledCoupling> compile(State state, Function<LayerInputs, int[]> higherCodes) {
        return Optional.empty();
    }

    /** The branches with the columns that they see in a state. */
    default List<CompiledBranch> inState(List<CompiledBranch> compiled, State state) {
        if (state.learned().containsKey(RotationCoupling.ROTATION)) {
            throw new InputException(
                    "pipeline.coupling", "the codebooks were trained on rotated rows; keep the coupling \"rotation\"");
        }
        return compiled;
    }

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
    record Uncoupled() implements CouplingFamily {}

    /** Branches that share out the columns of the rows after a learned rotation. */
    record Rotated(List<CompiledBranch> branches) implements CouplingFamily {
        /** An epoch's time grows as the cube of the columns. */
        private static final int MOST_COLUMNS = 4096;

        private int width() {
            return branches.stream()
                    .mapToInt(branch -> branch.columns().indices().size())
                    .sum();
        }

        @Override
        public List<CompiledBranch> inState(List<CompiledBranch> compiled, State state) {
            Matrix rotation = state.learned().get(RotationCoupling.ROTATION);
            if (rotation == null || rotation.rows() != width() || rotation.columns() != width()) {
                throw new InputException(
                        "pipeline.coupling",
                        "a rotation needs training, and the model has none; train a model with it");
            }
            return RotatedColumns.seenBy(compiled, rotation);
        }

        @Override
        public void checkStages(Pipeline pipeline) {
            if (branches.size() < 2) {
                throw new InputException(
                        "pipeline.coupling",
                        "a rotation changes nothing for one codebook; give two or more, or leave it out");
            } else if (!pipeline.sharesColumns()) {
                throw new InputException(
                        "pipeline.branches",
                        "a rotation mixes the columns, so a branch cannot list its own; leave \"columns\" out");
            } else if (!(pipeline.error() instanceof SquaredError)) {
                throw new InputException(
                        "pipeline.error",
                        "a rotation keeps only the Euclidean distance; use \"euclidean\", or leave the rotation out");
            } else if (width() > MOST_COLUMNS) {
                throw new InputException(
                        "pipeline.coupling",
                        "a rotation takes at most " + MOST_COLUMNS + " columns, and there are " + width()
                                + "; add the transform \"pca\", or leave the rotation out");
            }
        }
    }

    /** The levels of a residual quantiser, whose vectors add. */
    record Added(ResidualCoupling stage, List<CompiledBranch> branches) implements CouplingFamily {
        /** The search and the refit each keep a number for every two codes of different levels. */
        private static final long MOST_PAIRS = 1 << 27;

        private static final int BYTES_A_PAIR = 16;

        public ResidualSearches searches(State state) {
            return new ResidualSearches(branches, state, stage.beam());
        }

        @Override
        public void checkStages(Pipeline pipeline) {
            if (!pipeline.sharesColumns()) {
                throw new InputException(
                        "pipeline.branches", "each residual level sees the whole row; leave \"columns\" out");
            } else if (!(pipeline.error() instanceof SquaredError)) {
                throw new InputException(
                        "pipeline.error",
                        "residual levels are searched and refitted by least squares; use \"euclidean\"");
            } else if (!pipeline.isWinnerTakeAll()) {
                throw new InputException(
                        "pipeline.encoder",
                        "cannot share a row among residual levels' codes; use \"minimum-distortion\" or \"nearest\"");
            }
            double pairs = 0;
            double earlier = 0;
            for (CompiledBranch level : branches) {
                int codes = Math.max(level.kernels().inputs(), level.kernels().outputs());
                if (codes > BeamSearch.MOST_CODES) {
                    throw new InputException(
                            level.path() + ".lattice",
                            "a residual level takes at most " + BeamSearch.MOST_CODES
                                    + " codes; use more levels of fewer");
                }
                pairs += earlier * codes;
                earlier += codes;
            }
            long needed = MemoryBudget.heapNeededFor(BYTES_A_PAIR * pairs);
            if (pairs > MOST_PAIRS) {
                throw new InputException(
                        "pipeline.branches",
                        String.format(
                                Locale.ROOT,
                                "these levels have %,.0f pairs of codes, past the limit of %,d; use fewer or smaller ones, such as 64 of 256 codes",
                                pairs,
                                MOST_PAIRS));
            } else if (needed > MemoryBudget.current().heapBytes()) {
                throw new InputException(
                        "pipeline.branches",
                        "these levels' pairs of codes need " + (needed >> 20)
                                + " MB; raise -Xmx in JAVA_OPTS, or use fewer or smaller levels");
            }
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
