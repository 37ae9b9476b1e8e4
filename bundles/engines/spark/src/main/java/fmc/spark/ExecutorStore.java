package fmc.spark;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Pass;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A data set as a task sees it: the blocks of its own partition. */
final class ExecutorStore extends ClusterStore {
    private final HeldPartitions held;

    /** The views that this executor has laid over the lineage for one pass, which are made as blocks are read. */
    private final UnaryOperator<Block> change;

    private @Nullable Block sample;

    ExecutorStore(Lineage lineage, HeldPartitions held) {
        this(lineage, held, block -> block);
    }

    private ExecutorStore(Lineage lineage, HeldPartitions held, UnaryOperator<Block> change) {
        super(lineage);
        this.change = change;
        this.held = held;
    }

    @Override
    public Runner runner() {
        return held.runner();
    }

    @Override
    public Block get(int index) {
        PartitionLayout layout = lineage.stored().layout();
        int partition = layout.holder(index);
        return change.apply(held.store(lineage, partition).get(index - layout.firstBlock(partition)));
    }

    @Override
    public synchronized Block sample() {
        if (sample == null) {
            sample = change.apply(held.sample(lineage));
        }
        return sample;
    }

    @Override
    public Store view(BlockFunction<Block> further) {
        return new ExecutorStore(lineage, held, block -> further.apply(change.apply(block)));
    }

    @Override
    public <S> S reduce(Recipe<? extends Pass<S>> pass) {
        throw nested();
    }

    @Override
    public <T> void inOrder(BitSet blocks, BlockFunction<T> function, Consumer<T> results) {
        throw nested();
    }

    @Override
    public <T> List<T> parts(Recipe<Function<List<Block>, T>> function) {
        throw nested();
    }

    @Override
    public Store derived(BlockFunction<Block> change) {
        throw nested();
    }

    private static IllegalStateException nested() {
        return new IllegalStateException(
                "a pass on a cluster cannot start another; work that out first, or keep it as a Dataset.memo");
    }
}
