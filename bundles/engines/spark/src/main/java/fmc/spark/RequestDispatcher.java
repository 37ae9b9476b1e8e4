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

/** Sends orders, and hands over their results in the order of the partitions. */
final class RequestDispatcher {
    /** Replies come in waves of about so many bytes, however many partitions there are. */
    private static final long WAVE = MemoryBudget.current().clusterRepliesBytes();

    private final Cluster cluster;
    private final Codec codec;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, Adopted> adopted = new ConcurrentHashMap<>();
    private final boolean logs = LogLevel.chosen() != LogLevel.NONE;
    private volatile boolean relativePaths;

    private record Adopted(WeakReference<Lineage.Kept> kept, long mail) {}

    /**
     * @param what its name in the log
     * @param count how many partitions its family has
     * @param partitions those to work on
     * @param reply a guess at the bytes in one reply; too low a one costs time, but not memory
     */
    record Job(String what, long id, long family, int count, int[] partitions, long reply) {}

    RequestDispatcher(Cluster cluster, Codec codec) {
        this.cluster = cluster;
        this.codec = codec;
    }

    long nextId() {
        return ids.getAndIncrement();
    }

    /** The executors keep these rows for as long as the driver can reach their lineage. */
    void adopt(Lineage.Kept kept) {
        adopted.put(kept.id(), new Adopted(new WeakReference<>(kept), kept.mail()));
    }

    /** The driver makes too little garbage to notice by itself that it has dropped a data set. */
    void collectGarbage() {
        if (!adopted.isEmpty()) {
            System.gc();
        }
        adopted.forEach((id, entry) -> {
            if (entry.kept().get() == null && adopted.remove(id) != null) {
                forget(id);
                forget(entry.mail());
            }
        });
    }

    void forget(long order) {
        cluster.forget(order);
    }

    void post(Lineage.Kept kept, int[] addresses, WorkRequest.Work<Block> heads) {
        share(kept.mail(), kept.family(), addresses.length, heads);
        cluster.post(kept.mail(), addresses);
    }

    private int share(long id, long family, int count, WorkRequest.Work<?> work) {
        Set<Long> mail = new TreeSet<>();
        long[] live = adopted.keySet().stream().mapToLong(Long::longValue).toArray();
        byte[] bytes = codec.encode(new WorkRequest(work, live), value -> {
            if (value instanceof Lineage.Kept kept
                    && kept.mail() >= 0
                    && kept.mail() != id
                    && kept.family() == family) {
                mail.add(kept.mail());
            } else if (value instanceof Path path) {
                admit(path);
            }
            return DriverStore.sent(value);
        });
        cluster.share(
                id,
                bytes,
                family,
                count,
                mail.stream().mapToLong(Long::longValue).toArray());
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
        int sent = share(job.id(), job.family(), job.count(), work);
        int[] partitions = job.partitions();
        long largest = Math.max(1, job.reply());
        long received = 0;
        try {
            for (int from = 0; from < partitions.length; ) {
                // Whole runs are long, and their results should not wait for very many others.
                long size = Math.min(
                        Math.max(1, WAVE / largest),
                        job.family() == Cluster.NO_FAMILY ? 8L * cluster.slots() : partitions.length);
                int to = (int) Math.min(partitions.length, from + size);
                for (byte[] reply : cluster.run(job.id(), Arrays.copyOfRange(partitions, from, to), WAVE)) {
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
