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
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "The midpoints of an even grid, weighted by a density, so that sums over rows stand for integrals. Columns are independent.")
public record Quadrature(
        @Param(value = "The density along each axis", otherwise = "\"gaussian\"")
        Density density,

        @Param(value = "The points along each axis", otherwise = "1000", min = 1, max = 100_000_000)
        int points,

        @Param(value = "The number of axes", otherwise = "1", min = 1, max = 30)
        int dimensions,

        @Param(
                value = "Where the tails are cut: at 6 for gaussian and 12 for laplacian if left out",
                otherwise = "null",
                above = 0,
                max = 30)
        @Nullable
        Double limit)
        implements Source {
    /** The first two have mean 0 and variance 1; the others lie on [0, 1]. */
    public enum Density {
        GAUSSIAN(6),
        LAPLACIAN(12),
        UNIFORM(0),

        /** p(x) = 2x. */
        RAMP(0);

        private final double tail;

        Density(double tail) {
            this.tail = tail;
        }

        private double unscaled(double x) {
            return switch (this) {
                case GAUSSIAN -> StrictMath.exp(-x * x / 2);
                case LAPLACIAN -> StrictMath.exp(-Math.sqrt(2) * Math.abs(x));
                case UNIFORM -> 1;
                case RAMP -> x;
            };
        }
    }

    public Quadrature {
        if (limit != null && density.tail == 0) {
            throw new InputException("limit", "this density lies on [0, 1] and has no tails; leave it out");
        }
        if (Math.pow(points, dimensions) > Limits.ROWS) {
            throw new InputException(
                    "points",
                    points + " along each of " + dimensions + " axes is more than the limit of " + Limits.ROWS
                            + " rows; use fewer");
        }
    }

    @Override
    public Sheet open(long seed) {
        double total = IntStream.range(0, points)
                .mapToDouble(i -> density.unscaled(midpoint(i)))
                .sum();
        SheetColumns heading = SheetColumns.numbers(dimensions).and("weight", ColumnRole.WEIGHT);
        return new Generated(Math.round(Math.pow(points, dimensions)), heading, seed, (index, random, row) -> {
            row[dimensions] = 1;
            long rest = index;
            for (int axis = dimensions - 1; axis >= 0; axis--) {
                row[axis] = midpoint((int) (rest % points));
                row[dimensions] *= density.unscaled(row[axis]) / total;
                rest /= points;
            }
        });
    }

    private double midpoint(int index) {
        double reach = limit == null ? density.tail : limit;
        return reach == 0 ? (index + 0.5) / points : reach * (2.0 * index + 1 - points) / points;
    }

    @Component
    @Stage(kind = Kind.SOURCE, type = "quadrature")
    public static final class Provider implements StageProvider {}
}
