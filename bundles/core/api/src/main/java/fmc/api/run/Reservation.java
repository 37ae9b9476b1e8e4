package fmc.api.run;

import org.osgi.annotation.versioning.ProviderType;

/** A folder that only one session's jobs may use. It ends when it is closed, or with its process. */
@ProviderType
public interface Reservation extends AutoCloseable {
    /** Any thread may call this, more than once. A folder that was made for it, and is still empty, is removed. */
    @Override
    void close();
}
