package fmc.api;

import org.osgi.annotation.versioning.ProviderType;

/** Something whose parameters may follow schedules. */
@ProviderType
public interface Scheduled<T> {
    /** The value at a progress from 0 to 1. A model keeps the value at 1. */
    T at(double progress);

    default boolean varies() {
        return !at(0).equals(at(1));
    }
}
