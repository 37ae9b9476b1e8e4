package fmc.spark;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.contracts.memory.MemoryBudget;
import fmc.spark.codec.Codec;
import fmc.spark.link.Cluster;
import fmc.spark.link.LogLevel;
import java.io.File;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Sends requests to the cluster, and hands over their results in the order of the partitions. */
final class RequestDispatcher {
    /** Replies are fetched in batches of about this many bytes, however many partitions there are. */
    private static final long MOST_REPLY_BYTES = MemoryBudget.current().clusterRepliesBytes();

    private final Cluster cluster;
    private final Codec codec;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, Tracked> tracked = new ConcurrentHashMap<>();
    private final boolean logs = LogLevel.chosen() != LogLevel.NONE;
    private volatile boolean relativePaths;

    private record Tracked(WeakReference<Lineage.Stored> stored, long shuffle) {}

    /**
     * One request, and the partitions that it is for.
     *
     * @param what its name in the log
     * @param count how many partitions its partitioning has
     * @param partitions those to work on
     * @param reply a guess at the bytes in one reply; too low a guess costs time, but not memory
     */
    record Job(String what, long id, long partitioning, int count, int[] partitions, long reply) {}

    RequestDispatcher(Cluster cluster, Codec codec) {
        this.cluster = cluster;
        this.codec = codec;
    }

    long nextId() {
        return ids.getAndIncrement();
    }

    /** The executors keep these rows for as long as the driver can reach their lineage. */
    void track(Lineage.Stored stored) {
        tracked.put(stored.id(), new Tracked(new WeakReference<>(stored), stored.shuffle()));
    }

    /**
     * Frees the data sets that the driver no longer refers to. It forces a collection, since the driver makes too
     * little garbage to cause one.
     */
    void collectGarbage() {
        if (!tracked.isEmpty()) {
            System.gc();
        }
        tracked.forEach((id, entry) -> {
            if (entry.stored().get() == null && tracked.remove(id) != null) {
                forget(id);
                forget(entry.shuffle());
            }
        });
    }

    void forget(long request) {
        cluster.forget(request);
    }

    void shuffle(Lineage.Stored stored, int[] destinations, WorkRequest.Work<Block> leadingBlocks) {
        share(stored.shuffle(), stored.partitioning(), destinations.length, leadingBlocks);
        cluster.shuffle(stored.shuffle(), destinations);
    }

    private int share(long id, long partitioning, int count, WorkRequest.Work<?> work) {
        Set<Long> shuffles = new TreeSet<>();
        long[] live = tracked.keySet().stream().mapToLong(Long::longValue).toArray();
        byte[] bytes = codec.encode(new WorkRequest(work, live), value -> {
            if (value instanceof Lineage.Stored stored
                    && stored.shuffle() >= 0
                    && stored.shuffle() != id
                    && stored.partitioning() == partitioning) {
                shuffles.add(stored.shuffle());
            } else if (value instanceof Path path) {
                admit(path);
            }
            return DriverStore.sent(value);
        });
        cluster.share(
                id,
                bytes,
                partitioning,
                count,
                shuffles.stream().mapToLong(Long::longValue).toArray());
        return bytes.length;
    }

    private void admit(Path path) {
        if (!path.isAbsolute()) {
            relativePaths = true;
        }
        if (path.startsWith("/dev/stdin")
                || path.startsWith("/dev/fd")
                || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path))) {
            throw new InputException(
                    path.toString(),
                    "is a stream, which Spark's executors cannot read; save it as a file that they all see");
        }
    }

    /** How large a value is as a reply. */
    long sizeOf(Object value) {
        return codec.encode(value, DriverStore::sent).length;
    }

    @SuppressWarnings("unchecked")
    <T> void run(Job job, WorkRequest.Work<T> work, Consumer<T> results) {
        long began = System.nanoTime();
        int sent = share(job.id(), job.partitioning(), job.count(), work);
        int[] partitions = job.partitions();
        long largest = Math.max(1, job.reply());
        long received = 0;
        try {
            for (int from = 0; from < partitions.length; ) {
                // Whole runs are long, and their results should not wait for very many others.
                long size = Math.min(
                        Math.max(1, MOST_REPLY_BYTES / largest),
                        job.partitioning() == Cluster.NO_PARTITIONING ? 8L * cluster.slots() : partitions.length);
                int to = (int) Math.min(partitions.length, from + size);
                for (byte[] reply : cluster.run(job.id(), Arrays.copyOfRange(partitions, from, to), MOST_REPLY_BYTES)) {
                    largest = Math.max(largest, reply.length);
                    received += reply.length;
                    from++;
                    results.accept((T) open(reply));
                }
            }
        } finally {
            cluster.release(job.id());
        }
        if (logs) {
            System.err.printf(
                    Locale.ROOT,
                    "spark: %s on %d partitions in %.3f s: %d bytes to each executor, %d bytes back%n",
                    job.what(),
                    partitions.length,
                    (System.nanoTime() - began) / 1e9,
                    sent,
                    received);
        }
    }

    private Object open(byte[] reply) {
        try {
            return WorkRequest.unwrap(codec.decode(reply, UnaryOperator.identity()));
        } catch (InputException e) {
            // The executors were given whole paths, and the user should see the ones that they wrote.
            String here = Path.of("").toAbsolutePath() + File.separator;
            throw relativePaths
                    ? new InputException(
                            e.place().replace(here, ""), e.problem().replace(here, ""))
                    : e;
        }
    }
}
