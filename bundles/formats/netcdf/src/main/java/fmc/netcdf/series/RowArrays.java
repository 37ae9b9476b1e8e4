package fmc.netcdf.series;

import fmc.api.data.Block;
import fmc.api.data.Runner;
import java.util.List;
import java.util.Objects;

/** Consecutive rows while they are being filled, in the arrays that their blocks will have. Threads may fill different cells at once. */
final class RowArrays {
    private final int first;
    private final int rows;
    private final int width;
    private final List<Block> blocks;

    RowArrays(int first, int rows, int width, boolean narrow, Runner runner) {
        this.first = first;
        this.rows = rows;
        this.width = width;
        blocks = runner.map(Block.count(rows), b -> {
            int count = Math.min(Block.ROWS, rows - b * Block.ROWS);
            long start = first + (long) b * Block.ROWS;
            return narrow
                    ? Block.of(start, count, width, new float[count * width])
                    : Block.of(start, count, width, new double[count * width]);
        });
    }

    int first() {
        return first;
    }

    int end() {
        return first + rows;
    }

    List<Block> blocks() {
        return blocks;
    }

    /** The block that has a row. */
    Block blockOf(int row) {
        return blocks.get((row - first) / Block.ROWS);
    }

    /** Where a row starts in its block's array. */
    int startOf(int row) {
        return (row - first) % Block.ROWS * width;
    }

    /** Sets some consecutive columns of a row; with {@code gapsOnly}, only those that are missing. */
    void set(int row, int column, double[] values, int count, boolean gapsOnly) {
        Block block = blockOf(row);
        int at = startOf(row) + column;
        for (int i = 0; gapsOnly && i < count; i++) {
            double present = block.get(0, at + i);
            values[i] = Double.isNaN(present) ? values[i] : present;
        }
        float[] floats = block.floats();
        if (floats == null) {
            System.arraycopy(values, 0, Objects.requireNonNull(block.doubles()), at, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            floats[at + i] = (float) values[i];
        }
    }

    void blankColumn(int column) {
        double[] gap = {Double.NaN};
        for (int row = first; row < end(); row++) {
            set(row, column, gap, 1, false);
        }
    }
}
