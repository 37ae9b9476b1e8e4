package fmc.api.data;

import org.osgi.annotation.versioning.ConsumerType;

/** The stage that decides where passes run. */
@ConsumerType
public interface Engine {
    Runner start(int threads);

    /**
     * Called before {@link #start} in a fenced session, whose experiments may not choose where its rows go.
     *
     * @throws fmc.api.InputException if it would connect to a place that only the experiment names
     */
    default void checkFenced() {}

    /**
     * Whether a study should hand whole runs to {@link Runner#spread}, each to read its own rows on one core.
     *
     * @param bytes the size of the files that its largest run reads
     */
    default boolean spreads(int runs, long bytes) {
        return false;
    }
}
