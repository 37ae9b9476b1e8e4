package fmc.model.labels;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.ColumnwiseError;
import fmc.api.codes.CodeStatistics;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Measures the {@link CodeStatistics} of the first branch. A missing value counts as its code's value. */
public final class CodeStatisticsPass implements Pass<CodeStatisticsPass.Sums> {
    private final Assignments assignments;
    private final double[][] vectors;
    private final BlockFunction<Block> ownColumns;
    private final WinnerSearch search;

    /**
     * Weighted sums over the rows.
     *
     * @param offsets by code and column, Σ (x − w) for the reference vector w
     * @param squares likewise Σ (x − w)²
     * @param borders by a × codes + b, the weight between the codes a &lt; b
     */
    record Sums(double[] offsets, double[] squares, Map<Long, double[]> borders) implements Serializable {}

    private CodeStatisticsPass(Assignments assignments) {
        this.assignments = assignments;
        Dataset rows = assignments.rows();
        Matrix codebook = assignments.chain().state().codebooks().get(0);
        vectors = codebook.toRows();
        Branch branch = assignments.chain().pipeline().branches().get(0);
        int[] columns = branch.columnsIn(rows.columns());
        ownColumns = branch.columns().isEmpty() ? block -> block : block -> block.select(columns);
        search = new WinnerSearch(
                new BiasedCodebook(codebook),
                branch.columns().isEmpty() ? rows : rows.view(branch.namesIn(rows.columns()), ownColumns),
                Simd.forWork(Simd.searchWork(rows.rows(), codebook.rows(), codebook.columns())));
    }

    /** The counts and weights alone, which need no search. */
    public static CodeStatistics sizes(Assignments assignments) {
        return CodeStatistics.ofSizes(
                Arrays.stream(assignments.counts(0)).asDoubleStream().toArray(), assignments.weights(0));
    }

    /** All the statistics, unless the error is one such as the cosine, under which a code's rows need not be near it. */
    public static CodeStatistics measure(Assignments assignments) {
        CodeStatistics sizes = sizes(assignments);
        if (!(assignments.chain().pipeline().error() instanceof ColumnwiseError)) {
            return sizes;
        }
        Sums sums = assignments.rows().reduce(() -> new CodeStatisticsPass(assignments));
        Matrix means = assignments.chain().state().codebooks().get(0).copy();
        Matrix variances = new Matrix(means.rows(), means.columns());
        for (int i = 0; i < means.values().length; i++) {
            double weight = sizes.weights()[i / means.columns()];
            if (weight > 0) {
                double offset = sums.offsets()[i] / weight;
                means.values()[i] += offset;
                variances.values()[i] = Math.max(0, sums.squares()[i] / weight - offset * offset);
            }
        }
        Matrix borders = new Matrix(sums.borders().size(), 3);
        int row = 0;
        for (Map.Entry<Long, double[]> border : new TreeMap<>(sums.borders()).entrySet()) {
            long first = border.getKey() / means.rows();
            long second = border.getKey() % means.rows();
            borders.setRow(row++, new double[] {(double) first, (double) second, border.getValue()[0]});
        }
        return new CodeStatistics(sizes.counts(), sizes.weights(), means, variances, borders);
    }

    @Override
    public Sums empty() {
        return new Sums(new double[(int) grain()], new double[(int) grain()], new HashMap<>());
    }

    @Override
    public void add(Sums sums, Block block) {
        Block part = ownColumns.apply(block);
        int[] codes = assignments.vectorsOf(block)[0];
        int[][] nearest = search.twoBest(part);
        double[] offset = new double[part.width()];
        for (int r = 0; r < codes.length; r++) {
            int code = codes[r];
            if (code < 0) {
                continue;
            }
            double weight = block.weight(r);
            part.row(r, offset);
            for (int c = 0; c < offset.length; c++) {
                offset[c] = Double.isNaN(offset[c]) ? 0 : offset[c] - vectors[code][c];
                sums.offsets()[code * offset.length + c] += weight * offset[c];
                sums.squares()[code * offset.length + c] += weight * offset[c] * offset[c];
            }
            int other = nearest[nearest[0][r] == code ? 1 : 0][r];
            double share = other < 0 ? 0 : weight * towardsMidpoint(offset, vectors[code], vectors[other]);
            if (share > 0) {
                long pair = (long) Math.min(code, other) * vectors.length + Math.max(code, other);
                sums.borders().computeIfAbsent(pair, unused -> new double[1])[0] += share;
            }
        }
    }

    /** How far an offset from one vector goes towards another: 1 at the midpoint or past it, and 1 if they are equal. */
    private static double towardsMidpoint(double[] offset, double[] from, double[] to) {
        double along = 0;
        double squaredLength = 0;
        for (int c = 0; c < offset.length; c++) {
            double step = to[c] - from[c];
            along += offset[c] * step;
            squaredLength += step * step;
        }
        return 2 * along >= squaredLength ? 1 : 2 * along / squaredLength;
    }

    @Override
    public void merge(Sums earlier, Sums later) {
        for (int i = 0; i < earlier.offsets().length; i++) {
            earlier.offsets()[i] += later.offsets()[i];
            earlier.squares()[i] += later.squares()[i];
        }
        later.borders()
                .forEach((pair, weight) ->
                        earlier.borders().computeIfAbsent(pair, unused -> new double[1])[0] += weight[0]);
    }

    @Override
    public long grain() {
        return (long) vectors.length * vectors[0].length;
    }
}
