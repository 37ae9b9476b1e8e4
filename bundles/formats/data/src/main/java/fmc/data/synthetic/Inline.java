package fmc.data.synthetic;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Rows given in the experiment itself.")
public record Inline(
        @Param("The rows; null is a missing value") Matrix rows,

        @Param(value = "A weight for each row", otherwise = "null", min = 0) @Nullable
        List<Double> weights,

        @Param(value = "A name for each column", otherwise = "null") @Nullable
        List<String> names)
        implements Source {
    public Inline {
        if (rows.values().length == 0) {
            throw new InputException("rows", "holds no data; give at least one row and one column");
        }
        if (weights != null && weights.size() != rows.rows()) {
            throw new InputException(
                    "weights", "has " + weights.size() + " for " + rows.rows() + " rows; give one per row");
        }
        if (names != null && names.size() != rows.columns()) {
            throw new InputException(
                    "names", "has " + names.size() + " for " + rows.columns() + " columns; give one per column");
        }
    }

    @Override
    public Sheet open(long seed) {
        int width = rows.columns();
        SheetColumns heading = names == null ? SheetColumns.numbers(width) : SheetColumns.numbers(names);
        return new Generated(
                rows.rows(),
                weights == null ? heading : heading.and("weight", ColumnRole.WEIGHT),
                seed,
                (index, random, row) -> {
                    System.arraycopy(rows.values(), (int) index * width, row, 0, width);
                    if (weights != null) {
                        row[width] = weights.get((int) index);
                    }
                });
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "inline")
    public static final class Provider implements StageProvider {}
}
