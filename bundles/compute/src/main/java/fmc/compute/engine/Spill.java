package fmc.compute.engine;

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
final class Spill extends AbstractList<Block> implements AutoCloseable {
    private final ScratchFile file = new ScratchFile();

    /** Where each block starts, and how: three numbers a block, so that a billion rows take 24 MB. */
    private long[] index = new long[3 * 64];

    private int count;
    private long first;
    private int width;
    private List<String> texts = List.of();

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
        index[3 * count] = file.size();
        index[3 * count + 1] = (long) block.rows() << 2 | (floats != null ? 2 : 0) | (weights != null ? 1 : 0);
        if (floats != null) {
            file.append(floats);
        } else {
            file.append(Objects.requireNonNull(block.doubles()));
        }
        if (weights != null) {
            file.append(weights);
        }
        long before = file.size();
        texts.forEach(name ->
                file.append(Words.pack(Objects.requireNonNull(block.texts().get(name)))));
        index[3 * count++ + 2] = file.size() - before;
    }

    @Override
    public Block get(int b) {
        long shape = index[3 * b + 1];
        int rows = (int) (shape >> 2);
        long at = index[3 * b];
        long start = first + (long) b * Block.ROWS;
        boolean narrow = (shape & 2) != 0;
        Block block = narrow
                ? Block.of(start, rows, width, file.floats(at, rows * width))
                : Block.of(start, rows, width, file.doubles(at, rows * width));
        at += (long) rows * width * (narrow ? Float.BYTES : Double.BYTES);
        if ((shape & 1) != 0) {
            block = block.withWeights(file.doubles(at, rows));
            at += (long) rows * Double.BYTES;
        }
        return texts.isEmpty() ? block : block.withTexts(new Texts(at, (int) index[3 * b + 2], rows));
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public void close() {
        file.close();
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
                ByteBuffer packed = ByteBuffer.wrap(file.bytes(at, bytes));
                texts.forEach(name -> read.put(name, Words.unpack(packed, rows)));
            }
            return read.entrySet();
        }
    }
}
