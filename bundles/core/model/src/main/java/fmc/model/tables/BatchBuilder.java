package fmc.model.tables;

import fmc.api.Matrix;
import fmc.api.output.RowBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills a batch cell by cell, a row after another. */
public final class BatchBuilder {
    private final Matrix numbers;
    private final Map<Integer, List<String>> texts = new HashMap<>();
    private int cell;

    public BatchBuilder(int rows, int columns) {
        numbers = new Matrix(rows, columns);
    }

    /** A negative one is missing. */
    public BatchBuilder integer(long value) {
        return number(value < 0 ? Double.NaN : (double) value);
    }

    /** NaN is missing. */
    public BatchBuilder number(double value) {
        numbers.values()[cell++] = value;
        return this;
    }

    public BatchBuilder numbers(double[] values) {
        System.arraycopy(values, 0, numbers.values(), cell, values.length);
        cell += values.length;
        return this;
    }

    /** An empty one is missing. */
    public BatchBuilder text(String text) {
        texts.computeIfAbsent(cell % numbers.columns(), column -> new ArrayList<>(numbers.rows()))
                .add(text);
        return number(Double.NaN);
    }

    public RowBatch build() {
        if (cell != numbers.values().length) {
            throw new IllegalStateException(cell + " cells do not fill a " + numbers);
        }
        return new RowBatch(numbers, texts);
    }
}
