package fmc.local;

import fmc.api.data.Block;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Blocks in a scratch file. One thread appends them, and then any may read. */
final class BlockFile extends AbstractList<Block> {
    private final ScratchFile file;

    /** Where each block starts, and how: three numbers a block, so that a billion rows take 24 MB. */
    private long[] index = new long[3 * 64];

    private int count;
    private long first;
    private int width;
    private List<String> texts = List.of();

    BlockFile(ScratchFile file) {
        this.file = file;
    }

    void append(Block block) {
        if (count == 0) {
            first = block.first();
            width = block.width();
            texts = List.copyOf(block.texts().keySet());
        }
        if (3 * count == index.length) {
            index = Arrays.copyOf(index, 3 * (count + count / 2));
        }
        float[] floats = block.floats();
        double[] weights = block.weights();
        Object[] words = texts.stream()
                .map(name -> TextColumnCodec.pack(
                        Objects.requireNonNull(block.texts().get(name))))
                .toArray();
        index[3 * count] = file.append(
                floats != null ? floats : Objects.requireNonNull(block.doubles()),
                weights != null ? weights : new double[0]);
        index[3 * count + 1] = (long) block.rows() << 2 | (floats != null ? 2 : 0) | (weights != null ? 1 : 0);
        index[3 * count++ + 2] = ScratchFile.bytes(words);
        file.append(words);
    }

    @Override
    public Block get(int b) {
        long shape = index[3 * b + 1];
        int rows = (int) (shape >> 2);
        long at = index[3 * b];
        long start = first + (long) b * Block.ROWS;
        Object values = (shape & 2) != 0 ? new float[rows * width] : new double[rows * width];
        double[] weights = new double[(shape & 1) != 0 ? rows : 0];
        file.read(at, values, weights);
        at += ScratchFile.bytes(values, weights);
        Block block = (values instanceof float[] floats
                        ? Block.of(start, rows, width, floats)
                        : Block.of(start, rows, width, (double[]) values))
                .withWeights(weights.length > 0 ? weights : null);
        return texts.isEmpty() ? block : block.withTexts(new Texts(at, (int) index[3 * b + 2], rows));
    }

    @Override
    public int size() {
        return count;
    }

    /** A block's texts, read when they are first asked for: an epoch never asks. */
    private final class Texts extends AbstractMap<String, String[]> {
        private final long at;
        private final int bytes;
        private final int rows;
        private final Map<String, String[]> read = new LinkedHashMap<>();

        Texts(long at, int bytes, int rows) {
            this.at = at;
            this.bytes = bytes;
            this.rows = rows;
        }

        @Override
        public synchronized Set<Map.Entry<String, String[]>> entrySet() {
            if (read.isEmpty()) {
                ByteBuffer packed = ByteBuffer.allocate(bytes);
                file.read(at, packed.array());
                texts.forEach(name -> read.put(name, TextColumnCodec.unpack(packed, rows)));
            }
            return read.entrySet();
        }
    }
}
