package fmc.compute.stats;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.api.data.SparseMatrix;
import java.util.Arrays;
import java.util.Objects;

/** Measures the columns of sparse rows with no gaps from their entries, and accounts for all the zeros at the end. */
public final class SparseColumns {
    private SparseColumns() {}

    /** Each column's least and greatest value. */
    public record Extremes(double[] min, double[] max) {}

    static ColumnStatistics statistics(Dataset data) {
        int width = data.width();
        double weight = WeightsAndGaps.of(data).weight();
        Extremes extremes = extremes(data, true);
        double[] mean = moments(data, new double[width]);
        Arrays.setAll(mean, c -> c < width && weight > 0 ? mean[c] / weight : 0);
        double[] sums = moments(data, mean);
        double[] variance = new double[width];
        for (int c = 0; c < width; c++) {
            if (extremes.min[c] == extremes.max[c]) {
                mean[c] = extremes.min[c];
            } else if (weight > 0) {
                boolean mayHaveZeros = extremes.min[c] <= 0 && extremes.max[c] >= 0;
                double zeros = mayHaveZeros ? Math.max(0, weight - sums[2 * width + c]) : 0;
                variance[c] = (sums[width + c] + zeros * mean[c] * mean[c]) / weight;
            }
        }
        return new ColumnStatistics(Arrays.copyOf(mean, width), variance, extremes.min, extremes.max);
    }

    /** Over each column's entries, one array after another: Σ w x, Σ w (x − centre)², and Σ w. */
    private static double[] moments(Dataset data, double[] centres) {
        int width = data.width();
        return data.sum(3 * width, (sums, block) -> {
            SparseMatrix rows = Objects.requireNonNull(block.sparse());
            for (int r = 0; r < rows.rows(); r++) {
                addMoments(rows, r, block.weight(r), centres, sums);
            }
        });
    }

    private static void addMoments(SparseMatrix rows, int row, double weight, double[] centres, double[] sums) {
        for (int i = rows.start(row); i < rows.end(row); i++) {
            int c = rows.column(i);
            double offset = rows.value(i) - centres[c];
            sums[c] += weight * rows.value(i);
            sums[rows.width() + c] += weight * offset * offset;
            sums[2 * rows.width() + c] += weight;
        }
    }

    /** {@code weighted} leaves out the rows whose weight is zero. */
    public static Extremes extremes(Dataset data, boolean weighted) {
        int width = data.width();
        Tally tally = data.reduce(() -> new TallyPass(width, weighted));
        for (int c = 0; c < width; c++) {
            if (tally.counts[c] < tally.counts[width]) {
                tally.widen(c, 0, 0);
            }
        }
        return new Extremes(tally.min, tally.max);
    }

    /** The extremes of each column's entries, and their number. The number of rows comes after those. */
    private record Tally(double[] min, double[] max, long[] counts) {
        void widen(int column, double low, double high) {
            if (low < min[column]) {
                min[column] = low;
            }
            if (high > max[column]) {
                max[column] = high;
            }
        }

        void add(SparseMatrix rows, int row) {
            for (int i = rows.start(row); i < rows.end(row); i++) {
                widen(rows.column(i), rows.value(i), rows.value(i));
                counts[rows.column(i)]++;
            }
            counts[min.length]++;
        }
    }

    private record TallyPass(int width, boolean weighted) implements Pass<Tally> {
        @Override
        public Tally empty() {
            Tally none = new Tally(new double[width], new double[width], new long[width + 1]);
            Arrays.fill(none.min, Double.POSITIVE_INFINITY);
            Arrays.fill(none.max, Double.NEGATIVE_INFINITY);
            return none;
        }

        @Override
        public void add(Tally tally, Block block) {
            SparseMatrix rows = Objects.requireNonNull(block.sparse());
            for (int r = 0; r < rows.rows(); r++) {
                if (!weighted || block.weight(r) > 0) {
                    tally.add(rows, r);
                }
            }
        }

        @Override
        public void merge(Tally earlier, Tally later) {
            for (int c = 0; c < width; c++) {
                earlier.widen(c, later.min[c], later.max[c]);
            }
            Arrays.setAll(earlier.counts, c -> earlier.counts[c] + later.counts[c]);
        }

        @Override
        public long grain() {
            return width;
        }
    }
}
