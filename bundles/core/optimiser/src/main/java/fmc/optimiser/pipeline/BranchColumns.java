package fmc.optimiser.pipeline;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.api.data.Runner;
import fmc.compute.linalg.MatrixProducts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that one branch sees, by index. Each block remembers its copy of them, unless they are the whole row.
 *
 * @param rotated null unless they are columns of the rotated rows
 */
public record BranchColumns(
        List<Integer> indices, boolean whole, @Nullable RotatedColumns rotated) {
    public static BranchColumns of(int[] columns, int width) {
        return new BranchColumns(
                Arrays.stream(columns).boxed().toList(),
                Arrays.equals(columns, IntStream.range(0, width).toArray()),
                null);
    }

    private record BlockKey(List<Integer> indices) implements MemoKey<Block> {}

    private record ViewKey(List<Integer> indices) implements MemoKey<Dataset> {}

    public Block of(Block block) {
        if (rotated != null) {
            return rotated.of(block);
        }
        return whole ? block : block.memo(new BlockKey(indices), () -> copy(block));
    }

    /** A run of float32 columns, as a product quantiser's are, is copied whole. */
    private Block copy(Block block) {
        int[] columns = indices.stream().mapToInt(Integer::intValue).toArray();
        float[] floats = block.sparse() == null ? block.floats() : null;
        if (floats == null || IntStream.range(0, columns.length).anyMatch(c -> columns[c] != columns[0] + c)) {
            return block.select(columns);
        }
        float[] values = new float[block.rows() * columns.length];
        for (int r = 0; r < block.rows(); r++) {
            System.arraycopy(floats, r * block.width() + columns[0], values, r * columns.length, columns.length);
        }
        return Block.of(block.first(), block.rows(), columns.length, values)
                .withWeights(block.weights())
                .withTexts(block.texts());
    }

    public Dataset of(Dataset data) {
        if (whole) {
            return data;
        }
        List<String> names = indices.stream().map(data.columns()::get).toList();
        return rotated != null ? rotated.of(data, names) : data.view(new ViewKey(indices), names, this::of);
    }

    /** Vectors over these columns as whole rows, which are zero in every direction that the branch does not see. */
    public Matrix widened(Matrix vectors, int width, Runner runner) {
        if (rotated != null) {
            return MatrixProducts.of(vectors, rotated.axes(), runner);
        }
        Matrix wide = new Matrix(vectors.rows(), width);
        for (int c = 0; c < indices.size(); c++) {
            MatrixProducts.copyColumns(vectors, c, wide, indices.get(c), 1);
        }
        return wide;
    }
}
