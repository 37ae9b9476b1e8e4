package fmc.compute.search.sparse;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Numbered tasks that are each done once. All the threads that need them done share the work, instead of waiting for one. */
final class SharedTasks {
    private final IntConsumer task;
    private final List<Once> tasks;
    private final AtomicInteger taken = new AtomicInteger();
    private volatile boolean finished;

    SharedTasks(int count, IntConsumer task) {
        this.task = task;
        tasks = Stream.generate(Once::new).limit(count).toList();
    }

    private final class Once {
        private boolean done;

        synchronized void run(int index) {
            if (!done) {
                task.accept(index);
                done = true;
            }
        }
    }

    /** Returns when all are done. */
    void finish() {
        if (finished) {
            return;
        }
        for (int index = taken.getAndIncrement(); index < tasks.size(); index = taken.getAndIncrement()) {
            tasks.get(index).run(index);
        }
        for (int index = 0; index < tasks.size(); index++) {
            tasks.get(index).run(index);
        }
        finished = true;
    }
}
