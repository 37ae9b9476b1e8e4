package fmc.data.synthetic;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.files.Limits;
import org.osgi.service.component.annotations.Component;

@Description("Independent values with a density proportional to exp(-sqrt(2) |x| / sigma).")
public record Laplacian(
        @Param(value = Generated.ROWS, otherwise = "1000", min = 1)
        int rows,

        @Param(value = Generated.DIMENSIONS, otherwise = "1", min = 1, max = Limits.COLUMNS)
        int dimensions,

        @Param(value = "The standard deviation", otherwise = "1", above = 0)
        double sigma)
        implements Source {
    @Override
    public Sheet open(long seed) {
        double scale = sigma / Math.sqrt(2);
        return Generated.independent(
                rows,
                dimensions,
                seed,
                random -> (random.nextBoolean() ? scale : -scale) * StrictMath.log(1 - random.nextDouble()));
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "laplacian")
    public static final class Provider implements StageProvider {}
}
