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

/** Real executors in this process, with only bytes between them and the driver. Letters are made anew at each request. */
final class Executors implements Cluster {
    private record Shared(byte[] work, long family, Set<Long> mail) {}

    private final Executor[] executors;
    private final Map<Long, Shared> orders = new HashMap<>();
    private final Map<Long, int[]> posted = new HashMap<>();
    private final Map<List<Long>, byte[]> letters = new HashMap<>();
    private int shift;
    int widestWave;

    /** The most replies to one request, as if the others had been too large. */
    int mostReplies = Integer.MAX_VALUE;

    Executors(int count) {
        executors = Stream.generate(Executor::new).limit(count).toArray(Executor[]::new);
    }

    /** Replaces an executor, and loses the letters that it had written. */
    void lose(int index) {
        executors[index] = new Executor();
        letters.clear();
    }

    /** Gives every partition another home. */
    void rotate() {
        shift++;
    }

    int partitionsHeld() {
        return Stream.of(executors)
                .mapToInt(executor -> executor.holdings().partitionsHeld())
                .sum();
    }

    private int home(int partition) {
        return (partition + shift) % executors.length;
    }

    private byte[] task(long order, int partition) {
        Shared shared = orders.get(order);
        IntPredicate moved = other -> home(other) != home(partition);
        LongFunction<List<byte[]>> mail = sender -> {
            assertThat(shared.mail()).contains(sender);
            int[] addresses = posted.get(sender);
            return IntStream.range(0, addresses.length)
                    .filter(from -> addresses[from] == partition)
                    .mapToObj(from -> letters.get(List.of(sender, (long) from)))
                    .toList();
        };
        return executors[home(partition)].apply(List.of(order, shared.work(), shared.family(), partition, moved, mail));
    }

    /** Runs the missing tasks of the shuffles that an order depends on, as Spark does. */
    private void deliver(long order) {
        for (long sender : orders.get(order).mail()) {
            deliver(sender);
            int[] addresses = posted.get(sender);
            for (int from = 0; from < addresses.length; from++) {
                if (addresses[from] >= 0 && !letters.containsKey(List.of(sender, (long) from))) {
                    letters.put(List.of(sender, (long) from), task(sender, from));
                }
            }
        }
    }

    @Override
    public int slots() {
        return executors.length;
    }

    @Override
    public void share(long order, byte[] work, long family, int partitions, long[] mail) {
        orders.put(order, new Shared(work, family, Arrays.stream(mail).boxed().collect(Collectors.toSet())));
    }

    @Override
    public byte[][] run(long order, int[] partitions, long most) {
        widestWave = Math.max(widestWave, partitions.length);
        deliver(order);
        return Arrays.stream(partitions)
                .limit(mostReplies)
                .mapToObj(partition -> task(order, partition))
                .toArray(byte[][]::new);
    }

    @Override
    public void post(long order, int[] addresses) {
        posted.put(order, addresses);
    }

    @Override
    public void release(long order) {
        orders.remove(order);
    }

    @Override
    public void forget(long order) {
        release(order);
        posted.remove(order);
    }

    @Override
    public void close() {}
}
