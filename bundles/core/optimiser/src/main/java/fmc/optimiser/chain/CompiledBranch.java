package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.chain.Branch;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.Tuples;
import fmc.compute.channel.KernelOperators;
import fmc.compute.channel.TransitionOperator;
import java.util.ArrayList;
import java.util.List;

/**
 * A branch, wired up.
 *
 * @param chain all its kernels
 * @param receiver the states of its last stage
 * @param path where the experiment describes it
 */
public record CompiledBranch(
        Branch branch, BranchColumns view, TransitionOperator chain, Lattice receiver, String path) {

    /** The limbs of a pipeline, with complaints placed under {@code pipeline}. */
    public static List<CompiledBranch> of(Pipeline pipeline, List<String> columns) {
        List<CompiledBranch> compiledBranches = new ArrayList<>();
        for (Branch branch : pipeline.branches()) {
            String path = pipeline.coupling() == null ? "pipeline" : "pipeline.branches." + compiledBranches.size();
            BranchColumns view = InputException.under(
                    path + ".columns", () -> BranchColumns.of(branch.columnsIn(columns), columns.size()));
            Lattice states = branch.lattice();
            TransitionOperator chain = TransitionOperator.of(states.size(), List.of());
            for (Kernel kernel : states.inherentKernels()) {
                chain = chain.then(KernelOperators.chain(kernel, states));
            }
            for (int i = 0; i < branch.kernels().size(); i++) {
                Kernel kernel = branch.kernels().get(i);
                Lattice from = states;
                chain = chain.then(
                        InputException.under(path + ".kernels." + i, () -> KernelOperators.chain(kernel, from)));
                states = chain.outputs() == states.size() ? states : new UnplacedStates(chain.outputs());
            }
            if (pipeline.encoder() instanceof CostEncoder encoder
                    && !encoder.seesKernel()
                    && chain.outputs() != chain.inputs()) {
                throw new InputException(
                        "pipeline.encoder",
                        "needs a reference vector per code, but the kernels turn " + chain.inputs() + " codes into "
                                + chain.outputs() + " states; use \"minimum-distortion\"");
            }
            compiledBranches.add(new CompiledBranch(branch, view, chain, states, path));
        }
        return compiledBranches;
    }

    /** The numbering of the tuples of codes. */
    public static Tuples tuples(List<CompiledBranch> compiledBranches) {
        return new Tuples(compiledBranches.stream()
                .mapToInt(compiledBranch -> compiledBranch.chain().inputs())
                .toArray());
    }

    /** Every branch's kernels, acting on a tuple. */
    static TransitionOperator together(List<CompiledBranch> compiledBranches) {
        int inner = (int) tuples(compiledBranches).count();
        int outer = 1;
        TransitionOperator all = TransitionOperator.of(inner, List.of());
        for (CompiledBranch compiledBranch : compiledBranches) {
            inner /= compiledBranch.chain().inputs();
            all = all.then(compiledBranch.chain().lift(outer, inner));
            outer *= compiledBranch.chain().outputs();
        }
        return all;
    }
}
