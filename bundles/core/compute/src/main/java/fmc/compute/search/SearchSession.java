package fmc.compute.search;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.api.data.Residence;
import fmc.compute.search.provider.SearchDevice;
import fmc.compute.search.provider.SearchProvider;
import fmc.compute.search.sparse.SparseSearch;
import fmc.compute.stats.RunningSums;
import fmc.contracts.memory.MemoryBudget;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/**
 * All that one training run keeps from epoch to epoch to save work: the search's bounds, and each code's running sums. A
 * run opens one, lends it to its rows, and closes it. What does not fit in the budget is not kept, which changes the time
 * and never the result.
 */
public final class SearchSession implements AutoCloseable, Serializable {
    private static final long serialVersionUID = 1;

    /** A data set is known by its sample block, which its copies share. */
    private record Rows(Block sample, boolean biased) {}

    private record OnExecutor() implements MemoKey<SearchSession> {}

    private final transient Map<Rows, SearchProvider> providers = new HashMap<>();
    private final transient Map<Block, Optional<RunningSums>> sums = new HashMap<>();

    /** The bytes that no share has taken. */
    private final transient AtomicLong left;

    public SearchSession() {
        this(MemoryBudget.current().searchBytes());
    }

    /** May keep so many bytes. */
    public SearchSession(long budget) {
        left = new AtomicLong(budget);
    }

    synchronized SearchProvider provider(Dataset data, boolean biased) {
        Block sample = data.store().sample();
        // A copy that has travelled to an executor lasts for one task, so the partition's own session stands in for it.
        if (providers == null) {
            return sample.memo(new OnExecutor(), SearchSession::new).provider(data, biased);
        }
        return providers.computeIfAbsent(new Rows(sample, biased), rows -> open(data, new Share()));
    }

    /** The engine's own provider if it has one, or else the one for this machine's cores. */
    static SearchProvider open(Dataset data, LongPredicate room) {
        if (data.isSparse()) {
            return new SparseSearch();
        }
        return data.runner() instanceof SearchDevice device
                ? device.open(data)
                : new SearchPlanner(
                        ProbeRows.of(data), data.rows(), data.store().residence() == Residence.MEMORY, room);
    }

    /** The sums of some rows by code, if they are of a kind that can follow the rows that change. */
    public synchronized Optional<RunningSums> sums(Dataset data) {
        return sums.computeIfAbsent(
                data.store().sample(), sample -> RunningSums.of(data, new Share().test(Integer.BYTES * data.rows())));
    }

    /** One owner's part of the budget. It grows to what is asked for, if that fits in the budget and in the heap as it is now. */
    private final class Share implements LongPredicate {
        private long own;

        @Override
        public synchronized boolean test(long bytes) {
            long more = bytes - own;
            if (more <= 0) {
                return true;
            }
            boolean fits = MemoryBudget.current().hasRoomFor(more)
                    && left.getAndUpdate(free -> free >= more ? free - more : free) >= more;
            own = fits ? bytes : own;
            return fits;
        }
    }

    @Override
    public synchronized void close() {
        providers.clear();
        sums.clear();
    }
}
