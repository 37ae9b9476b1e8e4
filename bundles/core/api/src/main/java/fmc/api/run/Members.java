package fmc.api.run;

import java.util.List;

/**
 * Some of the rows that belong to one reference vector.
 *
 * @param total how many it has in all
 * @param texts the names of the columns of text: the file, the id and the label, where there are such
 * @param columns the names of the columns of numbers
 */
public record Members(long total, List<String> texts, List<String> columns, List<Row> rows) {
    /**
     * One row, in the data's units.
     *
     * @param index its place in the data, from 0
     */
    public record Row(long index, List<String> texts, double[] values) {}
}
