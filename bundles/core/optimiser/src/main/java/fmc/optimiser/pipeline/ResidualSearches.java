package fmc.optimiser.pipeline;

import fmc.api.data.Runner;
import fmc.api.train.State;
import fmc.compute.beam.BeamSearch;
import fmc.compute.beam.Levels;
import fmc.compute.stats.BiasedCodebook;
import fmc.optimiser.costs.Lazy;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The searches of a residual quantiser in one state. They know no rows, so their tables serve every data set. */
public final class ResidualSearches {
    private final BeamSearch plain;
    private final Supplier<BeamSearch> throughKernels;

    ResidualSearches(List<CompiledBranch> branches, State state, int beam) {
        Levels vectors =
                new Levels(state.codebooks().stream().map(BiasedCodebook::new).toList());
        BeamSearch nearest = new BeamSearch(vectors, beam);
        plain = nearest;
        throughKernels = branches.stream().allMatch(branch -> branch.kernels().isIdentity())
                ? () -> nearest
                : new Lazy<>(() -> new BeamSearch(
                        new Levels(IntStream.range(0, branches.size())
                                .mapToObj(b -> branches.get(b).kernels().moments(vectors.get(b), Runner.serial()))
                                .toList()),
                        beam));
    }

    /** The search by the error to expect after the kernels, or else by the distance to the sum of reference vectors. */
    public BeamSearch of(boolean seesKernels) {
        return seesKernels ? throughKernels.get() : plain;
    }
}
