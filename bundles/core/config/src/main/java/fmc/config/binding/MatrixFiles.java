package fmc.config.binding;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.formats.cells.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Reads a parameter that is given as a file of numbers. */
final class MatrixFiles {
    private MatrixFiles() {}

    static MatrixFile read(Sheet sheet, String path, JsonLocation location, Runner runner) {
        int[] numbers = IntStream.range(0, sheet.names().size())
                .filter(c -> !sheet.isText(c) && !sheet.isAuxiliary(c))
                .toArray();
        if (numbers.length == 0) {
            throw new InputException(path, "has no column of numbers; give a file of numbers");
        }
        List<String> names = Arrays.stream(numbers).mapToObj(sheet.names()::get).toList();
        int[] texts = IntStream.range(0, sheet.names().size())
                .filter(c -> (numbers.length == 1 || sheet.named()) && sheet.isText(c))
                .toArray();
        Dataset rows = new Dataset(names, runner.keep(sheet.feed(numbers, texts, -1)));
        rows.requireInMemory(path, "a matrix", "give a smaller one");
        // A column of names comes before the row numbers that R and pandas add.
        List<String> rowNames = Arrays.stream(texts)
                .filter(c -> texts.length == 1 || c != sheet.idColumn())
                .limit(1)
                .mapToObj(sheet.names()::get)
                .flatMap(name -> rows.blocks().stream()
                        .flatMap(block -> Arrays.stream(
                                Objects.requireNonNull(block.texts().get(name)))))
                .toList();
        Matrix values = new Matrix(Math.toIntExact(rows.rows()), numbers.length);
        // Initial vectors may be a saved codebook, which is NaN in the columns that had no values in its training.
        boolean start = location.path().contains(".init.");
        for (int r = 0; r < values.rows(); r++) {
            double[] row = rows.row(r);
            for (int c = 0; c < row.length; c++) {
                double value = row[c];
                boolean empty = start && Double.isNaN(value) && (r == 0 || Double.isNaN(values.get(0, c)));
                if (!empty && !location.range().allows(value)) {
                    throw location.fault("row " + r + " of " + path + " holds "
                            + (Double.isNaN(value) ? "a gap" : Cells.of(value)) + "; every value must be a number"
                            + location.range().words());
                }
            }
            values.setRow(r, row);
        }
        boolean keyed = numbers.length == 1 || values.rows() > 1;
        return new MatrixFile(sheet.named() ? names : List.of(), values, keyed ? rowNames : List.of());
    }
}
