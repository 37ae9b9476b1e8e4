package fmc.study.run;

import fmc.api.InputException;
import fmc.api.data.Recipe;
import fmc.api.run.Experiment;
import fmc.api.run.Fence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/**
 * A study whose runs an engine distributes whole. Each process binds the experiment again and reads the rows for
 * itself; the folders are written where the study was started.
 *
 * @param inputs the files that the runs read
 * @param finished the runs whose folders hold a result already, and which need only their fingerprints
 */
record RemoteTrials(Experiment experiment, Fence fence, List<Path> inputs, Set<Integer> finished)
        implements Recipe<IntFunction<RemoteTrials.Reply>> {
    private static final String CURE =
            "; every executor must see the files at the same paths as this machine does, as on a shared file system";

    /** A run's output, or its failure, or neither if it had finished earlier. */
    record Reply(
            int index,
            String fingerprint,
            @Nullable RunOutput output,
            @Nullable Throwable failure) {}

    @Override
    public IntFunction<Reply> make() {
        // A job is for one thread at a time, and keeps its rows for the next run.
        Queue<StudyJob> idle = new ConcurrentLinkedQueue<>();
        return index -> {
            StudyJob job = Objects.requireNonNullElseGet(idle.poll(), this::prepare);
            try {
                return job.trials().runOnExecutor(index, finished.contains(index));
            } catch (OutOfMemoryError e) {
                // The engine has its own advice for this.
                throw e;
            } catch (RuntimeException | Error e) {
                return new Reply(index, "", null, e);
            } finally {
                idle.add(job);
            }
        };
    }

    private StudyJob prepare() {
        for (Path input : inputs) {
            if (!Files.isReadable(input)) {
                throw new InputException(input.toString(), "an executor cannot read this" + CURE);
            }
        }
        BundleContext context = FrameworkUtil.getBundle(RemoteTrials.class).getBundleContext();
        StudyJobFactory jobs = context.getService(context.getServiceReference(StudyJobFactory.class));
        try {
            return jobs.prepare(experiment, fence);
        } catch (InputException e) {
            throw new InputException(e.place(), "an executor cannot use this (" + e.problem() + ")" + CURE);
        }
    }
}
