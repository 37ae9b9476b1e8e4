package fmc.data.synthetic;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.files.Limits;
import org.osgi.service.component.annotations.Component;

@Description("Independent values, uniform on an interval.")
public record Uniform(
        @Param(value = Generated.ROWS, otherwise = "1000", min = 1)
        int rows,

        @Param(value = Generated.DIMENSIONS, otherwise = "1", min = 1, max = Limits.COLUMNS)
        int dimensions,

        @Param(value = "The lower end", otherwise = "0") double low,
        @Param(value = "The upper end", otherwise = "1") double high)
        implements Source {
    public Uniform {
        if (high <= low) {
            throw new InputException("high", "must be above \"low\"");
        }
    }

    @Override
    public Sheet open(long seed) {
        return Generated.independent(rows, dimensions, seed, random -> low + (high - low) * random.nextDouble());
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "uniform")
    public static final class Provider implements StageProvider {}
}
