package fmc.api;

import java.util.concurrent.CancellationException;

/**
 * Work is cancelled by interrupting its thread. Every pass over the rows looks for that between blocks, so only a stage
 * with a long loop of its own needs to call {@link #check}.
 */
public final class Cancellation {
    private Cancellation() {}

    /** @throws CancellationException if this thread has been interrupted, which it stays */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
