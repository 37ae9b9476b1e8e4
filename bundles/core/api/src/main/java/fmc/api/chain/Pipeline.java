package fmc.api.chain;

import java.util.List;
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
}
