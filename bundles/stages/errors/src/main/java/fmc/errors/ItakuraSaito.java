package fmc.errors;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.BregmanError;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

@Description("The sum of x / w - log(x / w) - 1, for positive values such as power spectra. Its centroid is the mean.")
public record ItakuraSaito() implements BregmanError {
    @Override
    public double potential(double x) {
        return -Math.log(x);
    }

    @Override
    public double slope(double x) {
        return -1 / x;
    }

    @Override
    public double inColumn(double x, double reconstruction) {
        return (x - reconstruction) / reconstruction - PositiveValues.logRatio(x, reconstruction);
    }

    @Override
    public Optional<String> objection(double[] x) {
        return PositiveValues.objection(x);
    }

    @Component
    @Stage(kind = Kind.ERROR, type = "itakura-saito")
    public static final class Provider implements StageProvider {}
}
