package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.FactoredError;
import fmc.api.chain.SparseFactoredError;
import fmc.api.chain.SquaredError;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What each of one branch's codes costs a row: the error to expect after the kernels, e_k(x) = Σ_j P(j|k) d(x, w_j).
 * The best-matching code is the one that costs least. There is a subclass for each family of error functions. Luttrell
 * (1994), equation 30.
 */
public abstract class CodeCosts {
    final TransitionOperator kernels;
    final Matrix codebook;
    final Dataset data;
    final Arithmetic arithmetic;

    CodeCosts(TransitionOperator kernels, Matrix codebook, Dataset data) {
        this.kernels = kernels;
        this.codebook = codebook;
        this.data = data;
        this.arithmetic = Simd.forWork(Simd.searchWork(data.rows(), kernels.inputs(), data.width()));
    }

    /** The fastest form that the error's declared structure allows. */
    public static CodeCosts of(ErrorFunction error, TransitionOperator kernels, Matrix codebook, Dataset data) {
        if (error instanceof SquaredError) {
            return new SquaredCosts(kernels, codebook, data);
        }
        if (error instanceof SparseFactoredError sparse && data.isSparse()) {
            return new SparseFactoredCosts(sparse, kernels, codebook, data);
        }
        Optional<FactoredError> factored = BregmanFactors.of(error, data);
        return factored.isPresent()
                ? new FactoredCosts(error, factored.get(), kernels, codebook, data)
                : new GeneralCosts(error, kernels, codebook, data);
    }

    /** Whether this error's costs and sums pass over the zeros of sparse rows. */
    public static boolean keepsRowsSparse(ErrorFunction error) {
        return error instanceof SquaredError || error instanceof SparseFactoredError;
    }

    /** Each code's cost: e_k(x) through the kernels, or else d(x, w_k). */
    public abstract double[] costs(double[] row, boolean throughKernels);

    /** The same for a row of a block, or none if it has no values. */
    public double[] costs(Block block, int r, boolean throughKernels) {
        double[] row = block.row(r);
        return BiasedCodebook.observed(row) == 0 ? new double[0] : costs(row, throughKernels);
    }

    /** Each row's best-matching code; −1 for a row with no values. */
    public int[] winners(Block block, boolean throughKernels) {
        int[] winners = new int[block.rows()];
        double[] row = new double[block.width()];
        Arrays.setAll(
                winners,
                r -> BiasedCodebook.observed(block.row(r, row)) == 0
                        ? -1
                        : WinnerTakeAll.winner(costs(row, throughKernels)));
        return winners;
    }

    /** Sums to which no row has been added yet. */
    public abstract EpochSums emptySums();

    /**
     * The sums of all rows under these codes, if there is a quicker way to them, such as moving only the rows that changed.
     *
     * @param search the search whose winners these codes are, if there is one. A device may then make the sums
     */
    public Optional<EpochSums> runningSums(Function<Block, int[]> codes, Supplier<Optional<WinnerSearch>> search) {
        return Optional.empty();
    }

    /** What sums are divided by to make them means; where values are missing, it scales errors up to match. */
    final double weight() {
        return WeightsAndGaps.of(data).cells();
    }

    /** A stage's number, once it is known to be finite. */
    static double finite(double value, Object stage) {
        if (!Double.isFinite(value)) {
            throw new StageException(stage, "gave the error " + value + "; it must be finite");
        }
        return value;
    }
}
