package fmc.optimiser.online;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An epoch's order of the rows that have any weight, a window at a time. Small data is one window. Larger data is cut
 * into slices, each every so many rows of a block; the slices are shuffled into windows, and then each window's rows.
 * The order is the same wherever the rows are kept.
 */
public final class ShuffledWindows {
    /** About the most values in a window. */
    public static final int VALUES = 1 << 22;

    /** A window draws on at least this many slices, so that sorted data is still well mixed. */
    private static final int FEWEST_SLICES = 64;

    private final Dataset data;
    private final @Nullable RandomGenerator random;
    private final int stride;
    private final int perWindow;
    private final int[] slices;
    private int slicesDone;

    /** With no source of chance, the rows keep their order. */
    public ShuffledWindows(Dataset data, int values, @Nullable RandomGenerator random) {
        this.data = data;
        this.random = random;
        int blocks = data.blocks().size();
        int rows = Math.max(FEWEST_SLICES, values / data.width());
        boolean whole = data.rows() <= rows;
        stride = whole || random == null ? 1 : (FEWEST_SLICES * Block.ROWS + rows - 1) / rows;
        perWindow = whole ? blocks : Math.max(1, rows * stride / Block.ROWS);
        slices = new int[Math.multiplyExact(blocks, stride)];
        Arrays.setAll(slices, i -> i);
        if (!whole) {
            shuffle(slices);
        }
    }

    /** Some rows in the order of their presentation: each is a place in a list of blocks. */
    public record Window(List<Block> blocks, int[] order) {
        /** Shuffled rows are far apart in memory. Both ends of each are read first, so that the waits overlap. */
        public double[][] rows(int from, int to, int width) {
            double[][] rows = new double[to - from][];
            for (int i = 0; i < rows.length; i++) {
                rows[i] = new double[width];
            }
            for (int i = from; i < to; i++) {
                Block block = blocks.get(order[i] / Block.ROWS);
                rows[i - from][0] = block.get(order[i] % Block.ROWS, 0);
                rows[i - from][width - 1] = block.get(order[i] % Block.ROWS, width - 1);
            }
            for (int i = from; i < to; i++) {
                blocks.get(order[i] / Block.ROWS).row(order[i] % Block.ROWS, rows[i - from]);
            }
            return rows;
        }

        double weight(int i) {
            return blocks.get(order[i] / Block.ROWS).weight(order[i] % Block.ROWS);
        }
    }

    public boolean hasNext() {
        return slicesDone < slices.length;
    }

    public Window next() {
        int first = slicesDone;
        slicesDone = Math.min(slices.length, slicesDone + perWindow);
        // Blocks from elsewhere are cut down to their slices, so that the window stays small.
        boolean cuts = stride > 1 && data.store().residence() != Residence.MEMORY;
        List<Block> blocks = data.runner().map(slicesDone - first, i -> {
            Block block = data.blocks().get(slices[first + i] / stride);
            return cuts ? slice(block, slices[first + i] % stride) : block;
        });
        int[] order = new int[blocks.size() * ((Block.ROWS + stride - 1) / stride)];
        int count = 0;
        for (int b = 0; b < blocks.size(); b++) {
            Block block = blocks.get(b);
            for (int r = cuts ? 0 : slices[first + b] % stride; r < block.rows(); r += cuts ? 1 : stride) {
                if (block.weight(r) > 0) {
                    order[count++] = b * Block.ROWS + r;
                }
            }
        }
        return new Window(blocks, shuffle(Arrays.copyOf(order, count)));
    }

    private Block slice(Block block, int start) {
        return block.withTexts(Map.of())
                .pick(IntStream.iterate(start, r -> r < block.rows(), r -> r + stride)
                        .toArray());
    }

    private int[] shuffle(int[] order) {
        for (int i = order.length - 1; random != null && i > 0; i--) {
            int other = random.nextInt(i + 1);
            int held = order[i];
            order[i] = order[other];
            order[other] = held;
        }
        return order;
    }
}
