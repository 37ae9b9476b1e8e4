package fmc.experiment.model;

import fmc.api.data.Runner;
import fmc.api.run.Fence;
import fmc.api.train.Trainer;
import fmc.charts.Charts;
import fmc.experiment.binding.Binder;
import fmc.experiment.binding.Pipes;
import fmc.experiment.files.Reservations;
import fmc.experiment.registry.Stages;
import fmc.experiment.table.Engines;
import fmc.experiment.table.TableReader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a session lends to its jobs and models. It has no charts unless a bundle provides them.
 *
 * @param runner this process's own threads, whatever the experiment's engine
 */
public record Workshop(
        Stages stages,
        Trainer trainer,
        Runner runner,
        TableReader reader,
        Engines engines,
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
