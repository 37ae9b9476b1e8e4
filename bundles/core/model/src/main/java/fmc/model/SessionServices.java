package fmc.model;

import fmc.api.InputException;
import fmc.api.data.Runner;
import fmc.api.run.Fence;
import fmc.api.run.Output;
import fmc.api.train.Trainer;
import fmc.config.binding.Binder;
import fmc.config.binding.Pipes;
import fmc.config.registry.Stages;
import fmc.contracts.charts.Charts;
import fmc.ingest.RunningEngine;
import fmc.ingest.TableReader;
import fmc.model.files.AtomicFiles;
import fmc.model.files.FileContent;
import fmc.model.files.Reservations;
import java.nio.file.Path;
import java.util.List;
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
    /** The charts, for work that cannot do without them. */
    public Charts requireCharts() {
        if (charts == null) {
            throw new InputException("charts need the bundle fmc.report; put it back, or build fmc again");
        }
        return charts;
    }

    /** Writes something that was read from no file. */
    public void write(Output to, FileContent content) {
        if (to instanceof Output.ToFile named) {
            fence.admit(named.file());
        }
        AtomicFiles.write(to, List.of(), content);
    }

    /** For paths that are relative to the current folder. */
    public Binder binder() {
        return binder(Path.of(""));
    }

    /** For paths that are relative to a folder. */
    public Binder binder(Path base) {
        return new Binder(stages, runner, base, fence, pipes);
    }
}
