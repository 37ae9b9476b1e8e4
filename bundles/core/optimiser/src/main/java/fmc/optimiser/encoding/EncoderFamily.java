package fmc.optimiser.encoding;

import fmc.api.StageException;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.TableEncoder;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.train.State;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * All that differs among the three kinds of encoder: those that go by cost, tables, and those with weights. The kind is
 * resolved once, by {@link #of}.
 */
public sealed interface EncoderFamily permits CostFamily, TableFamily, ParametricFamily {
    static EncoderFamily of(Encoder encoder) {
        if (encoder instanceof ParametricEncoder parametric) {
            return new ParametricFamily(parametric);
        }
        if (encoder instanceof TableEncoder table) {
            return new TableFamily(table);
        }
        if (encoder instanceof CostEncoder byCost) {
            return new CostFamily(byCost);
        }
        throw new StageException(encoder, "is not a CostEncoder, a TableEncoder or a ParametricEncoder");
    }

    /**
     * What an encoder's own numbers start from.
     *
     * @param state holds the starting codebooks
     * @param branch the first, which is the only one unless the encoder goes by cost
     * @param temperature suits the data, and takes some passes over it to find
     */
    record Setup(
            State state,
            CompiledBranch branch,
            ErrorFunction error,
            Dataset data,
            RandomGenerator random,
            Supplier<Double> temperature) {}

    /** The state that training starts in, with whatever the encoder itself learns. */
    State start(Setup setup);

    /** The encoder at work on some rows, given what each branch's codes cost them. */
    BlockEncoder bind(CompiledPipeline compiled, List<CodeCosts> branchCosts, Dataset data);

    /** Refuses an error function that the encoder cannot be trained under. */
    default void checkError(ErrorFunction error) {}

    /** Refuses rows that are out of memory, if the encoder needs them all. */
    default void checkResidence(Dataset data) {}

    /** Refuses a state that was learned for other codes or other rows. */
    default void checkLearned(CompiledPipeline compiled, Dataset data) {}

    /** Whether each presentation of a row draws one code from P(k|x). */
    default boolean draws() {
        return false;
    }

    /** Whether training lowers a free energy, and not the distortion, so long as rows are shared among codes. */
    default boolean hasFreeEnergy() {
        return false;
    }

    /** The metrics that only this kind of encoder has, in the order in which to show them. */
    default Map<String, Double> metrics(Recipe<CompiledPipeline> compiled, Dataset data) {
        return Map.of();
    }

    /** See {@link fmc.api.train.FoldedChain#blocks}. */
    default int[] interchangeableCodes(CompiledPipeline compiled, Dataset data) {
        return new int[0];
    }
}
