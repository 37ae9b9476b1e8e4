package fmc.compute.beam;

import fmc.api.data.Block;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Float32Product;
import fmc.compute.simd.Loop;
import fmc.compute.simd.RowSums;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The beams of a few rows, which go through the levels together so that each level's tables stay in the cache. Every sum is made in a
 * fixed order, so the beams do not depend on the width of the processor's vectors.
 */
final class Float32Beams {
    /** A squared length past which float32 products could overflow. */
    private static final double TOO_FAR = 1e28;

    private final Levels levels;
    private final BeamTables tables;
    private final Arithmetic arithmetic;
    private final Beam beam;
    private final float[] rows;
    private final float[] products;
    private final float[] scores;
    private final int[] places;
    private final int[] words = new int[Arithmetic.RUN];
    private int[] spare;

    /** Where a partial sum's rows of the pairs start. Those that fill the list up are the row of zeros. */
    private int[] pairRows = {};

    /** By row: its squared length in the tables' frame, or NaN if float32 cannot rank it. */
    final double[] squares;

    /** By row: its tuples from the cheapest on, their costs in the tables' frame, and their number. */
    final int[][] tuples;

    final double[][] costs;
    final int[] sizes;

    /** For so many rows at a time, which each keep at most so many tuples. */
    Float32Beams(Levels levels, BeamTables tables, int count, int most) {
        this.levels = levels;
        this.tables = tables;
        arithmetic = levels.arithmetic();
        beam = new Beam(most);
        Float32Product widest = Stream.of(tables.products)
                .max(Comparator.comparingInt(Float32Product::stride))
                .orElseThrow();
        rows = new float[count * levels.width()];
        products = widest.room(count);
        scores = new float[widest.stride()];
        places = new int[widest.stride() + Arithmetic.BATCH];
        squares = new double[count];
        tuples = new int[count][most * levels.count()];
        spare = new int[most * levels.count()];
        costs = new double[count][most];
        sizes = new int[count];
        Loop.prepare(arithmetic, Loop.PICK);
    }

    /** Searches a stretch of a block. Its rows keep so many tuples between levels, and so many after the last. */
    void search(Block block, int from, int count, int between, int last) {
        double[] row = new double[levels.width()];
        for (int r = 0; r < count; r++) {
            load(block.row(from + r, row), r);
        }
        for (int level = 0; level < levels.count(); level++) {
            pairRows = new int[Math.max(0, level - 1) / RowSums.AT_ONCE * RowSums.AT_ONCE + RowSums.AT_ONCE];
            tables.products[level].multiply(rows, 0, count, products, arithmetic);
            for (int r = 0; r < count; r++) {
                if (!Double.isNaN(squares[r])) {
                    advance(r, level, level + 1 < levels.count() ? between : last);
                }
            }
        }
    }

    private void load(double[] row, int r) {
        for (int c = 0; c < row.length; c++) {
            row[c] = (row[c] - tables.centre[c]) * tables.scale;
        }
        for (int c = 0; c < row.length; c++) {
            rows[r * row.length + c] = (float) row[c];
        }
        double square = Levels.squaredLength(row);
        squares[r] = square < TOO_FAR ? square : Double.NaN;
        costs[r][0] = square;
        sizes[r] = 1;
    }

    private void advance(int r, int level, int kept) {
        beam.clear(kept);
        int[] parents = tuples[r];
        for (int parent = 0; parent < sizes[r]; parent++) {
            score(r, level, parents, parent * levels.count());
            offer(costs[r][parent], parent, levels.get(level).size());
        }
        beam.extend(parents, level, levels.count(), spare);
        tuples[r] = spare;
        spare = parents;
        sizes[r] = beam.size();
        for (int rank = 0; rank < beam.size(); rank++) {
            costs[r][rank] = beam.cost(rank);
        }
    }

    /** What each of a level's codes would add to the cost of one partial sum. */
    private void score(int r, int level, int[] parents, int at) {
        int stride = tables.products[level].stride();
        for (int earlier = 0; earlier < level; earlier++) {
            pairRows[earlier] = (tables.firstRows[earlier] + parents[at + earlier]) * stride;
        }
        RowSums.add(products, r * stride, tables.pairs[level], pairRows, scores, stride, arithmetic);
    }

    private void offer(double cost, int parent, int codes) {
        float limit = parent == 0 ? firstLimit(codes) : (float) (beam.limit() - cost);
        int found = arithmetic.below(scores, 0, Float32Product.padded(codes), limit, words, places);
        for (int i = 0; i < found; i++) {
            if (places[i] < codes) {
                beam.offer(cost + scores[places[i]], parent, places[i]);
            }
        }
    }

    /**
     * A score that enough codes to fill the beam are below, which spares it most of the first parent's. It is just above the greatest of
     * the least scores in that many groups of codes.
     */
    private float firstLimit(int codes) {
        int each = codes / beam.capacity();
        int greatest = Integer.MIN_VALUE;
        for (int group = 0; group < beam.capacity() && each > 0; group++) {
            int least = Integer.MAX_VALUE;
            for (int k = group * each; k < (group + 1) * each; k++) {
                least = Math.min(least, ordered(Float.floatToRawIntBits(scores[k])));
            }
            greatest = Math.max(greatest, least);
        }
        return each == 0 ? Float.POSITIVE_INFINITY : Math.nextUp(Float.intBitsToFloat(ordered(greatest)));
    }

    /** Turns a float32's bits into an integer in the same order, or back. Integers are compared without a branch. */
    private static int ordered(int bits) {
        return bits ^ (bits >> 31 >>> 1);
    }
}
