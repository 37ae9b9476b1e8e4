package fmc.parquet.pages;

import fmc.api.data.Block;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.RequestedColumns;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Some rows, column by column, with an array for each of the sheet's columns that is wanted. One that no field fills is missing. */
public final class ColumnBatch {
    public final double[] @Nullable [] numbers;
    public final String[] @Nullable [] texts;
    private final RequestedColumns selection;

    public ColumnBatch(RequestedColumns selection, int rows) {
        this.selection = selection;
        numbers = new double[selection.width()][];
        texts = new String[selection.width()][];
        for (int c = 0; c < numbers.length; c++) {
            if (selection.wantsNumber(c)) {
                numbers[c] = new double[rows];
                Arrays.fill(numbers[c], Double.NaN);
            }
            if (selection.wantsText(c)) {
                texts[c] = new String[rows];
                Arrays.fill(texts[c], "");
            }
        }
    }

    public void set(int row, int column, double value) {
        double[] into = numbers[column];
        if (into != null) {
            into[row] = value;
        }
        String[] spelled = texts[column];
        if (spelled != null) {
            spelled[row] = Cells.of(value);
        }
    }

    /** Takes a row's values for some columns, and puts them in the columns that are wanted. */
    public ObjIntConsumer<double[]> setter(int[] columns) {
        if (Arrays.stream(columns).anyMatch(c -> numbers[c] == null || texts[c] != null)) {
            return (values, row) -> {
                for (int i = 0; i < columns.length; i++) {
                    set(row, columns[i], values[i]);
                }
            };
        }
        double[][] into = Arrays.stream(columns)
                .mapToObj(c -> Objects.requireNonNull(numbers[c]))
                .toArray(double[][]::new);
        return (values, row) -> {
            for (int i = 0; i < into.length; i++) {
                into[i][row] = values[i];
            }
        };
    }

    /** The rows from one on, which is the file's row {@code first}. */
    public Block block(int from, int rows, long first, boolean narrow, String place) {
        int[] columns = selection.numbers();
        int width = columns.length;
        float[] floats = new float[narrow ? rows * width : 0];
        double[] doubles = new double[narrow ? 0 : rows * width];
        for (int c = 0; c < width; c++) {
            double[] column = Objects.requireNonNull(numbers[columns[c]]);
            if (narrow) {
                for (int r = 0; r < rows; r++) {
                    floats[r * width + c] = (float) column[from + r];
                }
            } else {
                for (int r = 0; r < rows; r++) {
                    doubles[r * width + c] = column[from + r];
                }
            }
        }
        return selection.complete(
                narrow ? Block.of(first, rows, width, floats) : Block.of(first, rows, width, doubles),
                place,
                (row, column) -> Objects.requireNonNull(numbers[column])[from + row],
                (row, column) -> Objects.requireNonNull(texts[column])[from + row]);
    }
}
