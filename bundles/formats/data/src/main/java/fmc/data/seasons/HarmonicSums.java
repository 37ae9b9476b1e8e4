package fmc.data.seasons;

import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.WeightsAndGaps;
import fmc.formats.dates.CalendarDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The normal equations of {@link Harmonics} for every column: Σ w fᵢ fⱼ and Σ w fᵢ x, over the rows where it has a value x.
 *
 * @param shared Σ w fᵢ fⱼ over all rows
 * @param lacking the same over each column's gaps, for the columns that have any
 * @param sums Σ w fᵢ x, by term and then by column
 */
record HarmonicSums(double[] shared, double[] @Nullable [] lacking, double[][] sums) {
    /** Sums this small a share of the whole are what rounding leaves of nothing. */
    private static final double ROUNDING = 1e-12;

    double[] products(int column) {
        double[] products = shared.clone();
        if (lacking[column] != null) {
            addTo(products, -1, lacking[column]);
        }
        return products[0] > ROUNDING * shared[0] ? products : new double[products.length];
    }

    double[] moments(int column) {
        double[] moments = new double[sums.length];
        Arrays.setAll(moments, t -> sums[t][column]);
        return moments;
    }

    private void lack(int column, double[] products) {
        if (lacking[column] == null) {
            lacking[column] = new double[products.length];
        }
        addTo(lacking[column], 1, products);
    }

    private static void addTo(double[] sums, double factor, double[] terms) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * terms[i];
        }
    }

    /** The pass that gathers them. */
    record Summing(RowDates dates, int terms, int width) implements Pass<HarmonicSums> {
        @Override
        public HarmonicSums empty() {
            return new HarmonicSums(new double[terms * terms], new double[width][], new double[terms][width]);
        }

        @Override
        public void add(HarmonicSums all, Block block) {
            CalendarDate[] days = dates.of(block);
            double[][] weighted = new double[days.length + 1][terms];
            double[][] products = new double[days.length][terms * terms];
            double[] ofBlock = new double[terms * terms];
            for (int r = 0; r < days.length; r++) {
                CalendarDate date = days[r];
                double[] at = date == null ? new double[terms] : Harmonics.terms(date, terms);
                addTo(weighted[r], block.weight(r), at);
                for (int i = 0; i < terms * terms; i++) {
                    products[r][i] = weighted[r][i / terms] * at[i % terms];
                }
                addTo(ofBlock, 1, products[r]);
            }
            addTo(all.shared, 1, ofBlock);
            int[] gaps = addMoments(all.sums, block, weighted);
            for (int c = 0; c < width; c++) {
                if (gaps[c] == days.length) {
                    all.lack(c, ofBlock);
                }
                for (int r = 0; gaps[c] > 0 && gaps[c] < days.length && r < days.length; r++) {
                    if (Double.isNaN(block.get(r, c))) {
                        all.lack(c, products[r]);
                    }
                }
            }
        }

        /** Takes two rows at a time, which halves the writes, and gives each column's number of gaps. */
        private int[] addMoments(double[][] sums, Block block, double[][] weighted) {
            int[] gaps = new int[width];
            double[] first = new double[width];
            double[] second = new double[width];
            double[] origin = new double[width];
            Arithmetic arithmetic = Simd.forRowsOf(block);
            float[] lengths = WeightsAndGaps.lengths(block);
            for (int r = 0; r < block.rows(); r += 2) {
                for (int next = r; next < Math.min(r + 2, block.rows()); next++) {
                    double[] row = next == r ? first : second;
                    arithmetic.centre(block, next, origin, 1, row, 0);
                    if (Float.isNaN(lengths[next])) {
                        zeroGaps(row, gaps);
                    }
                }
                for (int t = 0; t < terms; t++) {
                    Harmonics.add(weighted[r][t], first, weighted[r + 1][t], second, sums[t]);
                }
            }
            return gaps;
        }

        private static void zeroGaps(double[] row, int[] gaps) {
            for (int c = 0; c < row.length; c++) {
                if (Double.isNaN(row[c])) {
                    row[c] = 0;
                    gaps[c]++;
                }
            }
        }

        @Override
        public void merge(HarmonicSums earlier, HarmonicSums later) {
            addTo(earlier.shared, 1, later.shared);
            for (int t = 0; t < terms; t++) {
                addTo(earlier.sums[t], 1, later.sums[t]);
            }
            for (int c = 0; c < width; c++) {
                if (later.lacking[c] != null) {
                    earlier.lack(c, later.lacking[c]);
                }
            }
        }
    }
}
