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

@Description("Independent Gaussian values.")
public record GaussianSource(
        @Param(value = Generated.ROWS, otherwise = "1000", min = 1)
        int rows,

        @Param(value = Generated.DIMENSIONS, otherwise = "1", min = 1, max = Limits.COLUMNS)
        int dimensions,

        @Param(value = "The mean", otherwise = "0") double mean,

        @Param(value = "The standard deviation", otherwise = "1", above = 0)
        double sigma)
        implements Source {
    @Override
    public Sheet open(long seed) {
        return Generated.independent(rows, dimensions, seed, random -> mean + sigma * Generated.gaussian(random));
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "gaussian")
    public static final class Provider implements StageProvider {}
}
