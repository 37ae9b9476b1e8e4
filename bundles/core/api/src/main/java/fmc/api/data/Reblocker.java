package fmc.api.data;

import fmc.api.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes runs of rows of any length, in order, and cuts them into the fixed blocks of a data set. */
final class Reblocker {
    private final Consumer<Block> blocks;
    private final List<Slice> pending = new ArrayList<>();
    private int waiting;
    private long first;

    Reblocker(long first, Consumer<Block> blocks) {
        this.first = first;
        this.blocks = blocks;
    }

    private record Slice(Block run, int from, int rows) {
        SparseMatrix sparse() {
            return Objects.requireNonNull(run.sparse())
                    .pick(IntStream.range(from, from + rows).toArray());
        }
    }

    /** Adds rows; their own {@link Block#first()} does not matter. */
    void add(Block run) {
        Cancellation.check();
        if (waiting == 0 && run.rows() == Block.ROWS && run.first() == first) {
            blocks.accept(run);
            first += Block.ROWS;
            return;
        }
        for (int from = 0; from < run.rows(); ) {
            int rows = Math.min(run.rows() - from, Block.ROWS - waiting);
            pending.add(new Slice(run, from, rows));
            from += rows;
            waiting += rows;
            if (waiting == Block.ROWS) {
                flush();
            }
        }
    }

    void finish() {
        if (waiting > 0) {
            flush();
        }
    }

    private void flush() {
        blocks.accept(numbers().withWeights(weights()).withTexts(texts()));
        first += waiting;
        pending.clear();
        waiting = 0;
    }

    private Block numbers() {

        Block whole = pending.get(0).run;
        int width = whole.width();
        if (pending.stream().allMatch(slice -> slice.run.sparse() != null)) {
            return Block.of(
                    first,
                    pending.size() == 1 && whole.rows() == waiting
                            ? Objects.requireNonNull(whole.sparse())
                            : SparseMatrix.stacked(
                                    pending.stream().map(Slice::sparse).toList()));
        }
        if (pending.size() == 1 && whole.rows() == waiting) {
            // A run that is a block already needs no copy.
            float[] values = whole.floats();
            return values == null
                    ? Block.of(first, waiting, width, Objects.requireNonNull(whole.doubles()))
                    : Block.of(first, waiting, width, values);
        }
        boolean narrow = true;
        for (Slice slice : pending) {
            narrow &= slice.run.floats() != null;
        }
        float[] floats = new float[narrow ? waiting * width : 0];
        double[] doubles = new double[narrow ? 0 : waiting * width];
        int at = 0;
        for (Slice slice : pending) {
            int from = slice.from * width;
            int length = slice.rows * width;
            float[] source = slice.run.floats();
            if (source == null) {
                System.arraycopy(Objects.requireNonNull(slice.run.doubles()), from, doubles, at, length);
            } else if (narrow) {
                System.arraycopy(source, from, floats, at, length);
            } else {
                for (int i = 0; i < length; i++) {
                    doubles[at + i] = source[from + i];
                }
            }
            at += length;
        }
        return narrow ? Block.of(first, waiting, width, floats) : Block.of(first, waiting, width, doubles);
    }

    private double @Nullable [] weights() {
        double[] weights = null;
        int at = 0;
        for (Slice slice : pending) {
            double[] source = slice.run.weights();
            if (source != null) {
                if (weights == null) {
                    weights = new double[waiting];
                    Arrays.fill(weights, 1);
                }
                System.arraycopy(source, slice.from, weights, at, slice.rows);
            }
            at += slice.rows;
        }
        return weights;
    }

    private Map<String, String[]> texts() {
        Map<String, String[]> texts = new LinkedHashMap<>();
        int at = 0;
        for (Slice slice : pending) {
            for (Map.Entry<String, String[]> column : slice.run.texts().entrySet()) {
                String[] into = texts.computeIfAbsent(column.getKey(), name -> new String[waiting]);
                System.arraycopy(column.getValue(), slice.from, into, at, slice.rows);
            }
            at += slice.rows;
        }
        return texts;
    }
}
