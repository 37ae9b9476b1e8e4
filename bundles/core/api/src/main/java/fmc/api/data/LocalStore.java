package fmc.api.data;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Blocks that this process can reach, in a list that may make each one as it is asked for. */
public final class LocalStore implements Store {
    /** Enough groups of blocks to keep a large machine busy. */
    private static final int MOST_GROUPS = 256;

    /** A pass's grain may not leave fewer groups than this. */
    private static final int FEWEST_GROUPS = 8;

    private final List<Block> blocks;
    private final @Nullable Locker locker;
    private final Runner runner;
    private final long rows;
    private @Nullable Block sample;

    /** Rows in memory. */
    public LocalStore(List<Block> blocks, Runner runner) {
        this(blocks, null, runner, count(blocks));
    }

    /** Rows on disk: the list gives a new block each time. */
    public LocalStore(List<Block> blocks, Locker locker, Runner runner) {
        this(blocks, locker, runner, count(blocks));
    }

    private static long count(List<Block> blocks) {
        return blocks.isEmpty()
                ? 0
                : (blocks.size() - 1L) * Block.ROWS
                        + blocks.get(blocks.size() - 1).rows();
    }

    private LocalStore(List<Block> blocks, @Nullable Locker locker, Runner runner, long rows) {
        this.blocks = blocks;
        this.locker = locker;
        this.runner = runner;
        this.rows = rows;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public Residence residence() {
        return locker == null ? Residence.MEMORY : Residence.DISK;
    }

    @Override
    public Runner runner() {
        return runner;
    }

    @Override
    public Block get(int index) {
        return index == 0 ? sample() : blocks.get(index);
    }

    @Override
    public synchronized Block sample() {
        if (sample == null) {
            sample = blocks.get(0);
        }
        return sample;
    }

    private <T> T visit(int index, Function<Block, T> function) {
        return locker == null || index == 0
                ? function.apply(get(index))
                : blocks.get(index).using(locker, function);
    }

    @Override
    public <S> S reduce(Recipe<? extends Pass<S>> recipe) {
        Pass<S> pass = recipe.make();
        int count = blocks.size();
        int grain = (int) Math.min(pass.grain() / Block.ROWS, count / FEWEST_GROUPS);
        int size = Math.max(Math.max(1, grain), (count + MOST_GROUPS - 1) / MOST_GROUPS);
        List<S> total = new ArrayList<>(1);
        runner.inOrder(
                (count + size - 1) / size,
                group -> {
                    S statistics = pass.empty();
                    for (int b = group * size; b < Math.min(count, (group + 1) * size); b++) {
                        visit(b, block -> {
                            pass.add(statistics, block);
                            return true;
                        });
                    }
                    return statistics;
                },
                statistics -> {
                    if (total.isEmpty()) {
                        total.add(statistics);
                    } else {
                        pass.merge(total.get(0), statistics);
                    }
                });
        return total.isEmpty() ? pass.empty() : total.get(0);
    }

    @Override
    public <T> void inOrder(BitSet chosen, BlockFunction<T> function, Consumer<T> results) {
        int[] indices = chosen.stream().toArray();
        runner.inOrder(indices.length, i -> visit(indices[i], function::apply), results);
    }

    @Override
    public <T> List<T> parts(Recipe<Function<List<Block>, T>> function) {
        return List.of(function.make().apply(blocks));
    }

    @Override
    public Store derived(BlockFunction<Block> change) {
        Feed changed = (threads, runs) -> threads.inOrder(blocks.size(), b -> detached(change.apply(get(b))), runs);
        return runner.keep(changed);
    }

    /** A block from a disk reads its texts late. One that is kept anew must have them, so that their room is counted. */
    private Block detached(Block block) {
        return locker == null ? block : block.withTexts(new LinkedHashMap<>(block.texts()));
    }

    @Override
    public Store view(BlockFunction<Block> change) {
        List<Block> changed = locker == null
                ? runner.map(blocks.size(), b -> change.apply(get(b)))
                : new AbstractList<>() {
                    @Override
                    public Block get(int index) {
                        return change.apply(LocalStore.this.get(index));
                    }

                    @Override
                    public int size() {
                        return blocks.size();
                    }
                };
        return new LocalStore(changed, locker == null ? null : new Compartment(locker), runner, rows);
    }

    /** A view's own part of a locker. */
    private static final class Compartment implements Locker {
        private final Locker whole;

        Compartment(Locker whole) {
            this.whole = whole;
        }

        @Override
        public @Nullable Durable take(int block, Object key) {
            return whole.take(block, List.of(this, key));
        }

        @Override
        public void put(int block, Object key, Durable value) {
            whole.put(block, List.of(this, key), value);
        }
    }
}
