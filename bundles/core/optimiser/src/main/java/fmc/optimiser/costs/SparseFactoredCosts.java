package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.SparseFactoredError;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.search.sparse.SparseRanking;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Costs of sparse rows under an error whose factors are sparse too. Only the products and the sums differ from dense rows'. */
final class SparseFactoredCosts extends FactoredCosts {
    private final SparseFactoredError error;
    private final Supplier<SparseRanking> nearest;
    private final Supplier<SparseRanking> cheapest;

    SparseFactoredCosts(SparseFactoredError error, TransitionOperator kernels, Matrix codebook, Dataset data) {
        super(error, error, kernels, codebook, data);
        this.error = error;
        nearest = new Lazy<>(() -> ranking(rights(false)));
        cheapest = kernels.isIdentity() ? nearest : new Lazy<>(() -> ranking(rights(true)));
    }

    private SparseRanking ranking(Matrix vectors) {
        return new SparseRanking(new BiasedCodebook(vectors), 1, k -> 0, arithmetic);
    }

    /** The left or the right factors of each row, from those of its entries alone. */
    static SparseMatrix factors(SparseMatrix rows, ErrorFunction stage, UnaryOperator<double[]> side) {
        int others = side.apply(new double[] {1}).length - 1;
        int[] starts = new int[rows.rows() + 1];
        Arrays.setAll(starts, r -> rows.start(r) + r * others);
        int[] columns = new int[starts[rows.rows()]];
        double[] values = new double[columns.length];
        for (int r = 0; r < rows.rows(); r++) {
            double[] own = checked(side.apply(rows.values(r)), stage);
            int count = rows.end(r) - rows.start(r);
            if (own.length != count + others) {
                throw new StageException(stage, "gave " + own.length + " factors for " + count + " values");
            }
            System.arraycopy(own, 0, values, starts[r], own.length);
            System.arraycopy(rows.columns(), rows.start(r), columns, starts[r], count);
            for (int i = 0; i < others; i++) {
                columns[starts[r] + count + i] = rows.width() + i;
            }
        }
        return SparseMatrix.of(rows.width() + others, starts, columns, values);
    }

    /** f·g in the order of the factors, and so to the bit as for the row with its zeros. */
    static double cost(SparseMatrix lefts, int row, Matrix rights, int code) {
        double sum = 0;
        for (int i = lefts.start(row); i < lefts.end(row); i++) {
            sum += lefts.value(i) * rights.get(code, lefts.column(i));
        }
        return sum;
    }

    @Override
    public double[] costs(Block block, int r, boolean throughKernels) {
        SparseMatrix rows = block.sparse();
        if (rows == null) {
            return super.costs(block, r, throughKernels);
        }
        SparseMatrix left = factors(rows.pick(new int[] {r}), error, error::left);
        double[] costs = new double[rights(throughKernels).rows()];
        Arrays.setAll(costs, k -> cost(left, 0, rights(throughKernels), k));
        return costs;
    }

    @Override
    public int[] winners(Block block, boolean throughKernels) {
        SparseMatrix lefts = factors(Objects.requireNonNull(block.toSparse().sparse()), error, error::left);
        int[] winners = new int[block.rows()];
        (throughKernels ? cheapest : nearest).get().rank(lefts, false, (r, codes, count) -> {
            double[] costs = new double[count];
            Arrays.setAll(costs, i -> count == 1 ? 0 : cost(lefts, r, rights(throughKernels), codes[i]));
            winners[r] = codes[WinnerTakeAll.winner(costs)];
        });
        return winners;
    }

    @Override
    public EpochSums emptySums() {
        return new SparseSums(error::left);
    }

    @Override
    EpochSums emptyRightSums() {
        return new SparseSums(error::right);
    }

    private final class SparseSums extends Sums {
        private final UnaryOperator<double[]> side;

        SparseSums(UnaryOperator<double[]> side) {
            super(row -> checked(side.apply(row), error));
            this.side = side;
        }

        @Override
        public void add(Block block, int[] codes) {
            sums.add(factors(Objects.requireNonNull(block.toSparse().sparse()), error, side), codes, block.weights());
            for (int r = 0; r < codes.length; r++) {
                if (codes[r] >= 0) {
                    masses[codes[r]] += block.weight(r);
                }
            }
        }
    }
}
