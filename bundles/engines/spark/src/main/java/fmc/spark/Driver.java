package fmc.spark;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Feed;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import fmc.local.LocalRunner;
import fmc.spark.codec.Codec;
import fmc.spark.link.Cluster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The driver's side of the engine. It decides how rows are partitioned, and holds none itself. */
final class Driver implements Runner {
    private static final long PIECE = 64 << 20;
    private static final int FEWEST = 8;
    private static final int MOST = 1024;

    /** Fewer values than this are not worth a task of their own. */
    private static final long WORTH_A_TASK = 1 << 19;

    private final Cluster cluster;
    private final LocalRunner threads;
    private final @Nullable Integer partitions;
    private final RequestDispatcher dispatcher;

    Driver(Cluster cluster, int threads, @Nullable Integer partitions) {
        this.cluster = cluster;
        this.threads = new LocalRunner(threads);
        this.partitions = partitions;
        dispatcher = new RequestDispatcher(cluster, new Codec(this.threads));
    }

    RequestDispatcher dispatcher() {
        return dispatcher;
    }

    @Override
    public <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results) {
        threads.inOrder(count, task, results);
    }

    @Override
    public Store keep(Feed feed) {
        return threads.keep(feed);
    }

    /** The partitions depend on the files alone, so the order of addition is the same on any cluster. */
    @Override
    public Store read(Recipe<Feed> recipe) {
        Feed feed = recipe.make();
        int wanted = Objects.requireNonNullElse(partitions, FEWEST);
        long least = partitions == null ? 1 << 18 : 1 << 12;
        long bytes = PIECE;
        int pieces = feed.split(bytes).size();
        while (pieces < wanted && bytes > least) {
            bytes /= 2;
            pieces = feed.split(bytes).size();
        }
        int count = Math.min(pieces, Objects.requireNonNullElse(partitions, MOST));
        Lineage.Origin origin = new Lineage.Read(recipe, bytes, pieces, count);
        Counted counted = count(origin, count);
        // Only now is it known whether the pieces were many small files, which are quick to read again.
        int enough = (int) Math.max(FEWEST, counted.values() / WORTH_A_TASK);
        if (partitions == null && count > 4L * enough) {
            dispatcher.forget(counted.id());
            origin = new Lineage.Read(recipe, bytes, pieces, enough);
            counted = count(origin, enough);
        }
        return align(origin, counted);
    }

    Store derive(Lineage parent, BlockFunction<Block> change) {
        Lineage.Origin origin = new Lineage.Derived(parent, change);
        return align(origin, count(origin, parent.stored().layout().partitions()));
    }

    private record Counted(long id, List<HeldPartitions.Summary> summaries) {
        long values() {
            return summaries.stream()
                    .mapToLong(summary -> summary.rows() * summary.width())
                    .sum();
        }
    }

    private Counted count(Lineage.Origin origin, int count) {
        dispatcher.collectGarbage();
        long id = dispatcher.nextId();
        long partitioning = origin instanceof Lineage.Derived derived
                ? derived.parent().stored().partitioning()
                : id;
        List<HeldPartitions.Summary> summaries = new ArrayList<>();
        dispatcher.run(
                new RequestDispatcher.Job(
                        "rows",
                        id,
                        partitioning,
                        count,
                        IntStream.range(0, count).toArray(),
                        1),
                held -> partition -> held.make(id, partitioning, origin, partition),
                (HeldPartitions.Summary summary) -> summaries.add(summary));
        return new Counted(id, summaries);
    }

    private Store align(Lineage.Origin origin, Counted counted) {
        PartitionLayout layout = PartitionLayout.of(counted.summaries().stream()
                .mapToLong(HeldPartitions.Summary::rows)
                .toArray());
        int[] hashes = counted.summaries().stream()
                .mapToInt(HeldPartitions.Summary::hash)
                .toArray();
        int[] destinations = layout.destinations();
        boolean aligned = Arrays.stream(destinations).allMatch(destination -> destination < 0);
        Lineage.Stored stored =
                new Lineage.Stored(counted.id(), origin, layout, aligned ? -1 : dispatcher.nextId(), hashes);
        dispatcher.track(stored);
        if (!aligned) {
            dispatcher.shuffle(stored, destinations, held -> partition -> held.leadingRows(stored, partition));
        }
        return new DriverStore(stored, this);
    }

    @Override
    public <T> void spread(int count, Recipe<IntFunction<T>> task, Consumer<T> results) {
        dispatcher.collectGarbage();
        dispatcher.run(
                new RequestDispatcher.Job(
                        "tasks",
                        dispatcher.nextId(),
                        Cluster.NO_PARTITIONING,
                        count,
                        IntStream.range(0, count).toArray(),
                        1),
                held -> task.make(),
                results);
    }

    @Override
    public void close() {
        try (cluster) {
            threads.close();
        }
    }
}
