package fmc.errors;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.BregmanError;
import java.util.Arrays;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

@Description(
        "The sum of x log(x / w) - x + w, for counts or proportions. Its centroid is the mean. A w of 0 counts as 1e-300 where x is not 0, so that the error stays finite.")
public record KullbackLeibler() implements BregmanError {
    private static final double LEAST = 1e-300;

    @Override
    public double potential(double x) {
        return x * slope(x) - x;
    }

    @Override
    public double slope(double x) {
        return Math.log(Math.max(x, LEAST));
    }

    @Override
    public double inColumn(double x, double reconstruction) {
        return x * PositiveValues.logRatio(Math.max(x, LEAST), Math.max(reconstruction, LEAST)) - (x - reconstruction);
    }

    @Override
    public Optional<String> objection(double[] x) {
        return Arrays.stream(x)
                .filter(value -> value < 0)
                .mapToObj(value -> "needs values of 0 or more, not " + value)
                .findFirst();
    }

    @Component
    @Stage(kind = Kind.ERROR, type = "kullback-leibler")
    public static final class Provider implements StageProvider {}
}
