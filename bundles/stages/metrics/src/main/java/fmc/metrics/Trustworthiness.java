package fmc.metrics;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Seeds;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Branch;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Measures whether neighbours on the map are neighbours in the data: 1 − 2 / (n k (2n − 3k − 1)) Σ_i Σ_j max(0, r(i, j)
 * − k), over the k rows j that are nearest to row i on the map, where r is j's rank by distance from i in the data.
 * Rows that tie on the map share the places that are left.
 */
@Description(
        "How far rows that are neighbours on the map are neighbours in the data too: 1 if all are, about 0.5 by chance. Rows count alike.")
public record Trustworthiness(
        @Param(value = "How many neighbours of each row", otherwise = "5", min = 1)
        int neighbours,

        @Param(
                value = "The most rows to compare; from more, so many are drawn",
                otherwise = "2000",
                min = 3,
                max = 100_000)
        int rows)
        implements Metric {
    @Override
    public void check(FoldedChain chain, Dataset data) {
        List<Branch> branches = chain.pipeline().branches();
        if (branches.size() > 1 || branches.get(0).lattice().coordinates().isEmpty()) {
            throw new InputException("trustworthiness needs one map; use a grid or hex lattice without branches");
        }
        if (2L * neighbours >= Math.min(rows, data.rows())) {
            throw new InputException(
                    "neighbours", "must be under half of the " + Math.min(rows, data.rows()) + " rows; use fewer");
        }
    }

    @Override
    public Map<String, Double> measure(FoldedChain chain, Dataset data, long seed) {
        Lattice lattice = chain.pipeline().branches().get(0).lattice();
        long[] chosen = Seeds.stream(seed, "trustworthiness", 0)
                .longs(0, data.rows())
                .distinct()
                .limit(Math.min(rows, data.rows()))
                .sorted()
                .toArray();
        List<Placed> placed = data
                .<Placed>pick(chosen, block -> {
                    int[] codes = chain.encode(data, block, seed).codes()[0];
                    return r -> new Placed(point(block, r), codes[r]);
                })
                .stream()
                .filter(row -> row.code() >= 0)
                .toList();
        int n = placed.size();
        if (2L * neighbours >= n) {
            return Map.of();
        }
        Block[] points = placed.stream().map(Placed::point).toArray(Block[]::new);
        int[] winners = placed.stream().mapToInt(Placed::code).toArray();
        double penalty = 0;
        for (double own : data.runner().map(n, i -> penalty(i, points, winners, lattice))) {
            penalty += own;
        }
        return Map.of(
                "trustworthiness", 1 - 2 * penalty / ((double) n * neighbours * (2.0 * n - 3.0 * neighbours - 1)));
    }

    private record Placed(Block point, int code) {}

    /** One row: sparse if its block is, and otherwise in float64. */
    private static Block point(Block block, int row) {
        return block.sparse() != null
                ? block.withTexts(Map.of()).slice(row, row + 1)
                : Block.of(0, 1, block.width(), block.row(row));
    }

    private double penalty(int row, Block[] points, int[] codes, Lattice lattice) {
        int[] others = IntStream.range(0, points.length).filter(j -> j != row).toArray();
        double[] onMap = Arrays.stream(others)
                .mapToDouble(j -> lattice.squaredDistance(codes[row], codes[j]))
                .toArray();
        double[] inData = Arrays.stream(others)
                .mapToDouble(j -> distance(points[row], points[j]))
                .toArray();
        double edge = Arrays.stream(onMap).sorted().toArray()[neighbours - 1];
        double tiedShare = (double)
                        (neighbours - Arrays.stream(onMap).filter(d -> d < edge).count())
                / (double) Arrays.stream(onMap).filter(d -> d == edge).count();
        double penalty = 0;
        for (int j = 0; j < others.length; j++) {
            if (onMap[j] <= edge) {
                int rank = 1;
                for (double other : inData) {
                    rank += other < inData[j] ? 1 : 0;
                }
                penalty += (onMap[j] < edge ? 1 : tiedShare) * Math.max(0, rank - neighbours);
            }
        }
        return penalty;
    }

    /** The mean squared difference over the columns that both rows have. */
    private static double distance(Block one, Block other) {
        SparseMatrix sparse = one.sparse();
        if (sparse != null) {
            return sparse.squaredDistance(0, Objects.requireNonNull(other.sparse()), 0) / one.width();
        }
        double[] a = Objects.requireNonNull(one.doubles());
        double[] b = Objects.requireNonNull(other.doubles());
        double sum = 0;
        int shared = 0;
        for (int c = 0; c < a.length; c++) {
            double offset = a[c] - b[c];
            if (!Double.isNaN(offset)) {
                sum += offset * offset;
                shared++;
            }
        }
        return shared == 0 ? Double.POSITIVE_INFINITY : sum / shared;
    }

    @Component
    @Stage(kind = Kind.METRIC, type = "trustworthiness")
    public static final class Provider implements StageProvider {}
}
