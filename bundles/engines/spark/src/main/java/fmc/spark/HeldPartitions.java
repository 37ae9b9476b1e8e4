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
    private final Map<Long, Shelf> shelves = new ConcurrentHashMap<>();

    /** The task that a thread is working on, and the letters to its partition by the order that posted them. */
    record Task(long family, int partition, LongFunction<List<Block>> mail) {}

    /** What a partition made. The mark is its {@link PartitionHash}. */
    record Tally(long rows, int width, int mark) {}

    /**
     * One partition's blocks: at first cut from its own first row, and then aligned with those of the whole data set.
     *
     * @param opening the first rows that it made, among which is its head
     */
    private record Part(
            LocalRunner keeper,
            Store blocks,
            long first,
            boolean aligned,
            @Nullable Block opening,
            Tally tally,
            Map<Long, Store> views) {
        Part(LocalRunner keeper, Store blocks, long first, boolean aligned, @Nullable Block opening, Tally tally) {
            this(keeper, blocks, first, aligned, opening, tally, new ConcurrentHashMap<>());
        }
    }

    /** One data set's partitions. */
    private static final class Shelf {
        final long family;
        final Map<Integer, Part> parts = new ConcurrentHashMap<>();
        final Map<Long, Block> samples = new ConcurrentHashMap<>();

        @Nullable
        List<Feed> pieces;

        Shelf(long family) {
            this.family = family;
        }

        void put(int partition, @Nullable Part part) {
            Part old = part == null ? parts.remove(partition) : parts.put(partition, part);
            if (old != null && (part == null || old.keeper() != part.keeper())) {
                old.keeper().close();
            }
        }

        /** Each partition has a keeper of its own, so that it can be let go alone. */
        Part keep(int partition, Feed feed, long first) {
            long beside = parts.entrySet().stream()
                    .filter(entry -> entry.getKey() != partition
                            && entry.getValue().blocks().residence() == Residence.MEMORY)
                    .mapToLong(entry -> entry.getValue().blocks().rows())
                    .sum();
            LocalRunner keeper = new LocalRunner(1);
            Store blocks = keeper.keep(feed, first, beside);
            return new Part(keeper, blocks, first, false, null, new Tally(blocks.rows(), 0, 0));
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

    /** Lets go of older data sets that the driver has dropped, and of a family's partitions that have moved away. */
    void tidy(long order, long[] live, long family, IntPredicate moved) {
        shelves.forEach((id, shelf) -> {
            boolean dropped = id < order && Arrays.stream(live).noneMatch(kept -> kept == id);
            shelf.parts.keySet().stream()
                    .filter(partition -> dropped || (shelf.family == family && moved.test(partition)))
                    .forEach(partition -> shelf.put(partition, null));
            if (dropped) {
                shelves.remove(id);
            }
        });
    }

    int partitionsHeld() {
        return shelves.values().stream().mapToInt(shelf -> shelf.parts.size()).sum();
    }

    private Shelf shelf(long id, long family) {
        return shelves.computeIfAbsent(id, unused -> new Shelf(family));
    }

    /** Makes and keeps a partition's rows, before anyone knows where they lie among the others. */
    Tally make(long id, long family, Lineage.Making making, int partition) {
        return make(shelf(id, family), making, partition).tally();
    }

    private Part make(Shelf shelf, Lineage.Making making, int partition) {
        PartitionHash mark = new PartitionHash();
        Part bare;
        if (making instanceof Lineage.Derived derived) {
            List<Block> source = blocks(derived.parent(), partition);
            Feed changed = (threads, runs) ->
                    source.forEach(block -> runs.accept(derived.change().apply(block)));
            bare = shelf.keep(partition, changed, derived.parent().kept().cuts().firstRow(partition));
        } else {
            Feed marked = share(shelf, (Lineage.Read) making, partition).map(mark::add);
            bare = shelf.keep(partition, marked, 0);
        }
        Block opening = bare.blocks().rows() == 0 ? null : bare.blocks().sample();
        if (opening != null) {
            // A block on disk reads its texts late, and this one outlasts its file.
            opening = opening.withTexts(new LinkedHashMap<>(opening.texts()));
        }
        Tally tally = new Tally(bare.blocks().rows(), opening == null ? 0 : opening.width(), mark.value());
        Part part = new Part(bare.keeper(), bare.blocks(), bare.first(), false, opening, tally);
        shelf.put(partition, part);
        return part;
    }

    private static Feed share(Shelf shelf, Lineage.Read read, int partition) {
        synchronized (shelf) {
            if (shelf.pieces == null) {
                shelf.pieces = pieces(read);
            }
            long count = read.pieces();
            return Feed.joined(shelf.pieces.subList((int) (count * partition / read.partitions()), (int)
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

    private Part part(Lineage.Kept kept, int partition) {
        Shelf shelf = shelf(kept.id(), kept.family());
        Part part = shelf.parts.get(partition);
        if (part == null) {
            requireOwn(kept, partition);
            part = make(shelf, kept.making(), partition);
            if (part.tally().rows() != kept.cuts().made(partition)
                    || part.tally().mark() != kept.marks()[partition]) {
                shelf.put(partition, null);
                throw new InputException(
                        "data",
                        "an executor had to read some rows again, and they had changed; leave the files alone during a run");
            }
        }
        return part;
    }

    private Task requireOwn(Lineage.Kept kept, int partition) {
        Task current = TASK.get();
        if (current == null || current.family() != kept.family() || current.partition() != partition) {
            throw new IllegalStateException(
                    "a pass on a cluster can read only the rows that it is given, in any form; fetch others first, with Dataset.pick");
        }
        return current;
    }

    Block head(Lineage.Kept kept, int partition) {
        return Objects.requireNonNull(part(kept, partition).opening())
                .slice(0, kept.cuts().head(partition));
    }

    private Store aligned(Lineage.Kept kept, int partition) {
        Part loose = part(kept, partition);
        if (loose.aligned()) {
            return loose.blocks();
        }
        PartitionLayout cuts = kept.cuts();
        Shelf shelf = shelf(kept.id(), kept.family());
        int head = cuts.head(partition);
        Task current = requireOwn(kept, partition);
        List<Block> heads = cuts.awaitsHeads(partition) ? current.mail().apply(kept.mail()) : List.of();
        Part made = loose;
        if (head > 0 || !heads.isEmpty() || loose.first() != cuts.firstRow(partition)) {
            Feed rest = (threads, runs) -> {
                for (int b = 0; (long) b * Block.ROWS < loose.tally().rows(); b++) {
                    Block block = loose.blocks().get(b);
                    runs.accept(b == 0 ? block.slice(head, block.rows()) : block);
                }
                heads.forEach(runs);
            };
            made = shelf.keep(partition, rest, cuts.firstRow(partition));
        }
        shelf.put(
                partition, new Part(made.keeper(), made.blocks(), made.first(), true, loose.opening(), loose.tally()));
        return made.blocks();
    }

    /** A partition's blocks, counted from 0. A view is made once, so that its blocks' caches last from pass to pass. */
    Store store(Lineage lineage, int partition) {
        if (!(lineage instanceof Lineage.Viewed view)) {
            return aligned(lineage.kept(), partition);
        }
        Store parent = store(view.parent(), partition);
        return part(lineage.kept(), partition).views().computeIfAbsent(view.id(), unused -> parent.view(view.change()));
    }

    /** The same as a list, in which each is fetched as it is asked for. */
    List<Block> blocks(Lineage lineage, int partition) {
        return lineage.kept().cuts().blocks(partition) == 0
                ? List.of()
                : new Dataset(List.of(), store(lineage, partition)).blocks();
    }

    /** The same block for as long as this executor knows the data set, since searches keep their settings with it. */
    Block sample(Lineage lineage) {
        Lineage.Kept kept = lineage.kept();
        Map<Long, Block> samples = shelf(kept.id(), kept.family()).samples;
        Block known = samples.get(lineage.id());
        if (known != null) {
            return known;
        }
        Task current = TASK.get();
        boolean own = current != null
                && current.family() == kept.family()
                && kept.cuts().blocks(current.partition()) > 0;
        Block sample =
                store(lineage, own && current != null ? current.partition() : 0).sample();
        return Objects.requireNonNullElse(samples.putIfAbsent(lineage.id(), sample), sample);
    }
}
