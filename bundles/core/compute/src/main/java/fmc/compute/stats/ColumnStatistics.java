package fmc.compute.stats;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Each column's weighted statistics, over the rows that have a value in it and a weight above zero.
 *
 * @param mean 0 for a column with no such row, as is its variance
 * @param variance about the mean, divided by the weight; exactly 0 where min = max
 */
public record ColumnStatistics(double[] mean, double[] variance, double[] min, double[] max) {
    public static ColumnStatistics of(Dataset data) {
        return data.memo(
                ColumnStatistics.class, () -> data.isSparse() ? SparseColumns.statistics(data) : measure(data));
    }

    private static ColumnStatistics measure(Dataset data) {
        int width = data.width();
        double work = (double) data.rows() * width;
        Sums sums = data.reduce(() -> new Pass<Sums>() {
            private final Arithmetic arithmetic = Simd.forWork(work);

            @Override
            public Sums empty() {
                return new Sums(width);
            }

            @Override
            public void add(Sums statistics, Block block) {
                statistics.merge(block.memo(Sums.class, () -> new Sums(block, arithmetic)));
            }

            @Override
            public void merge(Sums earlier, Sums later) {
                earlier.merge(later);
            }
        });
        double[] variance = new double[width];
        for (int c = 0; c < width; c++) {
            if (sums.min[c] == sums.max[c]) {
                sums.mean[c] = sums.min[c];
            } else if (sums.observed[c] > 0) {
                variance[c] = sums.scatter[c] / sums.observed[c];
            }
        }
        return new ColumnStatistics(sums.mean, variance, sums.min, sums.max);
    }

    public double totalVariance() {
        return Arrays.stream(variance).sum();
    }

    /** Two passes within a block, and Chan's update between blocks, so data far from zero keeps its variance. */
    private static final class Sums implements Serializable {
        private static final long serialVersionUID = 1;
        final double[] observed;
        final double[] mean;
        final double[] scatter;
        final double[] min;
        final double[] max;

        Sums(int width) {
            observed = new double[width];
            mean = new double[width];
            scatter = new double[width];
            min = new double[width];
            max = new double[width];
            Arrays.fill(min, Double.POSITIVE_INFINITY);
            Arrays.fill(max, Double.NEGATIVE_INFINITY);
        }

        Sums(Block block, Arithmetic arithmetic) {
            this(block.width());
            if (!WeightsAndGaps.of(block).gaps() && block.weights() == null) {
                addWhole(block, arithmetic);
                return;
            }
            double[] row = new double[block.width()];
            for (int r = 0; r < block.rows(); r++) {
                addValues(block.row(r, row), block.weight(r));
            }
            for (int c = 0; c < row.length; c++) {
                mean[c] = observed[c] > 0 ? mean[c] / observed[c] : 0;
            }
            for (int r = 0; r < block.rows(); r++) {
                addScatter(block.row(r, row), block.weight(r));
            }
        }

        /** First the sums, and then the errors of the rows as one code's cell about its mean. */
        private void addWhole(Block block, Arithmetic arithmetic) {
            Arrays.fill(observed, block.rows());
            int step = CodeSums.rowsInCache(mean.length);
            for (int from = 0; from < block.rows(); from += step) {
                arithmetic.summarise(block, from, Math.min(block.rows(), from + step), mean, min, max);
            }
            for (int c = 0; c < mean.length; c++) {
                mean[c] /= block.rows();
            }
            CodeSums cell = new CodeSums(new BiasedCodebook(Matrix.of(mean)), arithmetic);
            System.arraycopy(cell.addDense(block, new int[block.rows()]), 0, scatter, 0, mean.length);
        }

        private void addValues(double[] row, double share) {
            for (int c = 0; c < row.length; c++) {
                double x = row[c];
                if (!Double.isNaN(x) && share > 0) {
                    observed[c] += share;
                    mean[c] += share * x;
                    min[c] = x < min[c] ? x : min[c];
                    max[c] = x > max[c] ? x : max[c];
                }
            }
        }

        private void addScatter(double[] row, double share) {
            for (int c = 0; c < row.length && share > 0; c++) {
                double offset = row[c] - mean[c];
                scatter[c] += Double.isNaN(offset) ? 0 : share * offset * offset;
            }
        }

        void merge(Sums other) {
            for (int c = 0; c < mean.length; c++) {
                if (other.observed[c] > 0) {
                    double share = other.observed[c] / (observed[c] + other.observed[c]);
                    double offset = other.mean[c] - mean[c];
                    scatter[c] += other.scatter[c] + offset * share * observed[c] * offset;
                    mean[c] += offset * share;
                    observed[c] += other.observed[c];
                    min[c] = Math.min(min[c], other.min[c]);
                    max[c] = Math.max(max[c], other.max[c]);
                }
            }
        }
    }
}
