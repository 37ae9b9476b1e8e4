package fmc.optimiser.pipeline;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The columns that one branch sees, by index. Each block remembers its copy of them, unless they are the whole row. */
public record BranchColumns(List<Integer> indices, boolean whole) {
    public static BranchColumns of(int[] columns, int width) {
        return new BranchColumns(
                Arrays.stream(columns).boxed().toList(),
                Arrays.equals(columns, IntStream.range(0, width).toArray()));
    }

    private record BlockKey(List<Integer> indices) implements MemoKey<Block> {}

    private record ViewKey(List<Integer> indices) implements MemoKey<Dataset> {}

    public Block of(Block block) {
        return whole
                ? block
                : block.memo(
                        new BlockKey(indices),
                        () -> block.select(
                                indices.stream().mapToInt(Integer::intValue).toArray()));
    }

    public Dataset of(Dataset data) {
        return whole
                ? data
                : data.view(
                        new ViewKey(indices),
                        indices.stream().map(data.columns()::get).toList(),
                        this::of);
    }
}
