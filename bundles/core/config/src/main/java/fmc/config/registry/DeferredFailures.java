package fmc.config.registry;

/** For a stage's failure that is kept, and thrown later. */
public final class DeferredFailures {
    private DeferredFailures() {}

    /** Throws an error, and gives an exception back to be thrown. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return (RuntimeException) failure;
    }
}
