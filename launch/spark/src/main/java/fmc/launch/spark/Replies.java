package fmc.launch.spark;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The replies of one request. Past a number of bytes it gives up the last partitions, which can be asked for again. */
final class Replies {
    private final int[] partitions;
    private final long most;
    private final TreeMap<Integer, byte[]> received = new TreeMap<>();
    private long bytes;

    /** The first partition that is no longer wanted. */
    private int end = Integer.MAX_VALUE;

    /** The partitions are in order. */
    Replies(int[] partitions, long most) {
        this.partitions = partitions;
        this.most = most;
    }

    synchronized void put(int partition, byte[] reply) {
        if (partition < end && received.putIfAbsent(partition, reply) == null) {
            bytes += reply.length;
            while (bytes > most && !received.isEmpty() && received.lastKey() != partitions[0]) {
                end = received.lastKey();
                bytes -= received.pollLastEntry().getValue().length;
            }
            notifyAll();
        }
    }

    synchronized List<Object> missing() {
        return IntStream.of(partitions)
                .filter(partition -> partition < end && !received.containsKey(partition))
                .<Object>mapToObj(Integer::valueOf)
                .toList();
    }

    /** Waits a little for the next reply, and tells whether any is still missing. */
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    synchronized boolean awaitsMore(long millis) throws InterruptedException {
        if (!missing().isEmpty()) {
            wait(millis);
        }
        return !missing().isEmpty();
    }

    synchronized byte[][] inOrder() {
        return received.values().toArray(byte[][]::new);
    }
}
