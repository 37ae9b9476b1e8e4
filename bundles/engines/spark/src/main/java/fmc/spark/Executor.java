package fmc.spark;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.contracts.memory.MemoryBudget;
import fmc.local.LocalRunner;
import fmc.plugins.Plugins;
import fmc.spark.codec.Codec;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The executor's side of the engine: it turns a task into a reply. The add-on finds it as a service. */
@Component(service = Function.class, property = "fmc.spark=executor")
public final class Executor implements Function<List<?>, byte[]> {
    private final HeldPartitions holdings = new HeldPartitions(new LocalRunner(1));
    private final Codec codec = new Codec(holdings.runner());
    private final Map<Integer, Object> turns = new ConcurrentHashMap<>();
    private long openOrder = -1;
    private @Nullable IntFunction<?> opened;

    @Activate
    public Executor(@Reference Plugins plugins) {
        // They stay for as long as the process does.
        plugins.load(List.of());
    }

    Executor() {}

    HeldPartitions holdings() {
        return holdings;
    }

    /**
     * @param task the order's id and bytes, its family, the partition, a test for partitions that now live on another
     *     executor, and this partition's letters by the order that posted them
     */
    @Override
    @SuppressWarnings("unchecked")
    public byte[] apply(List<?> task) {
        long family = (Long) task.get(2);
        int partition = (Integer) task.get(3);
        LongFunction<List<byte[]>> letters = (LongFunction<List<byte[]>>) task.get(5);
        LongFunction<List<Block>> mail = order -> letters.apply(order).stream()
                .map(letter -> (Block) WorkRequest.unwrap(decode(letter)))
                .toList();
        // A task that was given up may still be running on the partition.
        synchronized (turns.computeIfAbsent(partition, unused -> new Object())) {
            try {
                return holdings.during(new HeldPartitions.Task(family, partition, mail), () -> {
                    IntFunction<?> work =
                            open((Long) task.get(0), (byte[]) task.get(1), family, (IntPredicate) task.get(4));
                    return codec.encode(work.apply(partition), UnaryOperator.identity());
                });
            } catch (OutOfMemoryError e) {
                return failure(new InputException("an executor ran out of memory, with "
                        + (MemoryBudget.current().heapBytes() >> 20)
                        + " MB allowed; raise spark.executor.memory, or use fewer codes"));
            } catch (RuntimeException | Error e) {
                return failure(e);
            }
        }
    }

    private synchronized IntFunction<?> open(long id, byte[] bytes, long family, IntPredicate moved) {
        if (opened == null || id != openOrder) {
            opened = null;
            WorkRequest order = (WorkRequest) decode(bytes);
            holdings.tidy(id, order.live(), family, moved);
            opened = order.work().open(holdings);
            openOrder = id;
        }
        return opened;
    }

    private Object decode(byte[] bytes) {
        return codec.decode(
                bytes,
                value -> value instanceof DriverStore.Sent sent ? new ExecutorStore(sent.lineage(), holdings) : value);
    }

    private byte[] failure(Throwable thrown) {
        try {
            return codec.encode(new WorkRequest.Failure(thrown), UnaryOperator.identity());
        } catch (RuntimeException notPortable) {
            Throwable plain = new IllegalStateException(thrown.toString());
            plain.setStackTrace(thrown.getStackTrace());
            return codec.encode(new WorkRequest.Failure(plain), UnaryOperator.identity());
        }
    }
}
