package fmc.data.synthetic;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.files.Limits;
import fmc.formats.sheet.SheetColumns;
import org.osgi.service.component.annotations.Component;

@Description("Each row is a stretch of a first-order Gauss-Markov process with unit variance. Rows are independent.")
public record GaussMarkov(
        @Param(value = Generated.ROWS, otherwise = "1000", min = 1)
        int rows,

        @Param(value = "The length of a stretch", otherwise = "2", min = 1, max = Limits.COLUMNS)
        int dimensions,

        @Param(value = "The correlation of neighbouring values", otherwise = "0.9", min = -1, max = 1)
        double correlation)
        implements Source {
    @Override
    public Sheet open(long seed) {
        double innovation = Math.sqrt(1 - correlation * correlation);
        return new Generated(rows, SheetColumns.numbers(dimensions), seed, (index, random, row) -> {
            row[0] = Generated.gaussian(random);
            for (int c = 1; c < row.length; c++) {
                row[c] = correlation * row[c - 1] + innovation * Generated.gaussian(random);
            }
        });
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "gauss-markov")
    public static final class Provider implements StageProvider {}
}
