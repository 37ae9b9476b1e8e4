package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.ThermalEncoder;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Draws one code from the soft encoder each time that a row is presented: the stochastic vector quantiser.")
public record Sampled(
        @Param(value = Soft.BETA, otherwise = "null", above = 0) @Nullable
        Double beta) implements ThermalEncoder {
    @Override
    public boolean lacksTemperature() {
        return beta == null;
    }

    @Override
    public CostEncoder at(double temperature) {
        return new Sampled(1 / temperature);
    }

    @Override
    public void encode(double[] costs, double[] probabilities) {
        new Soft(beta).encode(costs, probabilities);
    }

    @Override
    public boolean draws() {
        return true;
    }

    @Component
    @Stage(kind = Kind.ENCODER, type = "sampled")
    public static final class Provider implements StageProvider {}
}
