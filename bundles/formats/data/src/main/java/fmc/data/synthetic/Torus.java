package fmc.data.synthetic;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.sheet.SheetColumns;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Points with two independent uniform angles: two circles side by side in 4 dimensions, or a doughnut in 3.")
public record Torus(
        @Param(value = Generated.ROWS, otherwise = "1000", min = 1)
        int rows,

        @Param(value = "4 for the flat torus, 3 for the doughnut", otherwise = "4", min = 3, max = 4)
        int dimensions,

        @Param(value = "The two radii; 1 and 1 if left out, or 2 and 1 for the doughnut", otherwise = "null", above = 0)
        @Nullable
        List<Double> radii,

        @Param(value = "The standard deviation of the noise on each column", otherwise = "0", min = 0)
        double noise)
        implements Source {
    public Torus {
        if (radii != null && radii.size() != 2) {
            throw new InputException("radii", "give two");
        }
    }

    @Override
    public Sheet open(long seed) {
        boolean flat = dimensions == 4;
        double major = radii != null ? radii.get(0) : flat ? 1 : 2;
        double minor = radii != null ? radii.get(1) : 1;
        return new Generated(rows, SheetColumns.numbers(dimensions), seed, (index, random, row) -> {
            double round = 2 * Math.PI * random.nextDouble();
            double across = 2 * Math.PI * random.nextDouble();
            row[2] = minor * StrictMath.cos(across);
            double reach = flat ? major : major + row[2];
            row[0] = reach * StrictMath.cos(round);
            row[1] = reach * StrictMath.sin(round);
            row[dimensions - 1] = minor * StrictMath.sin(across);
            Generated.addNoise(row, noise, random);
        });
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "torus")
    public static final class Provider implements StageProvider {}
}
