package fmc.ingest.transforms;

import fmc.api.data.Block;
import java.util.function.UnaryOperator;

/**
 * Changes a block of wide float32 rows a few rows at a time. What several transforms make on the way then stays in the
 * processor's cache, where whole blocks of it would each take fresh memory.
 */
final class RowSlices {
    /** A slice has about so many values, so blocks of up to 128 columns stay whole. */
    private static final int VALUES = 1 << 17;

    private RowSlices() {}

    /** The change must treat each row alone, and keep the rows' texts and weights. */
    static Block change(Block block, UnaryOperator<Block> change) {
        int length = Math.max(1, VALUES / Math.max(1, block.width()));
        if (block.sparse() != null || block.floats() == null || block.rows() <= length) {
            return change.apply(block);
        }
        float[] all = new float[0];
        int width = 0;
        for (int from = 0; from < block.rows(); from += length) {
            Block changed = change.apply(block.slice(from, Math.min(from + length, block.rows())));
            float[] values = changed.floats();
            if (values == null) {
                // A value that overflows float32 widens its whole block.
                return change.apply(block);
            } else if (from == 0) {
                width = changed.width();
                all = new float[block.rows() * width];
            }
            System.arraycopy(values, 0, all, from * width, values.length);
        }
        return Block.of(block.first(), block.rows(), width, all)
                .withTexts(block.texts())
                .withWeights(block.weights());
    }
}
