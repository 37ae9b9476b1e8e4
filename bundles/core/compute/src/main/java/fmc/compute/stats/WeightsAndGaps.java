package fmc.compute.stats;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;

/**
 * What training must know of the rows, from one quick pass.
 *
 * @param weight the total weight of the rows that have any value
 * @param cells the same, with each row counted by the share of its values that are not missing
 * @param gaps whether any value is missing
 * @param weighted whether any row has a weight of its own
 * @param longest the greatest squared length of a row
 */
public record WeightsAndGaps(double weight, double cells, boolean gaps, boolean weighted, double longest) {
    public static WeightsAndGaps of(Dataset data) {
        return data.memo(WeightsAndGaps.class, () -> measure(data));
    }

    private static WeightsAndGaps measure(Dataset data) {
        WeightsAndGaps[] all = {new WeightsAndGaps(0, 0, false, false, 0)};
        data.inOrder(WeightsAndGaps::of, part -> all[0] = all[0].plus(part));
        return all[0];
    }

    private WeightsAndGaps plus(WeightsAndGaps later) {
        return new WeightsAndGaps(
                weight + later.weight,
                cells + later.cells,
                gaps || later.gaps,
                weighted || later.weighted,
                Math.max(longest, later.longest));
    }

    public static WeightsAndGaps of(Block block) {
        return scanned(block).coverage;
    }

    /** Each row's squared length; NaN if it has gaps. */
    public static float[] lengths(Block block) {
        return scanned(block).lengths;
    }

    private static Scanned scanned(Block block) {
        return block.memo(Scanned.class, () -> new Scanned(block));
    }

    private static final class Scanned {
        /** Rows are measured this many at a time, which gets the loop compiled sooner. */
        private static final int CHUNK = 32;

        final WeightsAndGaps coverage;
        final float[] lengths;
        private double weight;
        private double cells;
        private double longest;
        private boolean gaps;

        Scanned(Block block) {
            lengths = new float[block.rows()];
            IntToDoubleFunction squaredLength = squaredLengths(block);
            for (int from = 0; from < lengths.length; from += CHUNK) {
                scan(block, squaredLength, from, Math.min(lengths.length, from + CHUNK));
            }
            coverage = new WeightsAndGaps(weight, cells, gaps, block.weights() != null, longest);
        }

        private void scan(Block block, IntToDoubleFunction squaredLength, int from, int to) {
            for (int r = from; r < to; r++) {
                double length = squaredLength.applyAsDouble(r);
                lengths[r] = (float) length;
                if (Double.isNaN(length)) {
                    addGapped(block.row(r), block.weight(r));
                } else {
                    weight += block.weight(r);
                    cells += block.weight(r);
                    longest = length > longest ? length : longest;
                }
            }
        }

        private void addGapped(double[] row, double share) {
            int observed = BiasedCodebook.observed(row);
            double length = 0;
            for (double value : row) {
                length += Double.isNaN(value) ? 0 : value * value;
            }
            gaps = true;
            weight += observed > 0 ? share : 0;
            cells += (double) observed / row.length * share;
            longest = Math.max(length, longest);
        }
    }

    private static IntToDoubleFunction squaredLengths(Block block) {
        SparseMatrix sparse = block.sparse();
        int width = block.width();
        if (sparse != null) {
            return sparse::squaredLength;
        } else if (width >= Arithmetic.LONG_ROW) {
            Arithmetic arithmetic = Simd.forRowsOf(block);
            double[] origin = new double[width];
            double[] parts = new double[Arithmetic.PARTS];
            return r -> arithmetic.squaredDistance(block, r, origin, 0, parts);
        }
        float[] floats = block.floats();
        return floats != null
                ? r -> length(floats, r * width, (r + 1) * width)
                : r -> length(Objects.requireNonNull(block.doubles()), r * width, (r + 1) * width);
    }

    /** Two sums at once, so that neither waits for the other. */
    private static double length(float[] values, int from, int to) {
        double even = 0;
        double odd = 0;
        int i = from;
        for (; i < to - 1; i += 2) {
            even += (double) values[i] * values[i];
            odd += (double) values[i + 1] * values[i + 1];
        }
        return even + odd + (i < to ? (double) values[i] * values[i] : 0);
    }

    private static double length(double[] values, int from, int to) {
        double even = 0;
        double odd = 0;
        int i = from;
        for (; i < to - 1; i += 2) {
            even += values[i] * values[i];
            odd += values[i + 1] * values[i + 1];
        }
        return even + odd + (i < to ? values[i] * values[i] : 0);
    }
}
