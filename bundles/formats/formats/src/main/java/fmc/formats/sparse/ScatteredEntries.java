package fmc.formats.sparse;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.SparseMatrix;
import fmc.contracts.memory.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A sparse matrix whose entries come in any order, as by columns. They are sorted into blocks of rows in memory. If they do not
 * all fit, the file is read several times, each time for another stretch of rows. Entries in one place are added up.
 *
 * @param count about how many entries there are
 * @param float32 whether float32 holds the values
 */
public record ScatteredEntries(String place, long rows, int width, long count, boolean float32) {
    /** An entry's row, column and value, in lists that have room to grow. */
    private static final int ENTRY_BYTES = 24;

    /** Takes entries. Rows and columns count from 0. */
    @FunctionalInterface
    public interface Sink {
        void add(long row, long column, double value);
    }

    /** {@code scan} gives every entry to a sink. */
    public Feed feed(Consumer<Sink> scan) {
        return feed(scan, MemoryBudget.current());
    }

    Feed feed(Consumer<Sink> scan, MemoryBudget memory) {
        int blocks = Block.count(rows);
        double passes = Math.max(1, Math.ceil((double) count * ENTRY_BYTES / (double) memory.readerPagesBytes()));
        int step = (int) Math.ceil(blocks / passes);
        return (runner, runs) -> {
            for (int from = 0; from < blocks; from += step) {
                int first = from;
                List<Bucket> buckets = gather(scan, first, Math.min(step, blocks - first));
                runner.inOrder(buckets.size(), b -> buckets.get(b).take((long) (first + b) * Block.ROWS), runs);
            }
        };
    }

    private List<Bucket> gather(Consumer<Sink> scan, int firstBlock, int blocks) {
        List<Bucket> buckets = Stream.generate(Bucket::new).limit(blocks).toList();
        scan.accept((row, column, value) -> {
            if (row < 0 || row >= rows || column < 0 || column >= width) {
                throw outside(place, rows, width);
            }
            long bucket = row / Block.ROWS - firstBlock;
            if (bucket >= 0 && bucket < blocks && value != 0) {
                buckets.get((int) bucket).add((int) (row % Block.ROWS), (int) column, value);
            }
        });
        return buckets;
    }

    static InputException outside(String place, long rows, long width) {
        return new InputException(
                place, "has an entry outside its " + rows + " rows and " + width + " columns; write it again");
    }

    /** One block's entries, as they came. */
    private final class Bucket {
        private short[] ownRows = {};
        private int[] columns = {};
        private double[] values = {};
        private int size;

        void add(int row, int column, double value) {
            if (size == values.length) {
                resize(size + size / 2 + 16);
            }
            ownRows[size] = (short) row;
            columns[size] = column;
            values[size++] = value;
        }

        private void resize(int length) {
            ownRows = Arrays.copyOf(ownRows, length);
            columns = Arrays.copyOf(columns, length);
            values = Arrays.copyOf(values, length);
        }

        /** Sorts the entries by row, with a counting sort, and lets go of them. */
        Block take(long first) {
            int[] ends = new int[(int) Math.min(Block.ROWS, rows - first) + 1];
            for (int i = 0; i < size; i++) {
                ends[ownRows[i] + 1]++;
            }
            for (int r = 1; r < ends.length; r++) {
                ends[r] += ends[r - 1];
            }
            int[] order = new int[size];
            for (int i = 0; i < size; i++) {
                order[ends[ownRows[i]]++] = i;
            }
            SparseMatrix.Builder sorted = new SparseMatrix.Builder(width);
            for (int r = 0, i = 0; r < ends.length - 1; r++) {
                for (; i < ends[r]; i++) {
                    sorted.add(columns[order[i]], values[order[i]]);
                }
                sorted.endRow();
            }
            resize(0);
            return Block.of(first, sorted.build(float32));
        }
    }
}
