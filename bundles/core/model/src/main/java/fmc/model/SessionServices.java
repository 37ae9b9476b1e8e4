package fmc.model;

import fmc.api.data.Runner;
import fmc.api.run.Fence;
import fmc.api.train.Trainer;
import fmc.config.binding.Binder;
import fmc.config.binding.Pipes;
import fmc.config.registry.Stages;
import fmc.contracts.charts.Charts;
import fmc.ingest.RunningEngine;
import fmc.ingest.TableReader;
import fmc.model.files.Reservations;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The services that a session's jobs and models share. It has no charts unless a bundle provides them.
 *
 * @param runner this process's own threads, whatever the experiment's engine
 */
public record SessionServices(
        Stages stages,
        Trainer trainer,
        Runner runner,
        TableReader reader,
        RunningEngine engines,
        Fence fence,
        Pipes pipes,
        Reservations reservations,
        @Nullable Charts charts) {
    /** For paths that are relative to the current folder. */
    public Binder binder() {
        return binder(Path.of(""));
    }

    /** For paths that are relative to a folder. */
    public Binder binder(Path base) {
        return new Binder(stages, runner, base, fence, pipes);
    }
}
