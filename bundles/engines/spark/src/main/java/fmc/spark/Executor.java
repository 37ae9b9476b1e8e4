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
    private final HeldPartitions held = new HeldPartitions(new LocalRunner(1));
    private final Codec codec = new Codec(held.runner());
    private final Map<Integer, Object> locks = new ConcurrentHashMap<>();
    private long openRequest = -1;
    private @Nullable IntFunction<?> opened;

    @Activate
    public Executor(@Reference Plugins plugins) {
        // The plug-ins stay loaded for as long as the process lives.
        plugins.load(List.of());
    }

    Executor() {}

    HeldPartitions held() {
        return held;
    }

    /**
     * Runs one task.
     *
     * @param task the request's id and bytes, its partitioning, the partition, a test for partitions that now live on
     *     another executor, and what each shuffle has sent to this partition
     */
    @Override
    @SuppressWarnings("unchecked")
    public byte[] apply(List<?> task) {
        long partitioning = (Long) task.get(2);
        int partition = (Integer) task.get(3);
        LongFunction<List<byte[]>> received = (LongFunction<List<byte[]>>) task.get(5);
        LongFunction<List<Block>> shuffles = request -> received.apply(request).stream()
                .map(sent -> (Block) WorkRequest.unwrap(decode(sent)))
                .toList();
        // A cancelled task may still be running on the same partition.
        synchronized (locks.computeIfAbsent(partition, unused -> new Object())) {
            try {
                return held.during(new HeldPartitions.Task(partitioning, partition, shuffles), () -> {
                    IntFunction<?> work =
                            open((Long) task.get(0), (byte[]) task.get(1), partitioning, (IntPredicate) task.get(4));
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

    private synchronized IntFunction<?> open(long id, byte[] bytes, long partitioning, IntPredicate moved) {
        if (opened == null || id != openRequest) {
            opened = null;
            WorkRequest request = (WorkRequest) decode(bytes);
            held.dropUnused(id, request.live(), partitioning, moved);
            opened = request.work().open(held);
            openRequest = id;
        }
        return opened;
    }

    private Object decode(byte[] bytes) {
        return codec.decode(
                bytes,
                value -> value instanceof DriverStore.Sent sent ? new ExecutorStore(sent.lineage(), held) : value);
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
