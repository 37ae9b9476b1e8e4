package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.ColumnwiseError;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.TupleCoupling;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.Coverage;
import fmc.contracts.memory.MemoryBudget;
import fmc.optimiser.costs.FoldedDistortion;
import fmc.optimiser.costs.GeneralCosts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What stages need of each other and of the rows. */
public final class StageChecks {

    /** Squares of larger values could overflow. */
    public static final double LARGEST = 1e140;

    private StageChecks() {}

    public static void checkStages(Pipeline pipeline, List<CompiledBranch> compiledBranches) {
        Encoder encoder = pipeline.encoder();
        if (!(encoder instanceof CostEncoder
                || encoder instanceof TableEncoder
                || encoder instanceof ParametricEncoder)) {
            throw new StageException(encoder, "is not a CostEncoder, a TableEncoder or a ParametricEncoder");
        }
        if (compiledBranches.size() > 1 && !(encoder instanceof CostEncoder)) {
            throw new InputException(
                    "pipeline.encoder",
                    "cannot serve several branches; use \"minimum-distortion\", \"nearest\" or \"soft\"");
        }
        if (encoder instanceof ParametricEncoder && !(pipeline.error() instanceof SquaredError)) {
            throw new InputException(
                    "pipeline.error",
                    "this encoder's objective averages reference vectors, which needs the error \"euclidean\"");
        }
        if (pipeline.coupling() instanceof TupleCoupling && compiledBranches.size() < 2) {
            throw new InputException("pipeline.coupling", "couples nothing; give two or more branches");
        }
        double tuples = CompiledBranch.tuples(compiledBranches).count();
        if (pipeline.coupling() instanceof TupleCoupling
                && !(encoder instanceof WinnerTakeAll)
                && tuples > CompiledCoupling.MOST_TUPLES) {
            throw new InputException(
                    "pipeline.encoder",
                    String.format(
                            Locale.ROOT,
                            "would share each row among %,.0f tuples of codes, past the limit of %,d; use \"minimum-distortion\", or smaller branches",
                            tuples,
                            CompiledCoupling.MOST_TUPLES));
        }
    }

    /** Whether a state has a reference vector for each received code. */
    static void checkCodebooks(List<CompiledBranch> compiledBranches, State state) {
        for (int b = 0; b < compiledBranches.size(); b++) {
            CompiledBranch compiledBranch = compiledBranches.get(b);
            Matrix codebook = state.codebooks().get(b);
            if (codebook.rows() != compiledBranch.chain().outputs()
                    || codebook.columns() != compiledBranch.view().columns().size()) {
                throw new InputException(
                        compiledBranch.path(),
                        "needs " + compiledBranch.chain().outputs() + " reference vectors of "
                                + compiledBranch.view().columns().size() + " columns, and the model has a " + codebook
                                + "; keep the lattice, and use kernels with as many outputs as in training");
            }
        }
    }

    /** Whether a state holds all that this encoder learns. */
    static void checkLearned(Pipeline pipeline, List<CompiledBranch> compiledBranches, State state) {

        int codes = compiledBranches.get(0).chain().inputs();
        int trained = pipeline.encoder() instanceof ParametricEncoder encoder
                ? CompiledParametricEncoder.of(encoder, state).codes()
                : pipeline.encoder() instanceof TableEncoder
                        ? CompiledPipeline.learned(state, State.TABLE).columns()
                        : codes;
        if (trained != codes) {
            throw new InputException(
                    "pipeline.lattice",
                    "has " + codes + " codes, and the encoder was trained for " + trained + "; keep the lattice");
        }
    }

    /** Refuses stages whose statistics do not add, unless the rows are in memory with room to spare. */
    public static void checkResidence(Pipeline pipeline, List<CompiledBranch> compiledBranches, Dataset data) {
        if (pipeline.encoder() instanceof TableEncoder) {
            data.requireInMemory(
                    "pipeline.encoder",
                    "a table has a line for each row, so it",
                    "use \"minimum-distortion\" with the optimiser \"batch\"");
        }
        if (FoldedDistortion.needsPairs(pipeline.error())) {
            String what = "this error's centroid, like a median, is no sum, so it";
            String cure = "use an error such as \"euclidean\"";
            data.requireInMemory("pipeline.error", what, cure);
            double perRow =
                    (data.store().sample().floats() != null ? Float.BYTES : Double.BYTES) * (double) data.width();
            for (CompiledBranch compiledBranch : compiledBranches) {
                perRow += GeneralCosts.bytesPerRow(
                        pipeline.error(),
                        compiledBranch.chain(),
                        compiledBranch.view().columns().size());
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

    public static void checkRows(Pipeline pipeline, List<CompiledBranch> compiledBranches, Dataset data) {
        ErrorFunction error = pipeline.error();
        for (CompiledBranch compiledBranch : compiledBranches) {
            Dataset part = compiledBranch.view().of(data);
            Coverage coverage = Coverage.of(part);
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
            if (coverage.gaps() && !(pipeline.encoder() instanceof CostEncoder)) {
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
        for (int r = 0; r < block.rows(); r++) {
            Optional<String> objection = error.objection(block.row(r));
            if (objection.isPresent()) {
                throw new InputException(
                        "pipeline.error",
                        objection.get() + " (row " + (block.first() + r + 1)
                                + " of the data, after any transforms); change the data or the transforms, or use another error");
            }
        }
        return true;
    }

    /** Refuses a matrix from a stage that has another shape, or is not finite. */
    public static void checkGiven(Object stage, Matrix matrix, int rows, int columns) {
        if (matrix.rows() != rows || matrix.columns() != columns) {
            throw new StageException(stage, "gave a " + matrix + " instead of " + rows + " x " + columns);
        }
        for (double value : matrix.values()) {
            if (!Double.isFinite(value)) {
                throw new StageException(stage, "gave the value " + value + "; it must be finite");
            }
        }
    }
}
