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

/** Answers the calls of fmc.spark.link.AddOn, each a verb and its arguments. A failure is an IllegalStateException. */
final class Gateway implements Function<List<?>, Object> {
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Map<Long, Shared> requests = new HashMap<>();
    private final Map<Long, PartitionLocations> partitionings = new HashMap<>();
    private final Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> shuffled = new HashMap<>();
    private Optional<Application> application = Optional.empty();

    private record Shared(
            RequestRdd.Description description, Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> shuffles) {}

    @Override
    public synchronized Object apply(List<?> call) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return answer(call);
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

    private Object answer(List<?> call) throws IOException, InterruptedException {
        switch ((String) call.get(0)) {
            case "start" -> {
                Path archive = Path.of((String) call.get(2));
                Path home = Path.of((String) call.get(3));
                application = Optional.of(new Application(
                        SparkSettings.of((String) call.get(1), home, archive.resolveSibling("")), archive));
            }
            case "slots" -> {
                return application().slots();
            }
            case "share" ->
                share((Long) call.get(1), (byte[]) call.get(2), (Long) call.get(3), (Integer) call.get(4), (long[])
                        call.get(5));
            case "run" -> {
                Shared request = Objects.requireNonNull(requests.get((Long) call.get(1)));
                return application()
                        .run(
                                request.description().locations(),
                                () -> tasks(request, partition -> true),
                                new Replies((int[]) call.get(2), (Long) call.get(3)));
            }
            case "shuffle" -> shuffle((Long) call.get(1), (int[]) call.get(2));
            case "release" -> release((Long) call.get(1));
            case "forget" -> {
                release((Long) call.get(1));
                partitionings.remove((Long) call.get(1));
                shuffled.remove((Long) call.get(1));
            }
            case "stop" -> {
                application().context().stop();
                Stream.of(requests, partitionings, shuffled).forEach(Map::clear);
            }
            default -> throw new IllegalArgumentException("the add-on is of another version of fmc; build it again");
        }
        return true;
    }

    private Application application() {
        return application.orElseThrow();
    }

    private void share(long request, byte[] work, long partitioning, int partitions, long[] shuffles) {
        PartitionLocations locations = partitioning < 0
                ? new PartitionLocations(0)
                : partitionings.computeIfAbsent(partitioning, unused -> new PartitionLocations(partitions));
        Map<Long, RDD<Tuple2<Integer, Tuple2<Integer, byte[]>>>> received = new HashMap<>();
        for (long sender : shuffles) {
            received.put(sender, Objects.requireNonNull(shuffled.get(sender)));
        }
        requests.put(
                request,
                new Shared(
                        new RequestRdd.Description(
                                request,
                                application().context().broadcast(work),
                                partitioning,
                                partitions,
                                locations,
                                application().archive()),
                        received));
    }

    private RequestRdd tasks(Shared request, IntPredicate wanted) {
        return new RequestRdd(application().context().sc(), request.description(), request.shuffles(), wanted);
    }

    private void shuffle(long request, int[] destinations) {
        shuffled.put(
                request,
                tasks(Objects.requireNonNull(requests.get(request)), partition -> destinations[partition] >= 0)
                        .toJavaRDD()
                        .mapToPair(reply -> new Tuple2<>(destinations[reply._1()], reply))
                        .partitionBy(new HashPartitioner(destinations.length))
                        .rdd());
    }

    private void release(long request) {
        Shared shared = requests.remove(request);
        if (shared != null) {
            shared.description().work().destroy();
        }
    }
}
