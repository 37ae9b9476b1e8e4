package fmc.api.data;

import fmc.api.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.osgi.annotation.versioning.ConsumerType;

/** An engine at work: it keeps rows, and lends this process's threads. Closing it lets go of the rows. */
@ConsumerType
public interface Runner extends AutoCloseable {
    /** One task after another on the caller's thread, with rows in memory: for a small table. It needs no closing. */
    static Runner serial() {
        return new Runner() {
            @Override
            public <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results) {
                for (int index = 0; index < count; index++) {
                    Cancellation.check();
                    results.accept(task.apply(index));
                }
            }

            @Override
            public void close() {}
        };
    }

    /**
     * Runs tasks 0 to count - 1 side by side in this process, and hands over their results in that order, one at a
     * time. If several fail, the first one's exception is thrown.
     */
    <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results);

    default <T> List<T> map(int count, IntFunction<T> task) {
        List<T> results = new ArrayList<>(count);
        inOrder(count, task, results::add);
        return results;
    }

    /**
     * Runs tasks that need none of this engine's rows, wherever it can, and hands over their portable results in order.
     */
    default <T> void spread(int count, Recipe<IntFunction<T>> task, Consumer<T> results) {
        inOrder(count, task.make(), results);
    }

    /** Reads rows once, and keeps them within this process's reach. */
    default Store keep(Feed feed) {
        List<Block> blocks = new ArrayList<>();
        feed.readBlocks(0, this, blocks::add);
        return Store.inMemory(blocks, this);
    }

    /** Reads a table once, wherever this engine keeps tables. */
    default Store read(Recipe<Feed> feed) {
        return keep(feed.make());
    }

    @Override
    void close();
}
