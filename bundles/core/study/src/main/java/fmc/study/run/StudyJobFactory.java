package fmc.study.run;

import fmc.api.run.Experiment;
import fmc.api.run.Fence;

/** The service from which a cluster's executor gets its own copy of a study. It is private to this bundle. */
public interface StudyJobFactory {
    /** Binds an experiment in a new session of one thread, which stays open for as long as the process does. */
    StudyJob prepare(Experiment experiment, Fence fence);
}
