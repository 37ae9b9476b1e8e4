package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.CostEncoder;
import org.osgi.service.component.annotations.Component;

@Description("Draws one code from the soft encoder each time that a row is presented: the stochastic vector quantiser.")
public record Sampled(
        @Param(value = Soft.BETA, otherwise = "1", above = 0)
        double beta) implements CostEncoder {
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
