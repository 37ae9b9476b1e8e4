package fmc.spark;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.spark.link.Cluster;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Real executors in this process, with only bytes between them and the driver. Shuffles are repeated at each request.
 */
final class InProcessCluster implements Cluster {
    private record Shared(byte[] work, long partitioning, Set<Long> shuffles) {}

    private final Executor[] executors;
    private final Map<Long, Shared> requests = new HashMap<>();
    private final Map<Long, int[]> shuffled = new HashMap<>();
    private final Map<List<Long>, byte[]> received = new HashMap<>();
    private int shift;
    int widestWave;

    /** The most replies to one request, as if the others had been too large. */
    int mostReplies = Integer.MAX_VALUE;

    InProcessCluster(int count) {
        executors = Stream.generate(Executor::new).limit(count).toArray(Executor[]::new);
    }

    /** Replaces an executor, and loses its part of every shuffle. */
    void lose(int index) {
        executors[index] = new Executor();
        received.clear();
    }

    /** Moves every partition to another executor. */
    void rotate() {
        shift++;
    }

    int partitionsHeld() {
        return Stream.of(executors)
                .mapToInt(executor -> executor.held().partitionsHeld())
                .sum();
    }

    private int home(int partition) {
        return (partition + shift) % executors.length;
    }

    private byte[] task(long request, int partition) {
        Shared shared = requests.get(request);
        IntPredicate moved = other -> home(other) != home(partition);
        LongFunction<List<byte[]>> shuffles = sender -> {
            assertThat(shared.shuffles()).contains(sender);
            int[] destinations = shuffled.get(sender);
            return IntStream.range(0, destinations.length)
                    .filter(from -> destinations[from] == partition)
                    .mapToObj(from -> received.get(List.of(sender, (long) from)))
                    .toList();
        };
        return executors[home(partition)].apply(
                List.of(request, shared.work(), shared.partitioning(), partition, moved, shuffles));
    }

    /** Runs the missing tasks of the shuffles that a request depends on, as Spark does. */
    private void deliver(long request) {
        for (long sender : requests.get(request).shuffles()) {
            deliver(sender);
            int[] destinations = shuffled.get(sender);
            for (int from = 0; from < destinations.length; from++) {
                if (destinations[from] >= 0 && !received.containsKey(List.of(sender, (long) from))) {
                    received.put(List.of(sender, (long) from), task(sender, from));
                }
            }
        }
    }

    @Override
    public int slots() {
        return executors.length;
    }

    @Override
    public void share(long request, byte[] work, long partitioning, int partitions, long[] shuffles) {
        requests.put(
                request,
                new Shared(work, partitioning, Arrays.stream(shuffles).boxed().collect(Collectors.toSet())));
    }

    @Override
    public byte[][] run(long request, int[] partitions, long most) {
        widestWave = Math.max(widestWave, partitions.length);
        deliver(request);
        return Arrays.stream(partitions)
                .limit(mostReplies)
                .mapToObj(partition -> task(request, partition))
                .toArray(byte[][]::new);
    }

    @Override
    public void shuffle(long request, int[] destinations) {
        shuffled.put(request, destinations);
    }

    @Override
    public void release(long request) {
        requests.remove(request);
    }

    @Override
    public void forget(long request) {
        release(request);
        shuffled.remove(request);
    }

    @Override
    public void close() {}
}
