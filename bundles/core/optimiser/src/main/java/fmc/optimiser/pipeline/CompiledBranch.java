package fmc.optimiser.pipeline;

import fmc.api.InputException;
import fmc.api.chain.Branch;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.Tuples;
import fmc.compute.channel.KernelOperators;
import fmc.compute.channel.TransitionOperator;
import java.util.ArrayList;
import java.util.List;

/**
 * A branch whose columns have been found, and whose kernels have been joined into one operator P(j|k).
 *
 * @param kernels all of them in turn
 * @param receiver the last kernel's outputs, where the reference vectors sit
 * @param path where the experiment describes it
 */
public record CompiledBranch(
        Branch stages, BranchColumns columns, TransitionOperator kernels, Lattice receiver, String path) {

    /** Compiles each branch of a pipeline. Complaints have places under {@code pipeline}. */
    public static List<CompiledBranch> of(Pipeline pipeline, List<String> columns) {
        List<CompiledBranch> compiled = new ArrayList<>();
        boolean counted = areCounted(pipeline);
        for (Branch branch : pipeline.branches()) {
            String path = pipeline.coupling() == null || counted ? "pipeline" : "pipeline.branches." + compiled.size();
            BranchColumns own = InputException.under(
                    branch.columns().isEmpty() ? "pipeline.branches" : path + ".columns",
                    () -> BranchColumns.of(branch.columnsIn(columns), columns.size()));
            Lattice states = branch.lattice();
            TransitionOperator kernels = TransitionOperator.of(states.size(), List.of());
            for (Kernel kernel : states.inherentKernels()) {
                kernels = kernels.then(KernelOperators.of(kernel, states));
            }
            for (int i = 0; i < branch.kernels().size(); i++) {
                Kernel kernel = branch.kernels().get(i);
                Lattice from = states;
                kernels = kernels.then(
                        InputException.under(path + ".kernels." + i, () -> KernelOperators.of(kernel, from)));
                states = kernels.outputs() == states.size() ? states : new PositionlessLattice(kernels.outputs());
            }
            if (pipeline.encodesByCost()
                    && !pipeline.encodesThroughKernels()
                    && kernels.outputs() != kernels.inputs()) {
                throw new InputException(
                        "pipeline.encoder",
                        "needs a reference vector per code, but the kernels turn " + kernels.inputs() + " codes into "
                                + kernels.outputs() + " states; use \"minimum-distortion\"");
            }
            compiled.add(new CompiledBranch(branch, own, kernels, states, path));
        }
        return compiled;
    }

    /** Whether the branches are as an experiment gets them by giving their number, and so have their settings in one place. */
    private static boolean areCounted(Pipeline pipeline) {
        Branch first = pipeline.branches().get(0);
        return pipeline.sharesColumns()
                && first.name().equals("0")
                && pipeline.branches().stream()
                        .allMatch(branch -> branch.lattice().equals(first.lattice())
                                && branch.kernels().equals(first.kernels())
                                && branch.init().equals(first.init()));
    }

    /** The same branch on other columns. */
    public CompiledBranch seeing(BranchColumns others) {
        return new CompiledBranch(stages, others, kernels, receiver, path);
    }

    /** Refuses an encoder whose own numbers were trained for another count of codes. */
    public void checkTrainedFor(int codes) {
        if (codes != kernels.inputs()) {
            throw new InputException(
                    "pipeline.lattice",
                    "has " + kernels.inputs() + " codes, and the encoder was trained for " + codes
                            + "; keep the lattice");
        }
    }

    /** The numbering of the tuples of codes. */
    public static Tuples tuples(List<CompiledBranch> branches) {
        return new Tuples(
                branches.stream().mapToInt(branch -> branch.kernels().inputs()).toArray());
    }

    /** Every branch's kernels, acting on a tuple. */
    static TransitionOperator together(List<CompiledBranch> branches) {
        int inner = (int) tuples(branches).count();
        int outer = 1;
        TransitionOperator all = TransitionOperator.of(inner, List.of());
        for (CompiledBranch branch : branches) {
            inner /= branch.kernels().inputs();
            all = all.then(branch.kernels().lift(outer, inner));
            outer *= branch.kernels().outputs();
        }
        return all;
    }
}
