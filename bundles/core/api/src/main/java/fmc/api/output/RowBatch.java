package fmc.api.output;

import fmc.api.Matrix;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Some consecutive rows of an {@link OutputTable}. Its arrays are shared, and nobody changes them.
 *
 * @param numbers a cell for each row and column: the integers and the reals, with NaN where one is missing
 * @param texts the cells of each column of text, by the column's index, with "" where one is missing
 */
public record RowBatch(Matrix numbers, Map<Integer, List<String>> texts) {
    /** Rows with no text. */
    public RowBatch(Matrix numbers) {
        this(numbers, Map.of());
    }

    public int rows() {
        return numbers.rows();
    }

    /** A cell of a column of integers or reals; NaN if it is missing. */
    public double number(int row, int column) {
        return numbers.get(row, column);
    }

    /** A cell of a column of integers; −1 if it is missing. */
    public long integer(int row, int column) {
        double value = numbers.get(row, column);
        return Double.isNaN(value) ? -1 : (long) value;
    }

    /** A cell of a column of text; empty if it is missing. */
    public String text(int row, int column) {
        return Objects.requireNonNull(texts.get(column), "not a column of text").get(row);
    }
}
