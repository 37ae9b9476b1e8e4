package fmc.optimiser.encoding;

import fmc.api.InputException;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.SquaredError;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.train.State;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.List;
import java.util.Map;

/** Encoders whose P(k|x) is a function of the row and of weights that are trained by gradient. */
record ParametricFamily(ParametricEncoder encoder) implements EncoderFamily {
    @Override
    public State start(Setup setup) {
        CompiledBranch branch = setup.branch();
        return CompiledParametricEncoder.start(
                encoder,
                setup.state(),
                branch.kernels().expect(setup.state().codebooks().get(0)),
                branch.columns().of(setup.data()));
    }

    @Override
    public BlockEncoder bind(CompiledPipeline compiled, List<CodeCosts> branchCosts, Dataset data) {
        CompiledBranch branch = compiled.branches().get(0);
        CompiledParametricEncoder weighted = CompiledParametricEncoder.of(encoder, compiled.state());
        return (block, r) -> Posterior.single(weighted.probabilities(
                weighted.standardised(branch.columns().of(block).row(r)),
                branch.kernels().inputs()));
    }

    @Override
    public void checkError(ErrorFunction error) {
        if (!(error instanceof SquaredError)) {
            throw new InputException(
                    "pipeline.error",
                    "this encoder's objective averages reference vectors, which needs the error \"euclidean\"");
        }
    }

    @Override
    public void checkLearned(CompiledPipeline compiled, Dataset data) {
        compiled.branches()
                .get(0)
                .checkTrainedFor(
                        CompiledParametricEncoder.of(encoder, compiled.state()).codes());
    }

    @Override
    public Map<String, Double> metrics(Recipe<CompiledPipeline> compiled, Dataset data) {
        return Map.of(
                "multiSampleDistortion", MultiSampleObjective.of(compiled, data).objective());
    }
}
