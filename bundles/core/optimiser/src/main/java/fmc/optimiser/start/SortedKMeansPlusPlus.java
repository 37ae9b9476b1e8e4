package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Runs k-means++ on the distinct rows in sorted order, each with its total weight. The draws then depend on the data's
 * distribution alone. Sorting needs the rows in memory, so a larger table goes to k-means++ as it is.
 */
@Description(
        "Like kmeans++, but on up to 2,048 rows the start does not depend on their order, and a weight of 2 gives the same start as a row that is repeated.")
public record SortedKMeansPlusPlus() implements Initialiser {
    private static final int MOST_ROWS = 2048;

    @Override
    public Matrix codebook(Start start) {
        Dataset data = start.data();
        return new KMeansPlusPlus(null).codebook(data.rows() > MOST_ROWS ? start : new OtherRows(start, sorted(data)));
    }

    private static Dataset sorted(Dataset data) {
        if (data.isSparse()) {
            Map<SparseMatrix, Double> totals = totals(
                    data,
                    SortedKMeansPlusPlus::compare,
                    (block, r) -> Objects.requireNonNull(block.sparse()).pick(new int[] {r}));
            SparseMatrix rows = SparseMatrix.stacked(List.copyOf(totals.keySet()));
            return new Dataset(data.columns(), Block.split(rows, weights(totals)), Runner.serial());
        }
        Map<double[], Double> totals = totals(data, Arrays::compare, Block::row);
        Matrix rows = Matrix.of(totals.keySet().toArray(double[][]::new));
        return new Dataset(data.columns(), Block.split(rows, weights(totals)), Runner.serial());
    }

    /** Each distinct row's weight, in order. */
    private static <R> Map<R, Double> totals(Dataset data, Comparator<R> order, BiFunction<Block, Integer, R> row) {
        Map<R, Double> totals = new TreeMap<>(order);
        for (Block block : data.blocks()) {
            for (int r = 0; r < block.rows(); r++) {
                if (block.weight(r) > 0) {
                    totals.merge(row.apply(block, r), block.weight(r), Double::sum);
                }
            }
        }
        return totals;
    }

    private static double[] weights(Map<?, Double> totals) {
        return totals.values().stream().mapToDouble(weight -> weight).toArray();
    }

    /** Two sparse rows go by the first column in which they differ, as they would with their zeros. */
    private static int compare(SparseMatrix one, SparseMatrix other) {
        return IntStream.concat(IntStream.of(one.columns()), IntStream.of(other.columns()))
                .sorted()
                .map(column -> Double.compare(one.get(0, column), other.get(0, column)))
                .filter(order -> order != 0)
                .findFirst()
                .orElse(0);
    }

    /** A start with other rows in place of its own. */
    private record OtherRows(Start start, Dataset data) implements Start {
        @Override
        public Lattice lattice() {
            return start.lattice();
        }

        @Override
        public ErrorFunction error() {
            return start.error();
        }

        @Override
        public long seed() {
            return start.seed();
        }

        @Override
        public Matrix transformed(Matrix vectors, List<String> names) {
            return start.transformed(vectors, names);
        }

        @Override
        public Matrix refined(Matrix codebook, int epochs) {
            return start.refined(codebook, epochs);
        }
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "sorted-kmeans++")
    public static final class Provider implements StageProvider {}
}
