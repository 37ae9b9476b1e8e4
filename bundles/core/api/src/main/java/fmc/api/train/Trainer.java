package fmc.api.train;

import fmc.api.Scheduled;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The service that trains every pipeline. Its complaints have JSON paths from the experiment's root. */
@ProviderType
public interface Trainer {
    /**
     * Checks that the stages can work together, as far as that is known without rows or columns.
     *
     * @throws InputException if they cannot
     */
    void check(Scheduled<Pipeline> pipeline, Optimiser optimiser);

    /**
     * Checks that the stages can work together, on these rows' columns and where the rows are kept. It makes no pass.
     *
     * @throws InputException if they cannot
     */
    void check(Scheduled<Pipeline> pipeline, Optimiser optimiser, Dataset data);

    /**
     * Checks the stages and the data, then trains.
     *
     * @param resume where an earlier call for the same job had got to, or null
     * @param monitor hears of each start and each epoch, and may throw to cancel
     */
    Trained train(Training training, @Nullable Progress resume, Consumer<Progress> monitor);

    /** A pipeline in a state, for transformed rows with these columns. The kernels may differ from training's. */
    FoldedChain chain(Pipeline pipeline, State state, List<String> columns);
}
