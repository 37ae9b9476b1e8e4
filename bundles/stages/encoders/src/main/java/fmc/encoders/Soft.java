package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.FreeEnergyEncoder;
import fmc.api.chain.ThermalEncoder;
import fmc.api.chain.WinnerTakeAll;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Shares a row among the codes by a softmax of their costs: P(k|x) is proportional to exp(−β e_k(x)). */
@Description(
        "Shares a row among the codes in proportion to exp(-beta * cost). A rising beta is deterministic annealing.")
public record Soft(
        @Param(value = Soft.BETA, otherwise = "null", above = 0) @Nullable
        Double beta) implements ThermalEncoder, FreeEnergyEncoder {
    static final String BETA =
            "The inverse temperature; the higher, the nearer to winner-take-all. Left out, 1 / the error per column of the starting codes after one plain epoch";

    /** Below this, exp underflows. */
    private static final double LEAST_EXPONENT = -708;

    @Override
    public boolean lacksTemperature() {
        return beta == null;
    }

    @Override
    public CostEncoder at(double temperature) {
        return new Soft(1 / temperature);
    }

    @Override
    public void encode(double[] costs, double[] probabilities) {
        double least = costs[WinnerTakeAll.winner(costs)];
        double sharpness = sharpness();
        double sum = 0;
        for (int k = 0; k < costs.length; k++) {
            double exponent = sharpness * (least - costs[k]);
            probabilities[k] = exponent < LEAST_EXPONENT ? 0 : Math.exp(exponent);
            sum += probabilities[k];
        }
        for (int k = 0; k < costs.length; k++) {
            probabilities[k] /= sum;
        }
    }

    /** −(2/β) log((1/K) Σ_k exp(−β e_k)); the winner's probability holds the sum. */
    @Override
    public double freeEnergy(double[] costs, double[] probabilities) {
        int winner = WinnerTakeAll.winner(costs);
        return 2 * (costs[winner] + Math.log(costs.length * probabilities[winner]) / sharpness());
    }

    private double sharpness() {
        return beta == null ? 1 : beta;
    }

    @Component
    @Stage(kind = Kind.ENCODER, type = "soft")
    public static final class Provider implements StageProvider {}
}
