package fmc.config.registry;

/** Rethrows an unchecked failure that was caught earlier. */
public final class DeferredFailures {
    private DeferredFailures() {}

    /** Throws the failure if it is an {@link Error}, and otherwise returns it for the caller to throw. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return (RuntimeException) failure;
    }
}
