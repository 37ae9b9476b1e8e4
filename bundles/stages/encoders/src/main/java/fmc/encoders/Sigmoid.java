package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import org.osgi.service.component.annotations.Component;

/** An encoder whose response to an activation a is the logistic function, s = 1 / (1 + exp(−a)). */
@Description(
        "A normalised sigmoid of a linear function per code, for the gradient optimiser: the multi-sample quantiser.")
public record Sigmoid(
        @Param(value = ResponseEncoder.SAMPLES, otherwise = "1", min = 1)
        int samples) implements ResponseEncoder {
    @Override
    public double logResponse(double activation) {
        return -ResponseEncoder.softplus(-activation);
    }

    @Override
    public double logSlope(double activation) {
        return 1 / (1 + Math.exp(activation));
    }

    @Component
    @Stage(kind = Kind.ENCODER, type = "sigmoid")
    public static final class Provider implements StageProvider {}
}
