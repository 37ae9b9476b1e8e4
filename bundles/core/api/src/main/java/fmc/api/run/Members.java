package fmc.api.run;

import java.util.List;

/**
 * Some of the rows that {@link Model#encode} gives one code.
 *
 * @param total how many it has in all
 * @param texts the names of the columns of text: the file, the id and the label, where there are such
 * @param columns the names of the columns of numbers
 * @param titles what people call those columns, such as a cytometer's markers
 * @param notes what their user should know
 */
public record Members(
        long total, List<String> texts, List<String> columns, List<Row> rows, List<String> titles, List<String> notes) {
    /** With no titles but the columns' names, and no notes. */
    public Members(long total, List<String> texts, List<String> columns, List<Row> rows) {
        this(total, texts, columns, rows, columns, List.of());
    }

    /**
     * One row, in the data's units.
     *
     * @param index its place in the data, from 0
     * @param indexInFile its place among the rows of its own file, from 0
     */
    public record Row(long index, List<String> texts, double[] values, long indexInFile) {
        /** A row of the only file. */
        public Row(long index, List<String> texts, double[] values) {
            this(index, texts, values, index);
        }
    }
}
