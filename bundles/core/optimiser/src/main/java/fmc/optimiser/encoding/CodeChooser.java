package fmc.optimiser.encoding;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.FreeEnergyEncoder;
import fmc.api.chain.ThermalEncoder;
import fmc.api.chain.Tuples;
import fmc.api.chain.WinnerTakeAll;
import fmc.optimiser.pipeline.CompiledCoupling;
import fmc.optimiser.pipeline.CompiledPipeline;
import fmc.optimiser.pipeline.StageResultChecks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns each branch's costs into a row's codes, or into their probabilities. A branch in which the row has no value has
 * an empty array of costs.
 *
 * @param coupling the one that the encoder looks through, or null to choose for each branch alone
 */
public record CodeChooser(
        CostEncoder encoder, Tuples tuples, @Nullable CompiledCoupling coupling) {
    /** The name, in a state, of the temperature that the data gave an encoder. */
    static final String TEMPERATURE = "encoder.temperature";

    /** For a pipeline whose encoder goes by cost. One that left its temperature to the data is given the state's. */
    public static CodeChooser of(CompiledPipeline compiled) {
        CostEncoder encoder = (CostEncoder) compiled.pipeline().encoder();
        if (encoder instanceof ThermalEncoder thermal && thermal.lacksTemperature()) {
            Matrix temperature = compiled.state().learned().get(TEMPERATURE);
            if (temperature == null) {
                throw new InputException(
                        "pipeline.encoder",
                        "has no temperature, and the model was not trained to find one; give it one, such as beta");
            }
            encoder = thermal.at(temperature.get(0, 0));
        }
        return new CodeChooser(encoder, compiled.tuples(), encoder.seesKernel() ? compiled.trainingCoupling() : null);
    }

    /** Whether each row goes wholly to its best-matching codes. */
    public boolean isWinnerTakeAll() {
        return encoder instanceof WinnerTakeAll;
    }

    /** The best-matching code of each branch. Past this many tuples, coupled branches get only a local best. */
    public int[] best(double[][] costs, int mostTuples) {
        if (coupling != null && hasAny(costs)) {
            return coupling.best(filled(costs), mostTuples);
        }
        int[] codes = new int[costs.length];
        for (int b = 0; b < codes.length; b++) {
            codes[b] = costs[b].length == 0 ? -1 : WinnerTakeAll.winner(costs[b]);
        }
        return codes;
    }

    public Posterior posterior(double[][] costs) {
        boolean joint = coupling != null && hasAny(costs);
        double[][] all = coupling != null && joint
                ? new double[][] {coupling.grouping().expect(coupling.groupCosts(filled(costs)))}
                : costs;
        double[][] parts = new double[all.length][];
        double freeEnergy = 0;
        for (int i = 0; i < all.length; i++) {
            parts[i] = new double[all[i].length];
            if (all[i].length > 0) {
                encoder.encode(all[i], parts[i]);
                StageResultChecks.checkProbabilities(encoder, parts[i]);
                freeEnergy += encoder instanceof FreeEnergyEncoder annealed ? annealed.freeEnergy(all[i], parts[i]) : 0;
            }
        }
        return new Posterior(tuples, parts, joint, freeEnergy);
    }

    private static boolean hasAny(double[][] costs) {
        return Arrays.stream(costs).anyMatch(own -> own.length > 0);
    }

    double[][] filled(double[][] costs) {
        double[][] filled = new double[costs.length][];
        Arrays.setAll(filled, b -> costs[b].length > 0 ? costs[b] : new double[tuples.sizes()[b]]);
        return filled;
    }
}
