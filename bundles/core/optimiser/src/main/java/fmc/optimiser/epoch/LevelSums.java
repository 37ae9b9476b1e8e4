package fmc.optimiser.epoch;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.compute.beam.Levels;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.encoding.BlockEncoder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a residual quantiser's codes have been given in an epoch: each code's weight and the sum of its rows' residuals, and the weight
 * that every two codes of different levels share.
 */
final class LevelSums implements Serializable {
    private static final long serialVersionUID = 1;

    double error;

    /** By level, with a row or a value for each code. */
    final Matrix[] residuals;

    final double[][] masses;

    /** By level: the weight of each code's rows that lack each column. It is empty if no row has a gap. */
    Matrix[] missing = {};

    /** The table of pairs is large, so rows wait here until their sums are merged or read. */
    private final List<Coded> waiting = new ArrayList<>();

    private Matrix[][] pairs = {};

    private record Coded(int[][] codes, double @Nullable [] weights) {}

    private LevelSums(Levels levels) {
        residuals = new Matrix[levels.count()];
        masses = new double[levels.count()][];
        Arrays.setAll(residuals, level -> new Matrix(levels.get(level).size(), levels.width()));
        Arrays.setAll(masses, level -> new double[levels.get(level).size()]);
    }

    /** Residuals are taken from the means of these levels. */
    static Pass<LevelSums> pass(BlockEncoder encoder, Levels levels) {
        return new Pass<>() {
            @Override
            public LevelSums empty() {
                return new LevelSums(levels);
            }

            @Override
            public void add(LevelSums sums, Block block) {
                sums.add(levels, block, encoder.codes(block));
            }

            @Override
            public void merge(LevelSums earlier, LevelSums later) {
                earlier.merge(later, levels.arithmetic());
            }

            @Override
            public long grain() {
                return 16L * levels.get(0).size();
            }
        };
    }

    private void add(Levels levels, Block block, int[][] codes) {
        waiting.add(new Coded(codes, block.weights()));
        boolean gaps = WeightsAndGaps.of(block).gaps();
        double[] row = new double[block.width()];
        for (int r = 0; r < block.rows(); r++) {
            if (codes[0][r] >= 0) {
                add(levels, block.row(r, row), BlockEncoder.tuple(codes, r), block.weight(r), gaps);
            }
        }
    }

    private void add(Levels levels, double[] row, int[] tuple, double weight, boolean gaps) {
        error += weight * levels.cost(row, tuple, 0, gaps);
        for (int c = 0; gaps && c < row.length; c++) {
            if (Double.isNaN(row[c])) {
                row[c] = 0;
                for (int level = 0; level < tuple.length; level++) {
                    ownMissing()[level].values()[tuple[level] * row.length + c] += weight;
                }
            }
        }
        for (int level = 0; level < tuple.length; level++) {
            masses[level][tuple[level]] += weight;
            levels.arithmetic()
                    .addScaled(weight, row, 0, residuals[level].values(), tuple[level] * row.length, row.length);
        }
    }

    private Matrix[] ownMissing() {
        if (missing.length == 0) {
            missing = Stream.of(residuals)
                    .map(like -> new Matrix(like.rows(), like.columns()))
                    .toArray(Matrix[]::new);
        }
        return missing;
    }

    /** By level and then by earlier level: the shared weights, with a row for each of the later level's codes. */
    Matrix[][] pairs() {
        if (pairs.length == 0) {
            pairs = new Matrix[masses.length][];
            Arrays.setAll(
                    pairs,
                    level -> IntStream.range(0, level)
                            .mapToObj(earlier -> new Matrix(masses[level].length, masses[earlier].length))
                            .toArray(Matrix[]::new));
        }
        for (Coded rows : waiting) {
            for (int level = 0; level < pairs.length; level++) {
                for (int earlier = 0; earlier < level; earlier++) {
                    count(rows.codes()[level], rows.codes()[earlier], rows.weights(), pairs[level][earlier]);
                }
            }
        }
        waiting.clear();
        return pairs;
    }

    private static void count(int[] later, int[] earlier, double @Nullable [] weights, Matrix table) {
        for (int r = 0; r < later.length; r++) {
            if (later[r] >= 0) {
                table.values()[later[r] * table.columns() + earlier[r]] += weights == null ? 1 : weights[r];
            }
        }
    }

    private void merge(LevelSums later, Arithmetic arithmetic) {
        BiConsumer<Matrix, Matrix> add =
                (total, part) -> arithmetic.addScaled(1, part.values(), 0, total.values(), 0, total.values().length);
        error += later.error;
        waiting.addAll(later.waiting);
        Matrix[][] shared = pairs();
        for (int level = 0; level < masses.length; level++) {
            add.accept(residuals[level], later.residuals[level]);
            arithmetic.addScaled(1, later.masses[level], 0, masses[level], 0, masses[level].length);
            if (later.missing.length > 0) {
                add.accept(ownMissing()[level], later.missing[level]);
            }
            for (int earlier = 0; earlier < level && later.pairs.length > 0; earlier++) {
                add.accept(shared[level][earlier], later.pairs[level][earlier]);
            }
        }
    }
}
