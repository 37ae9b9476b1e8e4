package fmc.model.labels;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.ColumnwiseError;
import fmc.api.codes.CodeStatistics;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.api.data.SparseMatrix;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.SumsByCode;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Measures the {@link CodeStatistics} of the first branch. A missing value counts as its code's value. */
public final class CodeStatisticsPass implements Pass<CodeStatisticsPass.Sums> {
    private final Assignments assignments;
    private final BiasedCodebook vectors;
    private final BlockFunction<Block> ownColumns;
    private final WinnerSearch search;

    /** The squared distance between the codes of each border that sparse rows have met. */
    private final Map<Long, Double> spans = new ConcurrentHashMap<>();

    /**
     * Weighted sums over the rows.
     *
     * @param offsets by code and column, Σ (x − w) for the reference vector w. Sparse rows are summed about 0 instead
     * @param squares likewise Σ (x − w)²
     * @param borders by a × codes + b, the weight between the codes a &lt; b
     */
    record Sums(SumsByCode offsets, SumsByCode squares, Map<Long, double[]> borders) implements Serializable {}

    private CodeStatisticsPass(Assignments assignments) {
        this.assignments = assignments;
        Dataset rows = assignments.rows();
        Matrix codebook = assignments.chain().state().codebooks().get(0);
        vectors = new BiasedCodebook(codebook);
        Branch branch = assignments.chain().pipeline().branches().get(0);
        int[] columns = branch.columnsIn(rows.columns());
        ownColumns = branch.columns().isEmpty() ? block -> block : block -> block.select(columns);
        search = new WinnerSearch(
                vectors,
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
        boolean sparse = assignments.rows().isSparse();
        double[] offsets = sums.offsets().values();
        double[] squares = sums.squares().values();
        Matrix variances = new Matrix(means.rows(), means.columns());
        for (int i = 0; i < means.values().length; i++) {
            double weight = sizes.weights()[i / means.columns()];
            if (weight > 0) {
                double offset = offsets[i] / weight;
                means.values()[i] = sparse ? offset : means.values()[i] + offset;
                variances.values()[i] = Math.max(0, squares[i] / weight - offset * offset);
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
        return new Sums(
                new SumsByCode(vectors.size(), vectors.width()),
                new SumsByCode(vectors.size(), vectors.width()),
                new HashMap<>());
    }

    @Override
    public void add(Sums sums, Block block) {
        Block part = ownColumns.apply(block);
        int[] codes = assignments.vectorsOf(block)[0];
        int[][] nearest = search.twoBest(part);
        SparseMatrix sparse = part.sparse();
        if (sparse != null) {
            double[] squares = new double[sparse.size()];
            Arrays.setAll(squares, i -> sparse.value(i) * sparse.value(i));
            sums.offsets().add(sparse, codes, block.weights());
            sums.squares()
                    .add(
                            SparseMatrix.of(sparse.width(), sparse.starts(), sparse.columns(), squares),
                            codes,
                            block.weights());
        }
        double[] offset = new double[part.width()];
        for (int r = 0; r < codes.length; r++) {
            int code = codes[r];
            if (code < 0) {
                continue;
            }
            if (sparse == null) {
                addOffset(sums, part.row(r, offset), code, block.weight(r));
            }
            int other = nearest[nearest[0][r] == code ? 1 : 0][r];
            double towards = other < 0
                    ? 0
                    : sparse != null ? towardsMidpoint(sparse, r, code, other) : towardsMidpoint(offset, code, other);
            if (block.weight(r) * towards > 0) {
                sums.borders().computeIfAbsent(pair(code, other), unused -> new double[1])[0] +=
                        block.weight(r) * towards;
            }
        }
    }

    private long pair(int code, int other) {
        return (long) Math.min(code, other) * vectors.size() + Math.max(code, other);
    }

    /** Turns a row into its offset from its code's vector, and adds that. */
    private void addOffset(Sums sums, double[] offset, int code, double weight) {
        double[] offsets = sums.offsets().values();
        double[] squares = sums.squares().values();
        double[] own = vectors.means().values();
        for (int c = 0, at = code * offset.length; c < offset.length; c++, at++) {
            offset[c] = Double.isNaN(offset[c]) ? 0 : offset[c] - own[at];
            offsets[at] += weight * offset[c];
            squares[at] += weight * offset[c] * offset[c];
        }
    }

    /** How far an offset from one vector goes towards another: 1 at the midpoint or past it, and 1 if they are equal. */
    private double towardsMidpoint(double[] offset, int from, int to) {
        double[] all = vectors.means().values();
        double along = 0;
        double squaredLength = 0;
        for (int c = 0; c < offset.length; c++) {
            double step = all[to * offset.length + c] - all[from * offset.length + c];
            along += offset[c] * step;
            squaredLength += step * step;
        }
        return 2 * along >= squaredLength ? 1 : 2 * along / squaredLength;
    }

    /** The same for a sparse row, by the law of cosines. */
    private double towardsMidpoint(SparseMatrix rows, int row, int from, int to) {
        double lead = vectors.sparse().cost(rows, row, to) - vectors.sparse().cost(rows, row, from);
        double squaredLength = spans.computeIfAbsent(
                pair(from, to), unused -> vectors.cost(vectors.means().row(from), to));
        return lead <= 0 || squaredLength == 0 ? 1 : 1 - lead / squaredLength;
    }

    @Override
    public void merge(Sums earlier, Sums later) {
        earlier.offsets().merge(later.offsets());
        earlier.squares().merge(later.squares());
        later.borders()
                .forEach((pair, weight) ->
                        earlier.borders().computeIfAbsent(pair, unused -> new double[1])[0] += weight[0]);
    }

    @Override
    public long grain() {
        return assignments.rows().isSparse() ? 0 : (long) vectors.size() * vectors.width();
    }
}
