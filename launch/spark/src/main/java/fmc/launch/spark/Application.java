package fmc.launch.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** A Spark context with fmc on its executors, which runs tasks where their partitions live. */
final class Application {
    /**
     * After so many attempts in a row that lose an executor and finish no task, the job is taken to be what kills them.
     */
    private static final int MOST_LOSSES = 4;

    private static final long POLL_MILLIS = 20;
    private static final long SETTLE_MILLIS = 1500;

    private final JavaSparkContext context;
    private final Executors executors;
    private final String archive;
    private final long mostWaitMillis;
    private long lastSeen;

    Application(SparkConf conf, Path archive) throws InterruptedException {
        mostWaitMillis = conf.getTimeAsMs(SparkSettings.WAIT);
        context = new JavaSparkContext(conf);
        executors = Executors.ofLatestContext();
        this.archive = archive.getFileName().toString();
        context.sc().addArchive(archive.toUri().toString());
        if (!conf.getBoolean("spark.dynamicAllocation.enabled", false)) {
            awaitExecutors(context.sc().isLocal() ? 1 : conf.getInt("spark.cores.max", Integer.MAX_VALUE));
        }
    }

    /** Waits until executors stop arriving, or else the first to come would read all the rows. */
    private void awaitExecutors(int expected) throws InterruptedException {
        long changed = now();
        lastSeen = changed;
        // Those that were asked for by number are worth a longer wait.
        long quiet = expected == Integer.MAX_VALUE ? SETTLE_MILLIS : 4 * SETTLE_MILLIS;
        for (int slots = 0; slots < expected && (slots == 0 || now() - changed < quiet); ) {
            Thread.sleep(POLL_MILLIS);
            requireExecutors();
            if (executors.slots() != slots) {
                slots = executors.slots();
                changed = now();
            }
        }
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    private void requireExecutors() {
        if (context.sc().isStopped()) {
            throw new IllegalStateException(
                    "the master " + context.master() + " does not answer, or has ended the application");
        } else if (executors.slots() > 0) {
            lastSeen = now();
        } else if (now() - lastSeen > mostWaitMillis) {
            throw new IllegalStateException(context.master() + " gave no executor in " + mostWaitMillis / 1000
                    + " s; check that it has a free worker with spark.executor.memory to spare, or raise "
                    + SparkSettings.WAIT);
        }
    }

    JavaSparkContext context() {
        return context;
    }

    String archive() {
        return archive;
    }

    int slots() {
        return Math.max(1, executors.slots());
    }

    /**
     * Runs a request's tasks. After an executor is lost, the unfinished ones are submitted again, or they would wait
     * for that executor.
     */
    byte[][] run(PartitionLocations locations, Supplier<RequestRdd> tasks, Replies replies)
            throws InterruptedException {
        lastSeen = now();
        int failedAttempts = 0;
        for (List<Object> missing = replies.missing(); !missing.isEmpty(); missing = replies.missing()) {
            if (failedAttempts == MOST_LOSSES) {
                throw new IllegalStateException("executors keep dying (" + executors.lastLoss()
                        + "); see their logs, or raise spark.executor.memory");
            }
            attempt(locations, tasks, missing, replies);
            failedAttempts = replies.missing().size() < missing.size() ? 0 : failedAttempts + 1;
        }
        return replies.inOrder();
    }

    private void attempt(
            PartitionLocations locations, Supplier<RequestRdd> tasks, List<Object> partitions, Replies replies)
            throws InterruptedException {
        int losses = executors.losses();
        locations.balance(executors.cores());
        AtomicInteger running = new AtomicInteger(partitions.size());
        SimpleFutureAction<BoxedUnit> job = context.sc()
                .submitJob(
                        tasks.get(),
                        new SingleReply(),
                        RequestRdd.seq(partitions),
                        (index, reply) -> {
                            running.decrementAndGet();
                            replies.put(reply._1(), reply._2());
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT);
        try {
            while (replies.awaitsMore(POLL_MILLIS) && executors.losses() == losses) {
                requireExecutors();
                if (job.isCompleted()) {
                    // Throws if the job has failed.
                    job.value().get().get();
                }
            }
        } finally {
            if (running.get() > 0 && !context.sc().isStopped()) {
                job.cancel();
            }
        }
    }

    private static final class SingleReply
            extends AbstractFunction1<scala.collection.Iterator<Tuple2<Integer, byte[]>>, Tuple2<Integer, byte[]>>
            implements Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public Tuple2<Integer, byte[]> apply(scala.collection.Iterator<Tuple2<Integer, byte[]>> replies) {
            return replies.next();
        }
    }
}
