package fmc.optimiser;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Pipeline;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.Step;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** [21, 30, 43]. */
@Description("Encodes every row, then moves each reference vector to its centroid.")
public record Batch(
        @Param(value = Settings.EPOCHS, otherwise = "50", min = 0, max = Settings.MOST_EPOCHS)
        int epochs,

        @Param(value = Settings.TOLERANCE, otherwise = "1e-6", min = 0)
        double tolerance,

        @Param(value = Settings.RESTARTS, otherwise = "1", min = 1, max = Settings.MOST_RESTARTS)
        int restarts)
        implements Optimiser {
    @Override
    public Optional<String> objection(Pipeline pipeline) {
        return Settings.needsCosts(pipeline);
    }

    @Override
    public Step step(Epoch epoch) {
        return epoch.chain().centroids(epoch.data(), epoch.seed());
    }

    @Component
    @Stage(kind = Kind.OPTIMISER, type = "batch")
    public static final class Provider implements StageProvider {}
}
