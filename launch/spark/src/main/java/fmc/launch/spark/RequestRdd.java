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
 * An order as an RDD, whose partitions each hold one reply. The rows are no part of it: they stay in the executor's fmc,
 * with their caches. It depends on the shuffles that bring letters, so that Spark makes lost ones again.
 */
final class RequestRdd extends RDD<Tuple2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final Terms terms;
    private final Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> mail;

    /** Whether each partition has work. */
    private final boolean[] wanted;

    record Terms(
            long order, Broadcast<byte[]> work, long family, int partitions, PartitionLocations homes, String cargo)
            implements Serializable {}

    RequestRdd(
            SparkContext context,
            Terms terms,
            Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> mail,
            IntPredicate wanted) {
        super(
                context,
                seq(mail.values().stream()
                        .<Dependency<?>>map(OneToOneDependency::new)
                        .toList()),
                ClassTag.apply(Tuple2.class));
        this.terms = terms;
        this.mail = mail;
        this.wanted = new boolean[terms.partitions()];
        IntStream.range(0, terms.partitions()).forEach(p -> this.wanted[p] = wanted.test(p));
    }

    static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toSeq();
    }

    private record Share(int index, Map<Long, Partition> mail) implements Partition {}

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, terms.partitions())
                .mapToObj(p -> {
                    Map<Long, Partition> boxes = new HashMap<>();
                    mail.forEach((order, letters) -> boxes.put(order, letters.partitions()[p]));
                    return new Share(p, boxes);
                })
                .toArray(Partition[]::new);
    }

    @Override
    public Seq<String> getPreferredLocations(Partition partition) {
        String home = terms.homes().of(partition.index());
        return seq(home.isEmpty() ? List.of() : List.of(home));
    }

    @Override
    public scala.collection.Iterator<Tuple2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
        int index = partition.index();
        if (!wanted[index]) {
            return scala.collection.Iterator.empty();
        }
        LongFunction<List<byte[]>> letters = order -> {
            Map<Integer, byte[]> bySender = new TreeMap<>();
            CollectionConverters.asJava(Objects.requireNonNull(mail.get(order))
                            .iterator(((Share) partition).mail().get(order), context))
                    .forEachRemaining(
                            letter -> bySender.put(letter._2()._1(), letter._2()._2()));
            return List.copyOf(bySender.values());
        };
        String executor = SparkEnv.get().executorId();
        IntPredicate moved = p -> terms.homes().isElsewhere(p, executor);
        byte[] reply = ExecutorNode.of(terms.cargo())
                .apply(List.of(terms.order(), terms.work().value(), terms.family(), index, moved, letters));
        return scala.collection.Iterator.single(new Tuple2<>(index, reply));
    }
}
