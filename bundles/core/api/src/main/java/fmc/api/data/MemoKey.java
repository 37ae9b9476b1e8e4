package fmc.api.data;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Names a value that a {@link Block} or a {@link Dataset} remembers. Make it a record of everything, apart from the
 * rows, that the value depends on: equal keys get the same value.
 *
 * @param <T> the type of the value
 */
@ConsumerType
@SuppressWarnings("UnusedTypeParameter") // It ties a key to its value where a memo is asked for.
public interface MemoKey<T> {
    /** Whether this key's value takes the place of those under other keys of its class, as a large one should. */
    default boolean replacesOthers() {
        return false;
    }
}
