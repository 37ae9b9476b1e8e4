package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import org.osgi.service.component.annotations.Component;

/** An encoder whose response to an activation a is s = log(1 + exp(a)). */
@Description(
        "Like sigmoid, but its response keeps rising. The best multi-sample encoder is piecewise linear, which this can approach more closely.")
public record Softplus(
        @Param(value = ResponseEncoder.SAMPLES, otherwise = "1", min = 1)
        int samples) implements ResponseEncoder {
    /** Below this, s is exp(a) to float64's precision. */
    private static final double TAIL = -37;

    @Override
    public double logResponse(double activation) {
        return activation < TAIL ? activation : Math.log(ResponseEncoder.softplus(activation));
    }

    @Override
    public double logSlope(double activation) {
        return activation < TAIL ? 1 : 1 / (1 + Math.exp(-activation)) / ResponseEncoder.softplus(activation);
    }

    @Component
    @Stage(kind = Kind.ENCODER, type = "softplus")
    public static final class Provider implements StageProvider {}
}
