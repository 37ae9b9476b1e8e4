package fmc.errors;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.SparseFactoredError;
import java.util.Arrays;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The cosine distance, 1 − x·x′ / (‖x‖ ‖x′‖). It factors as (x/‖x‖, 1)·(−x′/‖x′‖, 1), which makes it fast. */
@Description(
        "One minus the cosine of the angle. Its centroid is the mean direction, with length 1. No row may be all zeros.")
public record Cosine() implements SparseFactoredError {
    @Override
    public double between(double[] x, double[] reconstruction) {
        double[] f = left(x);
        double[] g = right(reconstruction);
        double sum = 0;
        for (int i = 0; i < f.length; i++) {
            sum += f[i] * g[i];
        }
        return Math.max(0, sum);
    }

    @Override
    public Optional<String> objection(double[] x) {
        return length(x) == 0
                ? Optional.of("needs rows that are not all zeros, since those have no direction")
                : Optional.empty();
    }

    @Override
    public double[] left(double[] x) {
        return direction(x, 1);
    }

    @Override
    public double[] right(double[] reconstruction) {
        return direction(reconstruction, -1);
    }

    @Override
    public Optional<double[]> centroid(double[] meanLeft, int width) {
        double[] mean = Arrays.copyOf(meanLeft, width);
        return length(mean) == 0 ? Optional.empty() : Optional.of(Arrays.copyOf(direction(mean, 1), mean.length));
    }

    /** ±x/‖x‖, then a 1. */
    private static double[] direction(double[] x, double sign) {
        double length = length(x);
        double[] direction = new double[x.length + 1];
        for (int c = 0; c < x.length && length > 0; c++) {
            direction[c] = sign * x[c] / length;
        }
        direction[x.length] = 1;
        return direction;
    }

    private static double length(double[] x) {
        double sum = 0;
        for (double value : x) {
            sum += value * value;
        }
        return Math.sqrt(sum);
    }

    @Component
    @Stage(kind = Kind.ERROR, type = "cosine")
    public static final class Provider implements StageProvider {}
}
