package fmc.api.chain;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The stages of a folded chain, with their parameters at one moment of training.
 *
 * @param coupling null for a pipeline without branches, which is held as one unnamed branch
 */
public record Pipeline(List<Branch> branches, @Nullable Coupling coupling, Encoder encoder, ErrorFunction error) {
    /** Each branch's lattice. */
    public List<Lattice> lattices() {
        return branches.stream().map(Branch::lattice).toList();
    }

    /** Whether the encoder chooses from the codes' costs alone, and so has no numbers of its own to train. */
    public boolean encodesByCost() {
        return encoder instanceof CostEncoder;
    }

    /** Whether the encoder gives each row wholly to its best-matching code. */
    public boolean isWinnerTakeAll() {
        return encoder instanceof WinnerTakeAll;
    }

    /** Whether the encoder goes by costs that are averaged over the kernels, as minimum-distortion encoding does. */
    public boolean encodesThroughKernels() {
        return encoder instanceof CostEncoder byCost && byCost.seesKernel();
    }

    /** Whether the encoder is a table, which knows only the rows that it was trained on. */
    public boolean hasTable() {
        return encoder instanceof TableEncoder;
    }

    /** Whether the encoder has weights that are trained by gradient. */
    public boolean hasEncoderWeights() {
        return encoder instanceof ParametricEncoder;
    }

    /** Whether one branch's code can change what another branch receives. */
    public boolean isCoupled() {
        return coupling instanceof TupleCoupling || coupling instanceof LayerCoupling;
    }

    /** Whether a decoded row is the sum of a vector from each branch, and not their vectors side by side. */
    public boolean decodesByAdding() {
        return coupling instanceof RotationCoupling || coupling instanceof ResidualCoupling;
    }

    /** The coupling, if the branches are the levels of a residual quantiser. */
    public Optional<ResidualCoupling> residual() {
        return coupling instanceof ResidualCoupling levels ? Optional.of(levels) : Optional.empty();
    }

    /** Whether there are branches, and they take their columns without listing them. */
    public boolean sharesColumns() {
        return coupling != null
                && branches.stream().allMatch(branch -> branch.columns().isEmpty());
    }

    /** The coupling, if it is a higher layer. */
    public Optional<LayerCoupling> layer() {
        return coupling instanceof LayerCoupling layer ? Optional.of(layer) : Optional.empty();
    }
}
