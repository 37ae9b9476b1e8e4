package fmc.spark;

import java.io.Serializable;
import java.util.function.IntFunction;

/**
 * Work as it is sent to the executors.
 *
 * @param live the ids of the stored data sets that the driver still uses
 */
record WorkRequest(Work<?> work, long[] live) {
    /** Opened once on each executor, and then applied to each of its partitions. */
    @FunctionalInterface
    interface Work<T> extends Serializable {
        IntFunction<T> open(HeldPartitions held);
    }

    /** What comes back in place of a result. To Spark the task has succeeded, so it is not tried again. */
    record Failure(Throwable cause) {}

    /** The result, unless the reply is a failure. */
    static Object unwrap(Object reply) {
        if (!(reply instanceof Failure failure)) {
            return reply;
        } else if (failure.cause() instanceof Error error) {
            throw error;
        }
        throw failure.cause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(failure.cause());
    }
}
