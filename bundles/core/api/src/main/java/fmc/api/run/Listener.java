package fmc.api.run;

import fmc.api.train.Progress;
import java.util.function.Function;
import org.osgi.annotation.versioning.ConsumerType;

/** Hears how a job is going, on the job's thread. It may throw to cancel; see also {@link fmc.api.Cancellation}. */
@ConsumerType
public interface Listener {
    Listener SILENT = new Listener() {};

    /** A run begins. Its name is empty if the job has no other. */
    default void started(String run, int index, int count) {}

    /**
     * A run is about to train, and charts are installed. Any thread may use this function, also later, to turn its
     * progress into views, as in {@link Model#views}. That encodes no rows. Only the first call
     * reads any, so make it while the session is open.
     */
    default void previews(Function<Progress, String> views) {}

    /** The current run begins a step. */
    default void entered(RunStep step) {}

    /** An epoch is over. */
    default void progressed(Progress progress) {}

    /** The folder has gained a checkpoint or a finished run, from which {@link Job.Reuse#RESUME} would go on. */
    default void saved() {}

    /** Something that the user should know. */
    default void note(String note) {}
}
