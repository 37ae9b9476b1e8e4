package fmc.metrics;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;

/** Refuses a pipeline with branches, for the metrics that describe a single codebook. */
final class OneBranch {
    private OneBranch() {}

    static Matrix codebook(FoldedChain chain, Dataset data) {
        Matrix codebook = chain.state().codebooks().get(0);
        if (chain.state().codebooks().size() > 1 || codebook.columns() != data.width()) {
            throw new InputException(
                    "this metric describes one chain over all the columns; leave it out of a pipeline with branches");
        }
        return codebook;
    }
}
