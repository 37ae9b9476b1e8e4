package fmc.api.run;

import java.nio.file.Path;
import org.osgi.annotation.versioning.ProviderType;

/** An experiment that is ready to run: once, or once for each variant and point of its sweep. */
@ProviderType
public interface Job {
    /** How many runs it makes. */
    int runs();

    /** The experiment with its paths made absolute, so that it runs from any folder of this machine. */
    String experiment();

    /** Makes those of the checks that need no rows, such as whether the stages suit each other. */
    default void checkSettings() {}

    /** Whether the data and the models are so small that {@link #check} takes a moment, and starts no engine. */
    default boolean isQuickToCheck() {
        return false;
    }

    /** Reads the data and checks every run against it, without training or writing. */
    void check(Listener listener);

    /** Checks that it may write to a folder. */
    void checkFolder(Path folder, Reuse reuse);

    /**
     * Trains, writes the folder, and tests the claims. A run that fails spoils nothing, and a folder in use is refused.
     */
    Outcome run(Path folder, Reuse reuse, Listener listener);

    /** What to do about a folder that is not empty. */
    enum Reuse {
        REFUSE,
        /** Replace an earlier run's own files, and leave all others. */
        REPLACE,
        /** Go on from where the same experiment was stopped. */
        RESUME
    }
}
