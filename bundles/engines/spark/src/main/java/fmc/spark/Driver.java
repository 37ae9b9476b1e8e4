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

/** The driver's side of the engine. It decides how rows are cut up, and holds none. */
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
        Lineage.Making making = new Lineage.Read(recipe, bytes, pieces, count);
        Counted counted = count(making, count);
        // Only now is it known whether the pieces were many small files, which are quick to read again.
        int enough = (int) Math.max(FEWEST, counted.values() / WORTH_A_TASK);
        if (partitions == null && count > 4L * enough) {
            dispatcher.forget(counted.id());
            making = new Lineage.Read(recipe, bytes, pieces, enough);
            counted = count(making, enough);
        }
        return align(making, counted);
    }

    Store derive(Lineage parent, BlockFunction<Block> change) {
        Lineage.Making making = new Lineage.Derived(parent, change);
        return align(making, count(making, parent.kept().cuts().partitions()));
    }

    private record Counted(long id, List<HeldPartitions.Tally> tallies) {
        long values() {
            return tallies.stream()
                    .mapToLong(tally -> tally.rows() * tally.width())
                    .sum();
        }
    }

    private Counted count(Lineage.Making making, int count) {
        dispatcher.collectGarbage();
        long id = dispatcher.nextId();
        long family = making instanceof Lineage.Derived derived
                ? derived.parent().kept().family()
                : id;
        List<HeldPartitions.Tally> tallies = new ArrayList<>();
        dispatcher.run(
                new RequestDispatcher.Job(
                        "rows", id, family, count, IntStream.range(0, count).toArray(), 1),
                holdings -> partition -> holdings.make(id, family, making, partition),
                (HeldPartitions.Tally tally) -> tallies.add(tally));
        return new Counted(id, tallies);
    }

    private Store align(Lineage.Making making, Counted counted) {
        PartitionLayout cuts = PartitionLayout.of(
                counted.tallies().stream().mapToLong(HeldPartitions.Tally::rows).toArray());
        int[] marks =
                counted.tallies().stream().mapToInt(HeldPartitions.Tally::mark).toArray();
        int[] addresses = cuts.addresses();
        boolean aligned = Arrays.stream(addresses).allMatch(address -> address < 0);
        Lineage.Kept kept = new Lineage.Kept(counted.id(), making, cuts, aligned ? -1 : dispatcher.nextId(), marks);
        dispatcher.adopt(kept);
        if (!aligned) {
            dispatcher.post(kept, addresses, holdings -> partition -> holdings.head(kept, partition));
        }
        return new DriverStore(kept, this);
    }

    @Override
    public <T> void spread(int count, Recipe<IntFunction<T>> task, Consumer<T> results) {
        dispatcher.collectGarbage();
        dispatcher.run(
                new RequestDispatcher.Job(
                        "tasks",
                        dispatcher.nextId(),
                        Cluster.NO_FAMILY,
                        count,
                        IntStream.range(0, count).toArray(),
                        1),
                holdings -> task.make(),
                results);
    }

    @Override
    public void close() {
        try (cluster) {
            threads.close();
        }
    }
}
