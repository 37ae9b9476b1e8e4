package fmc.formats.sparse;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.SparseMatrix;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * A sparse matrix as SciPy keeps it, in three arrays. It has a line for each row (CSR) or for each column (CSC). The pointers say
 * where each line's entries start among the indices and the values, and an index is a place along its line.
 *
 * @param count the length of the indices, and of the values
 * @param float32 whether float32 holds the values
 */
public record CompressedMatrix(String place, long rows, int width, boolean byRow, long count, boolean float32) {
    /** The most entries that are read at a time. */
    private static final int STEP = 1 << 15;

    /** The three arrays, open at their starts. */
    public record Streams(NumberStream pointers, NumberStream indices, NumberStream values) {}

    /** Something that reads the arrays. */
    @FunctionalInterface
    public interface Reading {
        void from(Streams streams) throws IOException;
    }

    /** {@code opening} opens the arrays for a reading, and closes them after it. The runs know their first row. */
    public Feed feed(Consumer<Reading> opening) {
        if (byRow) {
            return (runner, runs) -> opening.accept(streams -> readRows(streams, runs));
        }
        return new ScatteredEntries(place, rows, width, count, float32)
                .feed(sink -> opening.accept(streams -> readColumns(streams, sink)));
    }

    private void readRows(Streams streams, Consumer<Block> runs) throws IOException {
        Lines lines = new Lines(streams);
        SparseMatrix.Builder block = new SparseMatrix.Builder(width);
        ScatteredEntries.Sink sink = (row, column, value) -> {
            if (column < 0 || column >= width) {
                throw ScatteredEntries.outside(place, rows, width);
            }
            block.add((int) column, value);
        };
        for (long first = 0; first < rows; first += Block.ROWS) {
            for (double end : streams.pointers.next((int) Math.min(Block.ROWS, rows - first))) {
                lines.next((long) end, sink);
                block.endRow();
            }
            runs.accept(Block.of(first, block.build(float32)));
        }
    }

    private void readColumns(Streams streams, ScatteredEntries.Sink sink) throws IOException {
        Lines lines = new Lines(streams);
        ScatteredEntries.Sink turned = (column, row, value) -> sink.add(row, column, value);
        for (double end : streams.pointers.next(width)) {
            lines.next((long) end, turned);
        }
    }

    /** Walks the entries, line after line. */
    private final class Lines {
        private final Streams streams;
        private double[] indices = {};
        private double[] values = {};
        private int at;
        private long passed;
        private long line;

        Lines(Streams streams) throws IOException {
            this.streams = streams;
            if (streams.pointers.next(1)[0] != 0) {
                throw damaged();
            }
        }

        private InputException damaged() {
            return new InputException(
                    place, "has an indptr that does not fit its " + count + " values; write it again");
        }

        /** Gives a sink the line, the index and the value of each entry up to a pointer. */
        void next(long end, ScatteredEntries.Sink sink) throws IOException {
            if (end < passed || end > count) {
                throw damaged();
            }
            for (; passed < end; passed++, at++) {
                if (at == values.length) {
                    int more = (int) Math.min(STEP, count - passed);
                    indices = streams.indices.next(more);
                    values = streams.values.next(more);
                    at = 0;
                }
                sink.add(line, (long) indices[at], values[at]);
            }
            line++;
        }
    }
}
