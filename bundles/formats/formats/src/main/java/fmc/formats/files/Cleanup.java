package fmc.formats.files;

/** Clearing up that is done once: on closing, or when the JVM is stopped before that. */
public final class Cleanup implements AutoCloseable {
    private final Runnable work;
    private final Thread hook = new Thread(this::once, "fmc-cleanup");
    private boolean done;

    private Cleanup(Runnable work) {
        this.work = work;
    }

    public static Cleanup of(Runnable work) {
        Cleanup cleanup = new Cleanup(work);
        try {
            Runtime.getRuntime().addShutdownHook(cleanup.hook);
        } catch (IllegalStateException e) {
            // The JVM is stopping, and the caller may be another hook, which will close this.
        }
        return cleanup;
    }

    private synchronized void once() {
        if (!done) {
            done = true;
            work.run();
        }
    }

    @Override
    public void close() {
        once();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The JVM is stopping.
        }
    }
}
