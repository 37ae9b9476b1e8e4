package fmc.optimiser.encoding;

import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.FreeEnergyEncoder;
import fmc.api.chain.ThermalEncoder;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.pipeline.CompiledPipeline;
import fmc.optimiser.pipeline.ResidualSearches;
import java.util.List;

/** Encoders that choose from the codes' costs: best-matching, soft and sampled. They learn a temperature at most. */
record CostFamily(CostEncoder encoder) implements EncoderFamily {
    @Override
    public State start(Setup setup) {
        return encoder instanceof ThermalEncoder thermal && thermal.lacksTemperature()
                ? setup.state().with(CodeChooser.TEMPERATURE, Matrix.of(new double[] {
                    setup.temperature().get()
                }))
                : setup.state();
    }

    @Override
    public BlockEncoder bind(CompiledPipeline compiled, List<CodeCosts> branchCosts, Dataset data) {
        ResidualSearches residual = compiled.residual();
        return residual != null
                ? new BeamEncoder(compiled, residual, data.runner())
                : new CostBlockEncoder(CodeChooser.of(compiled), compiled.branches(), branchCosts, data);
    }

    @Override
    public boolean draws() {
        return encoder.draws();
    }

    @Override
    public boolean hasFreeEnergy() {
        return encoder instanceof FreeEnergyEncoder;
    }
}
