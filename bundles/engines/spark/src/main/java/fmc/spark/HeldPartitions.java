package fmc.spark;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Feed;
import fmc.api.data.Residence;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import fmc.local.LocalRunner;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The partitions that one executor holds. One that is asked for and is not here is made from its lineage. */
final class HeldPartitions {
    private static final ThreadLocal<@Nullable Task> TASK = new ThreadLocal<>();

    private final Runner runner;
    private final Map<Long, HeldDataset> datasets = new ConcurrentHashMap<>();

    /** The task that a thread is working on, and the blocks that each shuffle has sent to its partition. */
    record Task(long partitioning, int partition, LongFunction<List<Block>> shuffles) {}

    /** The size of a partition, and its {@link PartitionHash}. */
    record Summary(long rows, int width, int hash) {}

    /**
     * One partition's blocks. At first they are cut from its own first row, and later they are aligned with the blocks
     * of the whole data set.
     *
     * @param firstRows its first block before alignment, which holds its leading rows
     */
    private record Part(
            LocalRunner storage,
            Store blocks,
            long first,
            boolean aligned,
            @Nullable Block firstRows,
            Summary summary,
            Map<Long, Store> views) {
        Part(
                LocalRunner storage,
                Store blocks,
                long first,
                boolean aligned,
                @Nullable Block firstRows,
                Summary summary) {
            this(storage, blocks, first, aligned, firstRows, summary, new ConcurrentHashMap<>());
        }
    }

    /** One data set's partitions. */
    private static final class HeldDataset {
        final long partitioning;
        final Map<Integer, Part> parts = new ConcurrentHashMap<>();
        final Map<Long, Block> samples = new ConcurrentHashMap<>();

        @Nullable
        List<Feed> pieces;

        HeldDataset(long partitioning) {
            this.partitioning = partitioning;
        }

        void put(int partition, @Nullable Part part) {
            Part old = part == null ? parts.remove(partition) : parts.put(partition, part);
            if (old != null && (part == null || old.storage() != part.storage())) {
                old.storage().close();
            }
        }

        /** Stores a partition in a runner of its own, so that it can be freed alone. */
        Part keep(int partition, Feed feed, long first) {
            long beside = parts.entrySet().stream()
                    .filter(entry -> entry.getKey() != partition
                            && entry.getValue().blocks().residence() == Residence.MEMORY)
                    .mapToLong(entry -> entry.getValue().blocks().rows())
                    .sum();
            LocalRunner storage = new LocalRunner(1);
            Store blocks = storage.keep(feed, first, beside);
            return new Part(storage, blocks, first, false, null, new Summary(blocks.rows(), 0, 0));
        }
    }

    HeldPartitions(Runner runner) {
        this.runner = runner;
    }

    Runner runner() {
        return runner;
    }

    <T> T during(Task current, Supplier<T> work) {
        TASK.set(current);
        try {
            return work.get();
        } finally {
            TASK.remove();
        }
    }

    /**
     * Frees the older data sets that the driver has dropped, and the partitions that have moved to another executor.
     */
    void dropUnused(long request, long[] live, long partitioning, IntPredicate moved) {
        datasets.forEach((id, dataset) -> {
            boolean dropped = id < request && Arrays.stream(live).noneMatch(stored -> stored == id);
            dataset.parts.keySet().stream()
                    .filter(partition -> dropped || (dataset.partitioning == partitioning && moved.test(partition)))
                    .forEach(partition -> dataset.put(partition, null));
            if (dropped) {
                datasets.remove(id);
            }
        });
    }

    int partitionsHeld() {
        return datasets.values().stream()
                .mapToInt(dataset -> dataset.parts.size())
                .sum();
    }

    private HeldDataset dataset(long id, long partitioning) {
        return datasets.computeIfAbsent(id, unused -> new HeldDataset(partitioning));
    }

    /** Makes and stores a partition's rows, before their position in the whole data set is known. */
    Summary make(long id, long partitioning, Lineage.Origin origin, int partition) {
        return make(dataset(id, partitioning), origin, partition).summary();
    }

    private Part make(HeldDataset dataset, Lineage.Origin origin, int partition) {
        PartitionHash hash = new PartitionHash();
        Part bare;
        if (origin instanceof Lineage.Derived derived) {
            List<Block> source = blocks(derived.parent(), partition);
            Feed changed = (threads, runs) ->
                    source.forEach(block -> runs.accept(derived.change().apply(block)));
            bare = dataset.keep(
                    partition, changed, derived.parent().stored().layout().firstRow(partition));
        } else {
            Feed hashed = share(dataset, (Lineage.Read) origin, partition).map(hash::add);
            bare = dataset.keep(partition, hashed, 0);
        }
        Block firstRows = bare.blocks().rows() == 0 ? null : bare.blocks().sample();
        if (firstRows != null) {
            // A block on disk reads its texts late, and this one outlasts its file.
            firstRows = firstRows.withTexts(new LinkedHashMap<>(firstRows.texts()));
        }
        Summary summary = new Summary(bare.blocks().rows(), firstRows == null ? 0 : firstRows.width(), hash.value());
        Part part = new Part(bare.storage(), bare.blocks(), bare.first(), false, firstRows, summary);
        dataset.put(partition, part);
        return part;
    }

