package fmc.compute.engine;

import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Works on this machine's cores, on rows in its memory or, where they do not fit, on its disk. */
public final class Threads implements Runner {
    /** Each thread has a few blocks and their statistics in hand, so a small heap cannot afford many. */
    private static final long PER_THREAD = 64 << 20;

    private static final int FEWEST_AFFORDED = 3;

    private final int threads;
    private final ExecutorService pool;
    private final ThreadLocal<Boolean> working = ThreadLocal.withInitial(() -> false);

    private final long room;

    /** The files still in use; the collector closes the others. */
    private final Queue<WeakReference<ScratchFile>> files = new ConcurrentLinkedQueue<>();

    public Threads(int threads) {
        this(threads, Runtime.getRuntime().maxMemory());
    }

    /** As if the heap had so many bytes. */
    public Threads(int threads, long room) {
        this.threads = Math.min(threads, (int) Math.max(FEWEST_AFFORDED, room / PER_THREAD));
        this.room = room;
        pool = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "fmc-worker");
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public Store keep(Feed feed) {
        return keep(feed, 0, 0);
    }

    /**
     * Keeps a stretch of a data set, whose rows are numbered from one on. The store counts its blocks from 0.
     *
     * @param beside how many of its other rows are in this heap, and will want room for their caches too
     */
    public Store keep(Feed feed, long first, long beside) {
        Keeper keeper = new Keeper(this::scratch, room, beside);
        try {
            feed.readBlocks(first, this, keeper);
        } catch (RuntimeException e) {
            keeper.abandon();
            throw e;
        }
        return keeper.finish(this);
    }

    private ScratchFile scratch() {
        ScratchFile file = new ScratchFile();
        files.add(new WeakReference<>(file));
        return file;
    }

    @Override
    public <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results) {
        int workers = working.get() ? 1 : Math.min(threads, count);
        if (workers <= 1) {
            for (int i = 0; i < count; i++) {
                results.accept(task.apply(i));
            }
            return;
        }
        OrderedTasks<T> tasks = new OrderedTasks<>(count, 4 * workers, task, results);
        Runnable work = () -> {
            working.set(true);
            try {
                tasks.work();
            } finally {
                working.set(false);
            }
        };
        for (int w = 1; w < workers; w++) {
            pool.execute(work);
        }
        work.run();
        tasks.finish();
    }

    @Override
    public void close() {
        pool.shutdown();
        files.stream().map(WeakReference::get).filter(Objects::nonNull).forEach(ScratchFile::close);
    }
}
