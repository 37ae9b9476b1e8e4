package fmc.ingest;

import fmc.api.InputException;
import fmc.api.data.Engine;
import fmc.api.data.Runner;
import fmc.api.run.Fence;
import org.jspecify.annotations.Nullable;

/**
 * Holds a session's current engine. It runs until another is asked for, so that a sweep starts a cluster once and keeps
 * its rows there.
 */
public final class RunningEngine implements AutoCloseable {
    private final int threads;
    private final Fence fence;
    private @Nullable Engine engine;
    private @Nullable Runner runner;

    public RunningEngine(int threads, Fence fence) {
        this.threads = threads;
        this.fence = fence;
    }

    public synchronized Runner runner(Engine wanted) {
        if (runner == null || !wanted.equals(engine)) {
            close();
            runner = InputException.under("engine", () -> {
                if (!fence.equals(Fence.NONE)) {
                    wanted.checkFenced();
                }
                return wanted.start(threads);
            });
            engine = wanted;
        }
        return runner;
    }

    @Override
    public synchronized void close() {
        if (runner != null) {
            runner.close();
            runner = null;
        }
    }
}
