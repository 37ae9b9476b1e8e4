package fmc.api;

import java.util.List;

/**
 * A parameter that an experiment gives as the path of a file of numbers, in any format that a source reads. A model
 * keeps the numbers, so it does not need the file.
 *
 * @param columns the file's column names; empty if it has none
 * @param rows the text beside each row, in a file with one column of numbers or several rows under a header;
 *     otherwise empty
 */
public record MatrixFile(List<String> columns, Matrix values, List<String> rows) {
    public MatrixFile(List<String> columns, Matrix values) {
        this(columns, values, List.of());
    }
}
