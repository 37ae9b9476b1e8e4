package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.ColumnwiseError;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SparseFactoredError;
import fmc.api.chain.SquaredError;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.api.train.State;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.WeightsAndGaps;
import fmc.contracts.memory.MemoryBudget;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.FoldedDistortion;
import fmc.optimiser.costs.GeneralCosts;
import fmc.optimiser.encoding.EncoderFamily;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CouplingFamily;
import java.util.List;
import java.util.Optional;

/**
 * A pipeline's stages, resolved into their families and known to suit each other, with their checks on states and rows.
 */
public record PipelineStages(
        Pipeline pipeline, List<CompiledBranch> branches, EncoderFamily encoderFamily, CouplingFamily couplingFamily) {

    /** Squares of larger values could overflow. */
    public static final double LARGEST = 1e140;

    /** @throws InputException if the stages cannot work together, or on these columns */
    public static PipelineStages of(Pipeline pipeline, List<String> columns) {
        List<CompiledBranch> branches = CompiledBranch.of(pipeline, columns);
        EncoderFamily encoder = EncoderFamily.of(pipeline.encoder());
        if (branches.size() > 1 && !pipeline.encodesByCost()) {
            throw new InputException(
                    "pipeline.encoder",
                    "cannot serve several branches; use \"minimum-distortion\", \"nearest\" or \"soft\"");
        }
        encoder.checkError(pipeline.error());
        CouplingFamily coupling = CouplingFamily.of(pipeline, branches);
        coupling.checkStages(pipeline);
        return new PipelineStages(pipeline, branches, encoder, coupling);
    }

    /** Refuses a state that lacks a reference vector for some received code. */
    void checkCodebooks(State state) {
        for (int b = 0; b < branches.size(); b++) {
            CompiledBranch branch = branches.get(b);
            Matrix codebook = state.codebooks().get(b);
            if (codebook.rows() != branch.kernels().outputs()
                    || codebook.columns() != branch.columns().indices().size()) {
                throw new InputException(
                        branch.path(),
                        "needs " + branch.kernels().outputs() + " reference vectors of "
                                + branch.columns().indices().size() + " columns, and the model has a " + codebook
                                + "; keep the lattice, and use kernels with as many outputs as in training");
            }
        }
    }

    /** Refuses stages whose statistics do not add, unless the rows are in memory with room to spare. */
    public void checkResidence(Dataset data) {
        encoderFamily.checkResidence(data);
        if (!CodeCosts.keepsRowsSparse(pipeline.error())) {
            InputException.checkUnder("pipeline.error", data.store().sample()::checkDense);
        } else if (!pipeline.isWinnerTakeAll() || pipeline.isCoupled() || pipeline.decodesByAdding()) {
            InputException.checkUnder(
                    pipeline.isCoupled() || pipeline.decodesByAdding() ? "pipeline.coupling" : "pipeline.encoder",
                    data.store().sample()::checkDense);
        }
        if (FoldedDistortion.needsPairs(pipeline.error())) {
            String what = "this error's centroid, like a median, is no sum, so it";
            String cure = "use an error such as \"euclidean\"";
            data.requireInMemory("pipeline.error", what, cure);
            double perRow = (data.store().sample().isFloat32() ? Float.BYTES : Double.BYTES) * (double) data.width();
            for (CompiledBranch branch : branches) {
                perRow += GeneralCosts.bytesPerRow(
                        pipeline.error(),
                        branch.kernels(),
                        branch.columns().indices().size());
            }
            long needed = MemoryBudget.heapNeededFor(perRow * (double) data.rows());
            if (needed > MemoryBudget.current().heapBytes()) {
                throw new InputException(
                        "pipeline.error",
                        what + " needs at least " + (needed >> 20)
                                + " MB in memory for these rows; raise -Xmx in JAVA_OPTS, or " + cure);
            }
        }
    }

    /** The groups of the data's own columns that are coded apart. Branches whose vectors add make one group of them all. */
    public List<Dataset> parts(Dataset data) {
        return pipeline.decodesByAdding()
                ? List.of(data)
                : branches.stream().map(branch -> branch.columns().of(data)).toList();
    }

    /** Refuses values that could overflow, gaps that a stage cannot leave out, and rows outside the error's domain. */
    public void checkRows(Dataset data) {
        ErrorFunction error = pipeline.error();
        for (Dataset part : parts(data)) {
            WeightsAndGaps coverage = WeightsAndGaps.of(part);
            for (int c = 0; c < part.width() && coverage.longest() > LARGEST * LARGEST; c++) {
                ColumnStatistics summary = ColumnStatistics.of(part);
                if (Math.max(summary.max()[c], -summary.min()[c]) > LARGEST) {
                    throw new InputException(
                            "data",
                            "column \"" + part.columns().get(c) + "\" has a value past " + LARGEST
                                    + ", whose square could overflow; rescale the column, or mark such values as missing");
                }
            }
            if (!(coverage.weight() * Math.max(1, coverage.longest()) < 1e300)) {
                throw new InputException(
                        "data",
                        "the weights are so large that sums could overflow; divide them all by one number, which changes no result");
            }
            if (coverage.gaps() && couplingFamily instanceof CouplingFamily.Rotated) {
                throw new InputException(
                        "pipeline.coupling",
                        "a rotation mixes the columns, so it cannot leave out missing values, and the data has some; fill them in, or train without it");
            }
            if (coverage.gaps() && !pipeline.encodesByCost()) {
                throw new InputException(
                        "pipeline.encoder",
                        "cannot leave out missing values, and the data has some; fill them in, or use \"minimum-distortion\"");
            }
            if (coverage.gaps() && !(error instanceof ColumnwiseError)) {
                throw new InputException(
                        "pipeline.error",
                        "cannot leave out missing values, and the data has some; fill them in, or use \"euclidean\", \"manhattan\" or another error that is a sum over columns (a ColumnwiseError)");
            }
            if (!(error instanceof SquaredError)) {
                part.inOrder(block -> checkDomain(error, block), checked -> {});
                // Work that is sent to the rows cannot pass over them itself, and a Bregman error needs this.
                ColumnStatistics.of(part);
            }
        }
    }

    private static boolean checkDomain(ErrorFunction error, Block block) {
        SparseMatrix sparse = error instanceof SparseFactoredError ? block.sparse() : null;
        for (int r = 0; r < block.rows(); r++) {
            Optional<String> objection = error.objection(sparse != null ? sparse.values(r) : block.row(r));
            if (objection.isPresent()) {
                throw new InputException(
                        "pipeline.error",
                        objection.get() + " (row " + (block.first() + r + 1)
                                + " of the data, after any transforms); change the data or the transforms, or use another error");
            }
        }
        return true;
    }
}
