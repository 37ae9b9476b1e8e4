package fmc.errors;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.BregmanError;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

@Description(
        "The sum of x log(x / w) - x + w, for positive values such as counts or proportions. Its centroid is the mean.")
public record KullbackLeibler() implements BregmanError {
    @Override
    public double potential(double x) {
        return x * Math.log(x) - x;
    }

    @Override
    public double slope(double x) {
        return Math.log(x);
    }

    @Override
    public double inColumn(double x, double reconstruction) {
        return x * Positive.logRatio(x, reconstruction) - (x - reconstruction);
    }

    @Override
    public Optional<String> objection(double[] x) {
        return Positive.objection(x);
    }

    @Component
    @Stage(kind = Kind.ERROR, type = "kullback-leibler")
    public static final class Provider implements StageProvider {}
}
