package fmc.gpu;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.compute.search.Float32Search;
import fmc.gpu.opencl.Device;
import java.util.List;
import java.util.function.Consumer;

/** One data set's rows, as the segments in which they go to the device. */
final class DeviceRows {
    /** A row's squared length, its two best codes, and its place and limit among the doubts. */
    private static final int WORDS_BESIDE = 5;

    private static final int MOST_BLOCKS = 1024;

    final Dataset data;
    final Float32Search float32;
    final int blocksInSegment;

    private final SharedDevice shared;

    /**
     * Some rows on the device. The buffer holds their values, row by row, and then their squared lengths.
     *
     * @param blocks all but the last are full
     */
    record Segment(List<Block> blocks, int rows, int width, Device.Buffer buffer) {}

    DeviceRows(SharedDevice shared, Dataset data) {
        this.shared = shared;
        this.data = data;
        float32 = new Float32Search(data);
        long fit = shared.segmentWords / Block.ROWS / (data.width() + WORDS_BESIDE);
        blocksInSegment = (int) Math.max(1, Math.min(MOST_BLOCKS, fit));
    }

    int segments() {
        return (data.blocks().size() + blocksInSegment - 1) / blocksInSegment;
    }

    private List<Block> blocks(int segment) {
        int from = segment * blocksInSegment;
        return data.blocks().subList(from, Math.min(data.blocks().size(), from + blocksInSegment));
    }

    /** Works on one of the data's segments, which stays on the device if there is room. */
    void use(int segment, Consumer<Segment> work) {
        long first = (long) segment * blocksInSegment * Block.ROWS;
        int rows = (int) Math.min(data.rows() - first, (long) blocksInSegment * Block.ROWS);
        shared.withRoom(() -> {
            List<Block> blocks = blocks(segment);
            try (BufferCache.Entry entry = shared.rows.take(data.store(), segment, words(rows))) {
                work.accept(
                        new Segment(blocks, rows, data.width(), entry.filled(buffer -> upload(blocks, rows, buffer))));
            }
        });
    }

    /** Works on one block of any rows, or on the blocks of one of the data's segments. */
    void use(List<Block> blocks, Consumer<Segment> work) {
        int segment = blocks.get(0).index() / blocksInSegment;
        if (data.store().residence() == Residence.MEMORY && segment < segments() && blocks.equals(blocks(segment))) {
            use(segment, work);
            return;
        }
        int rows = blocks.stream().mapToInt(Block::rows).sum();
        shared.withRoom(() -> {
            try (Device.Buffer buffer = shared.device.allocate(words(rows))) {
                upload(blocks, rows, buffer);
                work.accept(new Segment(blocks, rows, data.width(), buffer));
            }
        });
    }

    private long words(int rows) {
        return rows * (data.width() + 1L);
    }

    private void upload(List<Block> blocks, int rows, Device.Buffer buffer) {
        float[] squares = new float[rows];
        int at = 0;
        for (Block block : blocks) {
            buffer.write((long) at * data.width(), float32.values(block));
            System.arraycopy(float32.squares(block), 0, squares, at, block.rows());
            at += block.rows();
        }
        buffer.write((long) rows * data.width(), squares);
    }
}
