package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.chain.Branch;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.Tuples;
import fmc.compute.Chain;
import fmc.compute.Kernels;
import java.util.ArrayList;
import java.util.List;

/**
 * A branch, wired up.
 *
 * @param chain all its kernels
 * @param receiver the states of its last stage
 * @param path where the experiment describes it
 */
public record Limb(Branch branch, View view, Chain chain, Lattice receiver, String path) {

    /** The limbs of a pipeline, with complaints placed under {@code pipeline}. */
    public static List<Limb> of(Pipeline pipeline, List<String> columns) {
        List<Limb> limbs = new ArrayList<>();
        for (Branch branch : pipeline.branches()) {
            String path = pipeline.coupling() == null ? "pipeline" : "pipeline.branches." + limbs.size();
            View view =
                    InputException.under(path + ".columns", () -> View.of(branch.columnsIn(columns), columns.size()));
            Lattice states = branch.lattice();
            Chain chain = Chain.of(states.size(), List.of());
            for (Kernel kernel : states.inherentKernels()) {
                chain = chain.then(Kernels.chain(kernel, states));
            }
            for (int i = 0; i < branch.kernels().size(); i++) {
                Kernel kernel = branch.kernels().get(i);
                Lattice from = states;
                chain = chain.then(InputException.under(path + ".kernels." + i, () -> Kernels.chain(kernel, from)));
                states = chain.outputs() == states.size() ? states : new Unplaced(chain.outputs());
            }
            if (pipeline.encoder() instanceof CostEncoder encoder
                    && !encoder.seesKernel()
                    && chain.outputs() != chain.inputs()) {
                throw new InputException(
                        "pipeline.encoder",
                        "needs a reference vector per code, but the kernels turn " + chain.inputs() + " codes into "
                                + chain.outputs() + " states; use \"minimum-distortion\"");
            }
            limbs.add(new Limb(branch, view, chain, states, path));
        }
        return limbs;
    }

    /** The numbering of the tuples of codes. */
    public static Tuples tuples(List<Limb> limbs) {
        return new Tuples(limbs.stream().mapToInt(limb -> limb.chain().inputs()).toArray());
    }

    /** Every branch's kernels, acting on a tuple. */
    static Chain together(List<Limb> limbs) {
        int inner = (int) tuples(limbs).count();
        int outer = 1;
        Chain all = Chain.of(inner, List.of());
        for (Limb limb : limbs) {
            inner /= limb.chain().inputs();
            all = all.then(limb.chain().lift(outer, inner));
            outer *= limb.chain().outputs();
        }
        return all;
    }
}
