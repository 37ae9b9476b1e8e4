package fmc.api.data;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Keeps what blocks have cached, while they are out of memory. It is called from many threads. */
@ConsumerType
public interface Locker {
    /** What a block had cached under a key, restored, or null. Nobody else gets it until it is put back. */
    @Nullable
    Durable take(int block, Object key);

    void put(int block, Object key, Durable value);
}
