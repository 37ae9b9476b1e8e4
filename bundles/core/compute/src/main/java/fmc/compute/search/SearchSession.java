package fmc.compute.search;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.compute.stats.RunningSums;
import fmc.contracts.memory.MemoryBudget;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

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

    private final transient Map<Rows, SearchPlanner> planners = new HashMap<>();
    private final transient Map<Block, Optional<RunningSums>> sums = new HashMap<>();
    private final transient Map<Object, Long> taken = new HashMap<>();
    private final transient long budget;

    public SearchSession() {
        this(MemoryBudget.current().searchBytes());
    }

    /** May keep so many bytes. */
    public SearchSession(long budget) {
        this.budget = budget;
    }

    synchronized SearchPlanner planner(Dataset data, boolean biased) {
        Block sample = data.store().sample();
        // A copy that has travelled to an executor lasts for one task, so the partition's own session stands in for it.
        if (planners == null) {
            return sample.memo(new OnExecutor(), SearchSession::new).planner(data, biased);
        }
        return planners.computeIfAbsent(
                new Rows(sample, biased),
                rows -> new SearchPlanner(ProbeRows.of(data), data.rows(), bytes -> take(rows, bytes)));
    }

    /** The sums of some rows by code, if they are of a kind that can follow the rows that change. */
    public synchronized Optional<RunningSums> sums(Dataset data) {
        return sums.computeIfAbsent(
                data.store().sample(), sample -> RunningSums.of(data, take(sample, Integer.BYTES * data.rows())));
    }

    /** Gives an owner so many bytes in place of what it had, if they fit beside the others' and in the heap as it is now. */
    private synchronized boolean take(Object owner, long bytes) {
        long own = taken.getOrDefault(owner, 0L);
        long all = taken.values().stream().mapToLong(Long::longValue).sum();
        boolean fits = bytes <= own
                || (all - own + bytes <= budget && MemoryBudget.current().hasRoomFor(bytes - own));
        if (fits) {
            taken.put(owner, Math.max(own, bytes));
        }
        return fits;
    }

    @Override
    public synchronized void close() {
        planners.clear();
        sums.clear();
        taken.clear();
    }
}
