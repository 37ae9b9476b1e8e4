package fmc.api.run;

import fmc.api.train.Progress;
import org.osgi.annotation.versioning.ConsumerType;

/** Hears how a job is going, on the job's thread. It may throw to cancel. */
@ConsumerType
public interface Listener {
    Listener SILENT = new Listener() {};

    /** A run begins. Its name is empty if the job has no other. */
    default void started(String run, int index, int count) {}

    /** An epoch is over. */
    default void progressed(Progress progress) {}

    /** Something that the user should know. */
    default void note(String note) {}
}