    private static Feed share(HeldDataset dataset, Lineage.Read read, int partition) {
        synchronized (dataset) {
            if (dataset.pieces == null) {
                dataset.pieces = pieces(read);
            }
            long count = read.pieces();
            return Feed.joined(dataset.pieces.subList((int) (count * partition / read.partitions()), (int)
                    (count * (partition + 1) / read.partitions())));
        }
    }

    /** The driver has done the same without a fault, so any here is a difference between the machines. */
    private static List<Feed> pieces(Lineage.Read read) {
        String cure =
                "; every executor must see the data at the same path as this machine does, as on a shared file system";
        List<Feed> pieces;
        try {
            pieces = read.feed().make().split(read.bytes());
        } catch (InputException e) {
            throw new InputException(e.place(), "an executor cannot read this (" + e.problem() + ")" + cure);
        } catch (UncheckedIOException e) {
            throw new InputException("data", "an executor cannot read this (" + e.getMessage() + ")" + cure);
        }
        if (pieces.size() != read.pieces()) {
            throw new InputException("data", "an executor sees other files than this machine does" + cure);
        }
        return pieces;
    }

    private Part part(Lineage.Stored stored, int partition) {
        HeldDataset dataset = dataset(stored.id(), stored.partitioning());
        Part part = dataset.parts.get(partition);
        if (part == null) {
            requireOwn(stored, partition);
            part = make(dataset, stored.origin(), partition);
            if (part.summary().rows() != stored.layout().made(partition)
                    || part.summary().hash() != stored.hashes()[partition]) {
                dataset.put(partition, null);
                throw new InputException(
                        "data",
                        "an executor had to read some rows again, and they had changed; leave the files alone during a run");
            }
        }
        return part;
    }

    private Task requireOwn(Lineage.Stored stored, int partition) {
        Task current = TASK.get();
        if (current == null || current.partitioning() != stored.partitioning() || current.partition() != partition) {
            throw new IllegalStateException(
                    "a pass on a cluster can read only the rows that it is given, in any form; fetch others first, with Dataset.pick");
        }
        return current;
    }

    Block leadingRows(Lineage.Stored stored, int partition) {
        return Objects.requireNonNull(part(stored, partition).firstRows())
                .slice(0, stored.layout().leadingRows(partition));
    }

    private Store aligned(Lineage.Stored stored, int partition) {
        Part unaligned = part(stored, partition);
        if (unaligned.aligned()) {
            return unaligned.blocks();
        }
        PartitionLayout layout = stored.layout();
        HeldDataset dataset = dataset(stored.id(), stored.partitioning());
        int leadingRows = layout.leadingRows(partition);
        Task current = requireOwn(stored, partition);
        List<Block> leadingBlocks =
                layout.needsLaterRows(partition) ? current.shuffles().apply(stored.shuffle()) : List.of();
        Part made = unaligned;
        if (leadingRows > 0 || !leadingBlocks.isEmpty() || unaligned.first() != layout.firstRow(partition)) {
            Feed rest = (threads, runs) -> {
                for (int b = 0; (long) b * Block.ROWS < unaligned.summary().rows(); b++) {
                    Block block = unaligned.blocks().get(b);
                    runs.accept(b == 0 ? block.slice(leadingRows, block.rows()) : block);
                }
                leadingBlocks.forEach(runs);
            };
            made = dataset.keep(partition, rest, layout.firstRow(partition));
        }
        dataset.put(
                partition,
                new Part(
                        made.storage(), made.blocks(), made.first(), true, unaligned.firstRows(), unaligned.summary()));
        return made.blocks();
    }

    /** A partition's blocks, counted from 0. A view is made once, so that its blocks' caches last from pass to pass. */
    Store store(Lineage lineage, int partition) {
        if (!(lineage instanceof Lineage.View view)) {
            return aligned(lineage.stored(), partition);
        }
        Store parent = store(view.parent(), partition);
        return part(lineage.stored(), partition)
                .views()
                .computeIfAbsent(view.id(), unused -> parent.view(view.change()));
    }

    /** A partition's blocks as a list, in which each is fetched when it is asked for. */
    List<Block> blocks(Lineage lineage, int partition) {
        return lineage.stored().layout().blocks(partition) == 0
                ? List.of()
                : new Dataset(List.of(), store(lineage, partition)).blocks();
    }

    /** The same block for as long as this executor knows the data set, since searches keep their settings with it. */
    Block sample(Lineage lineage) {
        Lineage.Stored stored = lineage.stored();
        Map<Long, Block> samples = dataset(stored.id(), stored.partitioning()).samples;
        Block known = samples.get(lineage.id());
        if (known != null) {
            return known;
        }
        Task current = TASK.get();
        boolean own = current != null
                && current.partitioning() == stored.partitioning()
                && stored.layout().blocks(current.partition()) > 0;
        Block sample =
                store(lineage, own && current != null ? current.partition() : 0).sample();
        return Objects.requireNonNullElse(samples.putIfAbsent(lineage.id(), sample), sample);
    }
}
