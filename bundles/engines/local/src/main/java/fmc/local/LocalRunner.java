package fmc.local;

import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
import fmc.api.data.Store;
import fmc.contracts.memory.MemoryBudget;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Works on this machine's cores, on rows in its memory or, where they do not fit, on its disk. */
public class LocalRunner implements Runner {
    private static final int FEWEST_IN_HAND = 2;

    /** The statistics of some sparse blocks take about as much room as this many rows with their zeros. */
    private static final int DENSE_ROWS_IN_HAND = 64;

    private final int threads;
    private final ExecutorService pool;
    private final ThreadLocal<Boolean> working = ThreadLocal.withInitial(() -> false);

    private final MemoryBudget memory;

    /** How many tasks may be under way or waiting for their turn. Wide rows make it small. */
    private volatile long inHand = Long.MAX_VALUE;

    /** Whether rows are being read whose width is not yet known. */
    private volatile boolean blind;

    /** The files still in use; the collector closes the others. */
    private final Queue<WeakReference<ScratchFile>> files = new ConcurrentLinkedQueue<>();

    public LocalRunner(int threads) {
        this(threads, MemoryBudget.current().heapBytes());
    }

    /** As if the heap had so many bytes. */
    public LocalRunner(int threads, long heapBytes) {
        memory = new MemoryBudget(heapBytes);
        this.threads = Math.min(threads, memory.threads());
        // Once the pool is shut down, each caller does all its own work.
        pool = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                LocalRunner::worker,
                new ThreadPoolExecutor.DiscardPolicy());
    }

    private static Thread worker(Runnable task) {
        Thread thread = new Thread(task, "fmc-worker");
        thread.setDaemon(true);
        return thread;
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
        StoreBuilder keeper = new StoreBuilder(this::scratch, memory, beside);
        blind = !working.get();
        try {
            feed.readBlocks(first, this, block -> {
                SparseMatrix sparse = block.sparse();
                long bytes = sparse == null
                        ? (long) Double.BYTES * block.rows() * Math.max(1, block.width())
                        : Double.BYTES * (2L * sparse.size() + (long) DENSE_ROWS_IN_HAND * block.width());
                inHand = Math.min(inHand, Math.max(FEWEST_IN_HAND, memory.blocksInProgressBytes() / bytes));
                blind = false;
                keeper.accept(block);
            });
        } catch (RuntimeException | Error e) {
            keeper.abandon();
            throw e;
        } finally {
            blind = false;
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
            Runner.serial().inOrder(count, task, results);
            return;
        }
        OrderedTasks<T> tasks =
                new OrderedTasks<>(count, () -> blind ? FEWEST_IN_HAND : Math.min(4L * workers, inHand), task, results);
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
