package fmc.compute;

import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.api.data.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Runs passes on this machine's cores. */
public final class Threads implements Runner {
    /** Enough groups of blocks to keep a large machine busy. */
    private static final int MOST_GROUPS = 256;

    /** A pass's grain may not leave fewer groups than this. */
    private static final int FEWEST_GROUPS = 8;

    private final int threads;
    private final ExecutorService pool;
    private final ThreadLocal<Boolean> working = ThreadLocal.withInitial(() -> false);

    public Threads(int threads) {
        this.threads = threads;
        pool = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "fmc-worker");
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public <S> S reduce(List<Block> blocks, Pass<S> pass) {
        int count = blocks.size();
        int grain = (int) Math.min(pass.grain() / Block.ROWS, count / FEWEST_GROUPS);
        int size = Math.max(Math.max(1, grain), (count + MOST_GROUPS - 1) / MOST_GROUPS);
        List<S> total = new ArrayList<>(1);
        inOrder(
                (count + size - 1) / size,
                group -> {
                    S statistics = pass.empty();
                    for (int b = group * size; b < Math.min(count, (group + 1) * size); b++) {
                        pass.add(statistics, blocks.get(b));
                    }
                    return statistics;
                },
                statistics -> {
                    if (total.isEmpty()) {
                        total.add(statistics);
                    } else {
                        pass.merge(total.get(0), statistics);
                    }
                });
        return total.isEmpty() ? pass.empty() : total.get(0);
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
    }
}
