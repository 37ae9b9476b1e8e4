package fmc.spark;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The driver's handle on rows that the executors hold. */
final class DriverStore extends ClusterStore {
    private final Driver driver;
    private @Nullable Block first;
    private @Nullable Block latest;

    DriverStore(Lineage lineage, Driver driver) {
        super(lineage);
        this.driver = driver;
    }

    /** What is sent to the executors in place of a {@link DriverStore}. */
    record Sent(Lineage lineage) {}

    static Object sent(Object value) {
        return value instanceof DriverStore handle ? new Sent(handle.lineage) : value;
    }

    @Override
    public Runner runner() {
        return driver;
    }

    @Override
    public synchronized Block get(int index) {
        if (index == 0) {
            return sample();
        }
        if (latest == null || latest.index() != index) {
            latest = fetch(index);
        }
        return latest;
    }

    @Override
    public synchronized Block sample() {
        if (first == null) {
            first = fetch(0);
        }
        return first;
    }

    private Block fetch(int index) {
        BitSet one = new BitSet();
        one.set(index);
        List<Block> fetched = new ArrayList<>();
        inOrder(one, block -> block, fetched::add);
        return fetched.get(0);
    }

    @Override
    public <S> S reduce(Recipe<? extends Pass<S>> recipe) {
        Pass<S> own = recipe.make();
        S total = own.empty();
        Lineage rows = lineage;
        run(
                own.getClass().getName().replaceFirst(".*\\.", ""),
                rows.stored().layout().occupied(),
                driver.dispatcher().sizeOf(total),
                held -> {
                    Pass<S> pass = recipe.make();
                    return partition -> {
                        S statistics = pass.empty();
                        new Dataset(List.of(), held.store(rows, partition))
                                .inOrder(
                                        block -> {
                                            pass.add(statistics, block);
                                            return true;
                                        },
                                        added -> {});
                        return statistics;
                    };
                },
                later -> own.merge(total, later));
        return total;
    }

    @Override
    public <T> void inOrder(BitSet chosen, BlockFunction<T> function, Consumer<T> results) {
        Lineage rows = lineage;
        PartitionLayout layout = rows.stored().layout();
        this.<List<T>>run(
                "blocks",
                chosen.stream().map(layout::holder).distinct().toArray(),
                1,
                held -> partition -> {
                    List<T> some = new ArrayList<>();
                    held.store(rows, partition)
                            .inOrder(
                                    chosen.get(layout.firstBlock(partition), layout.firstBlock(partition + 1)),
                                    function,
                                    some::add);
                    return some;
                },
                some -> some.forEach(results));
    }

    @Override
    public <T> List<T> parts(Recipe<Function<List<Block>, T>> recipe) {
        Lineage rows = lineage;
        List<T> results = new ArrayList<>();
        this.<T>run(
                "parts",
                rows.stored().layout().occupied(),
                1,
                held -> {
                    Function<List<Block>, T> function = recipe.make();
                    return partition -> function.apply(held.blocks(rows, partition));
                },
                results::add);
        return results;
    }

    private <T> void run(String what, int[] partitions, long reply, WorkRequest.Work<T> work, Consumer<T> results) {
        Lineage.Stored stored = lineage.stored();
        RequestDispatcher dispatcher = driver.dispatcher();
        dispatcher.run(
                new RequestDispatcher.Job(
                        what,
                        dispatcher.nextId(),
                        stored.partitioning(),
                        stored.layout().partitions(),
                        partitions,
                        reply),
                work,
                results);
    }

    @Override
    public Store derived(BlockFunction<Block> change) {
        return driver.derive(lineage, change);
    }

    @Override
    public Store view(BlockFunction<Block> change) {
        return new DriverStore(new Lineage.View(driver.dispatcher().nextId(), lineage, change), driver);
    }
}
