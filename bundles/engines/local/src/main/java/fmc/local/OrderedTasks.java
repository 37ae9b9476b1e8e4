package fmc.local;

import fmc.api.Cancellation;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Numbered tasks that any thread may take, whose results are handed over in order by whichever thread is free. */
final class OrderedTasks<T> {
    private final IntFunction<T> task;
    private final Consumer<T> results;
    private final LongSupplier window;
    private final Map<Integer, T> waiting = new HashMap<>();
    private int end;
    private int taken;
    private int delivered;
    private int running;
    private boolean delivering;
    private @Nullable Throwable failure;

    /** The window bounds how many results may wait, and so the memory that they take. */
    OrderedTasks(int count, LongSupplier window, IntFunction<T> task, Consumer<T> results) {
        this.end = count;
        this.window = window;
        this.task = task;
        this.results = results;
    }

    void work() {
        for (int index = take(); index >= 0; index = take()) {
            int at = index;
            try {
                Cancellation.check();
                for (T next = offer(index, task.apply(index)); next != null; next = delivered()) {
                    at = delivered;
                    results.accept(next);
                }
            } catch (RuntimeException | Error e) {
                fail(at, e);
            } finally {
                leave();
            }
        }
    }

    /** Waits for the tasks in hand, then throws the earliest failure. */
    synchronized void finish() {
        while (running > 0) {
            pause();
        }
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
    }

    private synchronized int take() {
        while (taken < end && taken - delivered >= window.getAsLong()) {
            pause();
        }
        if (taken >= end) {
            return -1;
        }
        running++;
        return taken++;
    }

    private synchronized @Nullable T offer(int index, T result) {
        waiting.put(index, Objects.requireNonNull(result, "a task gave no result"));
        return delivering ? null : next();
    }

    private synchronized @Nullable T delivered() {
        delivered++;
        notifyAll();
        return next();
    }

    private @Nullable T next() {
        T next = delivered < end ? waiting.remove(delivered) : null;
        delivering = next != null;
        return next;
    }

    private synchronized void fail(int index, Throwable cause) {
        if (index < end) {
            end = index;
            failure = cause;
        }
    }

    private synchronized void leave() {
        running--;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private void pause() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            end = 0;
            throw new CancellationException("interrupted");
        }
    }
}
