package fmc.api.data;

import org.osgi.annotation.versioning.ConsumerType;

/** The stage that decides where passes run. */
@ConsumerType
public interface Engine {
    Runner start(int threads);

    /**
     * Whether a study should hand whole runs to {@link Runner#spread}, each to read its own rows on one core.
     *
     * @param bytes the size of the files that its largest run reads
     */
    default boolean spreads(int runs, long bytes) {
        return false;
    }
}
