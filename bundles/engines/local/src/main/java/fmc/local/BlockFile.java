package fmc.local;

import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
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
    /** A block's shape has these flags in its lowest bits, then its rows, and in its upper half the number of its values. */
    private static final int WEIGHTED = 1;

    private static final int FLOAT32 = 2;
    private static final int SPARSE = 4;
    private static final int FLAG_BITS = 3;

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
        SparseMatrix sparse = block.sparse();
        double[] weights = block.weights();
        Object[] words = texts.stream()
                .map(name -> TextColumnCodec.pack(
                        Objects.requireNonNull(block.texts().get(name))))
                .toArray();
        float[] floats = sparse != null ? sparse.floats() : block.floats();
        double[] doubles = sparse != null ? sparse.doubles() : block.doubles();
        index[3 * count] = file.append(
                floats != null ? floats : Objects.requireNonNull(doubles),
                weights != null ? weights : new double[0],
                sparse != null ? sparse.starts() : new int[0],
                sparse != null ? sparse.columns() : new int[0]);
        long size = sparse != null ? sparse.size() : (long) block.rows() * width;
        index[3 * count + 1] = (size << Integer.SIZE)
                | ((long) block.rows() << FLAG_BITS)
                | (sparse != null ? SPARSE : 0)
                | (floats != null ? FLOAT32 : 0)
                | (weights != null ? WEIGHTED : 0);
        index[3 * count++ + 2] = ScratchFile.bytes(words);
        file.append(words);
    }

    @Override
    public Block get(int b) {
        long shape = index[3 * b + 1];
        int rows = (int) shape >> FLAG_BITS;
        int size = (int) (shape >> Integer.SIZE);
        long at = index[3 * b];
        long start = first + (long) b * Block.ROWS;
        float[] floats = (shape & FLOAT32) != 0 ? new float[size] : null;
        Object values = floats != null ? floats : new double[size];
        double[] weights = new double[(shape & WEIGHTED) != 0 ? rows : 0];
        int[] starts = new int[(shape & SPARSE) != 0 ? rows + 1 : 0];
        int[] columns = new int[(shape & SPARSE) != 0 ? size : 0];
        file.read(at, values, weights, starts, columns);
        at += ScratchFile.bytes(values, weights, starts, columns);
        Block bare;
        if (starts.length > 0) {
            bare = Block.of(
                    start,
                    floats != null
                            ? SparseMatrix.of(width, starts, columns, floats)
                            : SparseMatrix.of(width, starts, columns, (double[]) values));
        } else {
            bare = floats != null
                    ? Block.of(start, rows, width, floats)
                    : Block.of(start, rows, width, (double[]) values);
        }
        Block block = bare.withWeights(weights.length > 0 ? weights : null);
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
