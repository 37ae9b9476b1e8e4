package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.FactoredError;
import fmc.api.chain.SparseFactoredError;
import fmc.api.chain.SquaredError;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.api.data.Recipe;
import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finds the cells of a plain quantiser with the most error, and the worst-served row of each, to place new or empty
 * codes at.
 */
public final class WorstRows implements Serializable {
    private static final long serialVersionUID = 1;
    private final double[] errors;
    private final double[] worstErrors;
    private final long[] worstRows;

    private WorstRows(int codes) {
        errors = new double[codes];
        worstErrors = new double[codes];
        worstRows = new long[codes];
    }

    /**
     * The worst row of at most so many cells that have any error, the cell with the most error first.
     *
     * @param codeCosts what gives each row its code
     */
    public static List<Worst> of(
            ErrorFunction error, Matrix codebook, Dataset data, int most, Recipe<CodeCosts> codeCosts) {
        WorstRows cells = data.reduce(() -> new Pass<WorstRows>() {
            private final CodeCosts made = codeCosts.make();
            private final BiFunction<Block, int[], double[]> measure = errors(error, codebook, made.arithmetic);

            @Override
            public WorstRows empty() {
                return new WorstRows(codebook.rows());
            }

            @Override
            public void add(WorstRows statistics, Block block) {
                int[] codes = made.winners(block, true);
                double[] errors = measure.apply(block, codes);
                for (int r = 0; r < codes.length; r++) {
                    if (codes[r] >= 0) {
                        double cost = block.weight(r) * errors[r];
                        statistics.add(codes[r], cost, cost, block.first() + r);
                    }
                }
            }

            @Override
            public void merge(WorstRows earlier, WorstRows later) {
                for (int k = 0; k < codebook.rows(); k++) {
                    earlier.add(k, later.errors[k], later.worstErrors[k], later.worstRows[k]);
                }
            }
        });
        List<Integer> codes = IntStream.range(0, codebook.rows())
                .filter(k -> cells.worstErrors[k] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -cells.errors[k]))
                .limit(most)
                .toList();
        List<double[]> rows =
                data.pick(codes.stream().mapToLong(k -> cells.worstRows[k]).toArray());
        return IntStream.range(0, rows.size())
                .mapToObj(i -> new Worst(codes.get(i), GapFilling.filled(rows.get(i), codebook.row(codes.get(i)))))
                .toList();
    }

    /** Gives each row's error from its code's vector. */
    private static BiFunction<Block, int[], double[]> errors(
            ErrorFunction error, Matrix codebook, Arithmetic arithmetic) {
        BiasedCodebook plain = new BiasedCodebook(codebook);
        Supplier<double[][]> vectors = new Lazy<>(codebook::toRows);
        Supplier<Matrix> rights = new Lazy<>(() -> FactoredCosts.rights(error, (FactoredError) error, codebook));
        return (block, codes) -> {
            double[] errors = new double[codes.length];
            SparseMatrix sparse = block.sparse();
            if (error instanceof SquaredError && !WeightsAndGaps.of(block).gaps()) {
                plain.addCosts(block, codes, errors, arithmetic);
            } else if (error instanceof SparseFactoredError factored && sparse != null) {
                SparseMatrix lefts = SparseFactoredCosts.factors(sparse, error, factored::left);
                Arrays.setAll(errors, r -> Math.max(0, SparseFactoredCosts.cost(lefts, r, rights.get(), codes[r])));
            } else {
                double[] row = new double[block.width()];
                Arrays.setAll(
                        errors, r -> codes[r] < 0 ? 0 : error.between(block.row(r, row), vectors.get()[codes[r]]));
            }
            return errors;
        };
    }

    /** A code and its worst row, whose gaps are filled from the code's vector. */
    public record Worst(int code, double[] row) {}

    private void add(int code, double error, double worstError, long worstRow) {
        errors[code] += error;
        if (worstError > worstErrors[code]) {
            worstErrors[code] = worstError;
            worstRows[code] = worstRow;
        }
    }
}
