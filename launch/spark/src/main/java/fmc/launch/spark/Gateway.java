package fmc.launch.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** Answers the requests of fmc.spark.link.Cluster, each a verb and its arguments. A failure is an IllegalStateException. */
final class Gateway implements Function<List<?>, Object> {
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Map<Long, Shared> orders = new HashMap<>();
    private final Map<Long, PartitionLocations> families = new HashMap<>();
    private final Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> posted = new HashMap<>();
    private Optional<Application> application = Optional.empty();

    private record Shared(RequestRdd.Terms terms, Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> mail) {}

    @Override
    public synchronized Object apply(List<?> request) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return answer(request);
        } catch (Exception | LinkageError e) {
            // Scala throws checked exceptions undeclared.
            throw new IllegalStateException(
                    Objects.requireNonNullElse(e.getMessage(), e.toString())
                            .lines()
                            .findFirst()
                            .orElse(""),
                    e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private Object answer(List<?> request) throws IOException, InterruptedException {
        switch ((String) request.get(0)) {
            case "start" -> {
                Path cargo = Path.of((String) request.get(2));
                Path home = Path.of((String) request.get(3));
                application = Optional.of(new Application(
                        SparkSettings.of((String) request.get(1), home, cargo.resolveSibling("")), cargo));
            }
            case "slots" -> {
                return application().slots();
            }
            case "share" ->
                share(
                        (Long) request.get(1),
                        (byte[]) request.get(2),
                        (Long) request.get(3),
                        (Integer) request.get(4),
                        (long[]) request.get(5));
            case "run" -> {
                Shared order = Objects.requireNonNull(orders.get((Long) request.get(1)));
                return application()
                        .run(
                                order.terms().homes(),
                                () -> tasks(order, partition -> true),
                                new Replies((int[]) request.get(2), (Long) request.get(3)));
            }
            case "post" -> post((Long) request.get(1), (int[]) request.get(2));
            case "release" -> release((Long) request.get(1));
            case "forget" -> {
                release((Long) request.get(1));
                families.remove((Long) request.get(1));
                posted.remove((Long) request.get(1));
            }
            case "stop" -> {
                application().context().stop();
                Stream.of(orders, families, posted).forEach(Map::clear);
            }
            default -> throw new IllegalArgumentException("the add-on is of another version of fmc; build it again");
        }
        return true;
    }

    private Application application() {
        return application.orElseThrow();
    }

    private void share(long order, byte[] work, long family, int partitions, long[] mail) {
        PartitionLocations homes = family < 0
                ? new PartitionLocations(0)
                : families.computeIfAbsent(family, unused -> new PartitionLocations(partitions));
        Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> letters = new HashMap<>();
        for (long sender : mail) {
            letters.put(sender, Objects.requireNonNull(posted.get(sender)));
        }
        orders.put(
                order,
                new Shared(
                        new RequestRdd.Terms(
                                order,
                                application().context().broadcast(work),
                                family,
                                partitions,
                                homes,
                                application().cargo()),
                        letters));
    }

    private RequestRdd tasks(Shared order, IntPredicate wanted) {
        return new RequestRdd(application().context().sc(), order.terms(), order.mail(), wanted);
    }

    private void post(long order, int[] addresses) {
        posted.put(
                order,
                tasks(Objects.requireNonNull(orders.get(order)), partition -> addresses[partition] >= 0)
                        .toJavaRDD()
                        .mapToPair(reply -> new Tuple2<>(addresses[reply._1()], reply))
                        .partitionBy(new HashPartitioner(addresses.length))
                        .rdd());
    }

    private void release(long order) {
        Shared shared = orders.remove(order);
        if (shared != null) {
            shared.terms().work().destroy();
        }
    }
}
