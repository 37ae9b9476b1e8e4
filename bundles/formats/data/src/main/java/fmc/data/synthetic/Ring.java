package fmc.data.synthetic;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.sheet.SheetColumns;
import org.osgi.service.component.annotations.Component;

@Description("Points on a circle about the origin, at random or evenly spaced, with Gaussian noise.")
public record Ring(
        @Param(value = Generated.ROWS, otherwise = "1000", min = 1)
        int rows,

        @Param(value = "The radius", otherwise = "1", above = 0)
        double radius,

        @Param(value = "The standard deviation of the noise on each column", otherwise = "0", min = 0)
        double noise,

        @Param(value = "Whether row i is at the angle 2 pi (i + 1/2) / rows", otherwise = "false")
        boolean even)
        implements Source {
    @Override
    public Sheet open(long seed) {
        return new Generated(rows, SheetColumns.numbers(2), seed, (index, random, row) -> {
            double angle = 2 * Math.PI * (even ? ((double) index + 0.5) / rows : random.nextDouble());
            row[0] = radius * StrictMath.cos(angle);
            row[1] = radius * StrictMath.sin(angle);
            Generated.addNoise(row, noise, random);
        });
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "ring")
    public static final class Provider implements StageProvider {}
}
