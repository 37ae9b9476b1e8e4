package fmc.launch.spark;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * A request as an RDD, whose partitions each hold one reply. The rows are no part of it: they stay in the executor's
 * fmc, with their caches. It depends on the shuffles that move rows between partitions, so that Spark repeats any that
 * are lost.
 */
final class RequestRdd extends RDD<Tuple2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final Description description;
    private final Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> shuffles;

    /** Whether each partition has work. */
    private final boolean[] wanted;

    record Description(
            long request,
            Broadcast<byte[]> work,
            long partitioning,
            int partitions,
            PartitionLocations locations,
            String archive)
            implements Serializable {}

    RequestRdd(
            SparkContext context,
            Description description,
            Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> shuffles,
            IntPredicate wanted) {
        super(
                context,
                seq(shuffles.values().stream()
                        .<Dependency<?>>map(OneToOneDependency::new)
                        .toList()),
                ClassTag.apply(Tuple2.class));
        this.description = description;
        this.shuffles = shuffles;
        this.wanted = new boolean[description.partitions()];
        IntStream.range(0, description.partitions()).forEach(p -> this.wanted[p] = wanted.test(p));
    }

    static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toSeq();
    }

    private record ReplyPartition(int index, Map<Long, Partition> shuffles) implements Partition {}

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, description.partitions())
                .mapToObj(p -> {
                    Map<Long, Partition> inputs = new HashMap<>();
                    shuffles.forEach((request, received) -> inputs.put(request, received.partitions()[p]));
                    return new ReplyPartition(p, inputs);
                })
                .toArray(Partition[]::new);
    }

    @Override
    public Seq<String> getPreferredLocations(Partition partition) {
        String home = description.locations().of(partition.index());
        return seq(home.isEmpty() ? List.of() : List.of(home));
    }

    @Override
    public scala.collection.Iterator<Tuple2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
        int index = partition.index();
        if (!wanted[index]) {
            return scala.collection.Iterator.empty();
        }
        LongFunction<List<byte[]>> received = request -> {
            Map<Integer, byte[]> bySender = new TreeMap<>();
            CollectionConverters.asJava(Objects.requireNonNull(shuffles.get(request))
                            .iterator(((ReplyPartition) partition).shuffles().get(request), context))
                    .forEachRemaining(
                            sent -> bySender.put(sent._2()._1(), sent._2()._2()));
            return List.copyOf(bySender.values());
        };
        String executor = SparkEnv.get().executorId();
        IntPredicate moved = p -> description.locations().isElsewhere(p, executor);
        byte[] reply = ExecutorNode.of(description.archive())
                .apply(List.of(
                        description.request(),
                        description.work().value(),
                        description.partitioning(),
                        index,
                        moved,
                        received));
        return scala.collection.Iterator.single(new Tuple2<>(index, reply));
    }
}
