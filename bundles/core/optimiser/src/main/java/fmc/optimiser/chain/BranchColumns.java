package fmc.optimiser.chain;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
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

    private record BlockKey(List<Integer> columns) implements MemoKey<Block> {}

    private record ViewKey(List<Integer> columns) implements MemoKey<Dataset> {}

    public Block of(Block block) {
        return whole
                ? block
                : block.memo(
                        new BlockKey(columns),
                        () -> block.select(
                                columns.stream().mapToInt(Integer::intValue).toArray()));
    }

    public Dataset of(Dataset data) {
        return whole
                ? data
                : data.view(
                        new ViewKey(columns),
                        columns.stream().map(data.columns()::get).toList(),
                        this::of);
    }
}
