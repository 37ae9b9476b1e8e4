package fmc.compute.search.sparse;

import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import fmc.compute.simd.RankingLoops;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Finds the few codes that may have the least score c_k + x·v_k for a sparse row x, from inner products in float32.
 *
 * <p>Such a product of n terms is within (n + 2) 2⁻²⁴ ‖x‖ ‖v‖ of the true one. Any code whose score could be among the least within
 * that error, or within the rounding of a float64 sum over every column, is left for the caller to decide in float64.
 */
public final class SparseRanking {
    /** Products of greater lengths could overflow. */
    private static final double HUGE = 0x1p50;

    private final BiasedCodebook vectors;
    private final double factor;
    private final IntToDoubleFunction constant;
    private final Arithmetic arithmetic;
    private final ColumnTable table;

    /** The vectors v_k are a codebook's means times a factor, and {@code constant} gives c_k. */
    public SparseRanking(BiasedCodebook vectors, double factor, IntToDoubleFunction constant, Arithmetic arithmetic) {
        this.vectors = vectors;
        this.factor = factor;
        this.constant = constant;
        this.arithmetic = arithmetic;
        table = new ColumnTable(vectors, factor, arithmetic);
    }

    /** Takes the codes that are left for a row: the first so many of a list, in rising order. */
    public interface Finalists {
        void decide(int row, int[] codes, int count);
    }

    /** Hands over, for each row, every code that could have the least score or, if {@code both}, the next least. */
    public void rank(SparseMatrix rows, boolean both, Finalists finalists) {
        Loop.prepare(arithmetic, Loop.SPARSE_SCORE, Loop.LEAST);
        RowRanking ranking = new RowRanking(rows, table.of(rows), both);
        for (int r = 0; r < rows.rows(); r++) {
            finalists.decide(r, ranking.codes, ranking.list(r));
        }
    }

    /** One thread's ranking of some rows. */
    private final class RowRanking {
        final int[] codes = new int[vectors.size()];
        private final SparseMatrix rows;
        private final ColumnTable.Products source;
        private final boolean both;
        private final double[] constants = new double[codes.length];
        private final double[] lengths = new double[codes.length];
        private final double longest;
        private final double largest;
        private final float[] products = new float[table.stride()];
        private final float[] scores = new float[products.length];

        /** The constants in float32. Places past the last code never win. */
        private final float[] starts = new float[products.length];

        private final float[] offset = new float[1];
        private final int[] keys = new int[2];

        RowRanking(SparseMatrix rows, ColumnTable.Products source, boolean both) {
            this.rows = rows;
            this.source = source;
            this.both = both;
            Arrays.setAll(constants, constant);
            Arrays.setAll(
                    lengths, k -> Math.abs(factor) * Math.sqrt(vectors.sparse().squaredLength(k)));
            longest = Arrays.stream(lengths).max().orElseThrow();
            largest = Arrays.stream(constants).map(Math::abs).max().orElseThrow();
            for (int k = 0; k < starts.length; k++) {
                starts[k] = k < codes.length ? (float) constants[k] : Float.MAX_VALUE / 2;
            }
        }

        /** Lists a row's finalists, and returns their number. */
        int list(int row) {
            double length = Math.sqrt(rows.squaredLength(row));
            if (length > HUGE || longest > HUGE || largest > HUGE * HUGE) {
                Arrays.setAll(codes, k -> k);
                return codes.length;
            }
            source.write(row, products);
            int terms = rows.end(row) - rows.start(row);
            double reach = length + longest;
            double perLength = (terms + 4) * 0x1.4p-24 * length;
            double shared = (rows.width() + 4) * 0x1p-50 * (reach * reach + largest)
                    + 4 * ColumnTable.TINY * (terms + 1) * (reach + ColumnTable.TINY);
            return !both && hasClearWinner(1.1 * (length * longest + largest), perLength * longest + shared)
                    ? 1
                    : listAll(perLength, shared);
        }

        /**
         * Most rows have a code that leads by far. The scores are made positive, and then compared as keys whose last bits are the code.
         *
         * @param most more than any score's size
         * @param error the most that a product is out by
         */
        private boolean hasClearWinner(double most, double error) {
            System.arraycopy(starts, 0, scores, 0, scores.length);
            arithmetic.addScaled(1, products, 0, scores, 0, scores.length);
            offset[0] = (float) most;
            int mask = RankingLoops.mask(scores.length);
            arithmetic.least(scores, offset, 1, scores.length, mask, keys);
            codes[0] = keys[0] & ~mask;
            double lead = (double) Float.intBitsToFloat(keys[1] & mask) - Float.intBitsToFloat(keys[0] | ~mask);
            return keys[0] >= 0 && lead > 2 * (error + 0x1p-21 * most);
        }

        /** A code's score is known to within {@code perLength} times its vector's length, and {@code shared}. */
        private int listAll(double perLength, double shared) {
            double least = Double.POSITIVE_INFINITY;
            double nextLeast = Double.POSITIVE_INFINITY;
            for (int k = 0; k < codes.length; k++) {
                double most = constants[k] + products[k] + perLength * lengths[k];
                if (most < nextLeast) {
                    nextLeast = Math.max(least, most);
                    least = Math.min(least, most);
                }
            }
            double limit = (both ? nextLeast : least) + 2 * shared;
            int count = 0;
            for (int k = 0; k < codes.length; k++) {
                if (constants[k] + products[k] - perLength * lengths[k] <= limit) {
                    codes[count++] = k;
                }
            }
            return count;
        }
    }
}
