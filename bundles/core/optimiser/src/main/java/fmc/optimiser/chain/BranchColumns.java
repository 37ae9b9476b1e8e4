package fmc.optimiser.chain;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some columns of the rows. Blocks keep their copy of it, unless it is all of them. */
public record BranchColumns(List<Integer> columns, boolean whole) {
    static BranchColumns of(int[] columns, int width) {
        return new BranchColumns(
                Arrays.stream(columns).boxed().toList(),
                Arrays.equals(columns, IntStream.range(0, width).toArray()));
    }

    public Block of(Block block) {
        return whole
                ? block
                : block.cached(
                        this,
                        Block.class,
                        () -> block.select(
                                columns.stream().mapToInt(Integer::intValue).toArray()));
    }

    public Dataset of(Dataset data) {
        return whole
                ? data
                : data.fact(
                        this,
                        Dataset.class,
                        () -> data.view(
                                columns.stream().map(data.columns()::get).toList(), this::of));
    }
}
