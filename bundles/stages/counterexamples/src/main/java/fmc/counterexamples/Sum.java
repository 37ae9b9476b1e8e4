package fmc.counterexamples;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.FactoredError;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * An error that is a sum, A(x) + B(x′), under which no encoder is better than another. It factors as (A(x), 1)·(1,
 * B(x′)), and is the first counterexample of Luttrell (1994), equation 58.
 */
@Description("A(x) + B(x'). The folded distortion is the same for every encoder.")
public record Sum(
        @Param(value = QuadraticForm.A, otherwise = QuadraticForm.SQUARED_LENGTH)
        QuadraticForm a,

        @Param(value = QuadraticForm.B, otherwise = QuadraticForm.SQUARED_LENGTH)
        QuadraticForm b)
        implements FactoredError {
    @Override
    public double between(double[] x, double[] reconstruction) {
        return a.at(x) + b.at(reconstruction);
    }

    @Override
    public Optional<String> objection(double[] x) {
        return a.objection(x).or(() -> b.objection(x));
    }

    @Override
    public double[] left(double[] x) {
        return new double[] {a.at(x), 1};
    }

    @Override
    public double[] right(double[] reconstruction) {
        return new double[] {1, b.at(reconstruction)};
    }

    @Override
    public Optional<double[]> centroid(double[] meanLeft, int width) {
        return b.minimum(1, width);
    }

    @Component
    @Stage(kind = Kind.ERROR, type = "sum")
    public static final class Provider implements StageProvider {}
}
