package fmc.data.transform;

import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.source.Transform;
import fmc.formats.sheet.ColumnSelector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks what a model says that a transform learned, and what an experiment says about its columns. */
final class FittedStateChecks {
    static final String COLUMNS = "The columns to change; all if left out";

    private FittedStateChecks() {}

    static Matrix numbers(Transform.Learned learned, String name, int columns) {
        Matrix matrix = learned.numbers().get(name);
        if (matrix == null || matrix.rows() < 1 || matrix.columns() != columns) {
            throw damaged(name);
        }
        return matrix;
    }

    static InputException damaged(String name) {
        return new InputException(
                "the fitted \"" + name + "\" is missing or does not fit the columns; train the model again");
    }

    /** The indices of the chosen columns, or of all. */
    static int[] chosen(@Nullable List<Column> chosen, List<String> columns) {
        if (chosen == null) {
            return IntStream.range(0, columns.size()).toArray();
        }
        ColumnSelector selector = new ColumnSelector(columns);
        int[] indices = InputException.under(
                "columns",
                () -> chosen.stream()
                        .flatMap(entry -> selector.select(entry).stream())
                        .mapToInt(c -> c)
                        .toArray());
        if (Arrays.stream(indices).distinct().count() < indices.length) {
            throw new InputException("columns", "names a column twice; name each once");
        }
        return indices;
    }

    /** A parameter that has one value for all the chosen columns, or one for each. */
    static double[] each(String parameter, List<Double> values, int count) {
        if (values.size() != 1 && values.size() != count) {
            throw new InputException(
                    parameter,
                    "has " + values.size() + " values for " + count + " columns; give one, or one per column");
        }
        return IntStream.range(0, count)
                .mapToDouble(c -> values.get(values.size() == 1 ? 0 : c))
                .toArray();
    }
}
