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
final class ListStore implements Store {
    /** Enough groups of blocks to keep a large machine busy. */
    private static final int MOST_GROUPS = 256;

    /** A pass's grain may not leave fewer groups than this. */
    private static final int FEWEST_GROUPS = 8;

    private final List<Block> blocks;
    private final Residence residence;
    private final Runner runner;
    private final long rows;
    private @Nullable Block sample;

    ListStore(List<Block> blocks, Residence residence, Runner runner) {
        this(blocks, residence, runner, count(blocks));
    }

    private static long count(List<Block> blocks) {
        return blocks.isEmpty()
                ? 0
                : (blocks.size() - 1L) * Block.ROWS
                        + blocks.get(blocks.size() - 1).rows();
    }

    private ListStore(List<Block> blocks, Residence residence, Runner runner, long rows) {
        this.blocks = blocks;
        this.residence = residence;
        this.runner = runner;
        this.rows = rows;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public Residence residence() {
        return residence;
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
                        pass.add(statistics, get(b));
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
        runner.inOrder(indices.length, i -> function.apply(get(indices[i])), results);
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

    /**
     * A block from a disk reads its texts late. One that is kept anew must have them, so that their room is counted.
     */
    private Block detached(Block block) {
        return residence == Residence.MEMORY ? block : block.withTexts(new LinkedHashMap<>(block.texts()));
    }

    @Override
    public Store view(BlockFunction<Block> change) {
        List<Block> changed = residence == Residence.MEMORY
                ? runner.map(blocks.size(), b -> change.apply(get(b)))
                : new AbstractList<>() {
                    @Override
                    public Block get(int index) {
                        return change.apply(ListStore.this.get(index));
                    }

                    @Override
                    public int size() {
                        return blocks.size();
                    }
                };
        return new ListStore(changed, residence, runner, rows);
    }
}
