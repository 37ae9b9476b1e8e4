package fmc.api.data;

import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.osgi.annotation.versioning.ConsumerType;

/** The blocks of a {@link Dataset}, as an engine keeps them. Block i starts at row i × {@link Block#ROWS}. */
@ConsumerType
public interface Store {
    /** Blocks that are in this process's memory. */
    static Store inMemory(List<Block> blocks, Runner runner) {
        return new ListStore(blocks, Residence.MEMORY, runner);
    }

    /** Blocks in a list that reads each one anew whenever it is asked for. */
    static Store onDisk(List<Block> blocks, Runner runner) {
        return new ListStore(blocks, Residence.DISK, runner);
    }

    long rows();

    Residence residence();

    /** The threads of the process that calls. */
    Runner runner();

    /** One block, however far away it is. */
    Block get(int index);

    /** Any one block that this process holds, the same object each time. */
    Block sample();

    /** Adds every block. How blocks are grouped and added never depends on the number of threads. */
    <S> S reduce(Recipe<? extends Pass<S>> pass);

    /** Applies a function to some blocks side by side, and hands over the results in order, one at a time. */
    <T> void inOrder(BitSet blocks, BlockFunction<T> function, Consumer<T> results);

    /**
     * Applies a function to each stretch of consecutive blocks, in the process that holds it, and gives the results in
     * order. After a loss it may be applied to a stretch again.
     */
    <T> List<T> parts(Recipe<Function<List<Block>, T>> function);

    /** Changes each block now, once, and keeps the result. A change may leave rows out; the rest close up. */
    Store derived(BlockFunction<Block> change);

    /** The same rows under a change that is cheap, cannot fail, and may be made again whenever a block is read. */
    Store view(BlockFunction<Block> change);
}
