package fmc.data.seasons;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.formats.dates.CalendarDate;
import java.util.Arrays;

/**
 * Each column's weighted mean in each month of the year, or on each calendar day. Where a column had no value then, its mean
 * over all rows stands in.
 *
 * @param means a row for each month, or 31 for each
 * @param seen the days that training had
 */
record CalendarMeans(Matrix means, Matrix seen, boolean monthly) implements SeasonalCycle {
    /** Every calendar has the days up to this one in every month. */
    private static final int SHORTEST_MONTH = 28;

    static Matrix fit(Dataset data, RowDates dates, boolean monthly) {
        int width = data.width();
        int slots = DateCoverage.MONTHS * (monthly ? 1 : DateCoverage.DAYS);
        int size = Math.multiplyExact(slots, width);
        // The weighted sums, and then the weights.
        double[] sums = data.sum(Math.multiplyExact(2, size), (into, block) -> {
            CalendarDate[] days = dates.of(block);
            double[] row = new double[width];
            for (int r = 0; r < days.length; r++) {
                CalendarDate date = days[r];
                if (date != null) {
                    add(
                            block.row(r, row),
                            block.weight(r),
                            into,
                            width * (monthly ? date.month() - 1 : DateCoverage.slot(date)));
                }
            }
        });
        double[] totals = new double[2 * width];
        for (int i = 0; i < size; i++) {
            totals[i % width] += sums[i];
            totals[width + i % width] += sums[size + i];
        }
        Matrix means = new Matrix(slots, width);
        Arrays.setAll(
                means.values(),
                i -> sums[size + i] > 0
                        ? sums[i] / sums[size + i]
                        : totals[width + i % width] > 0 ? totals[i % width] / totals[width + i % width] : 0);
        return means;
    }

    private static void add(double[] row, double weight, double[] sums, int start) {
        int weights = sums.length / 2;
        for (int c = 0; c < row.length; c++) {
            if (!Double.isNaN(row[c])) {
                sums[start + c] += weight * row[c];
                sums[weights + start + c] += weight;
            }
        }
    }

    /** The row of the means for a date. A day that training lacked, such as 29 February, takes the last one of its month that it had. */
    private int slot(CalendarDate date) {
        int slot = DateCoverage.slot(date);
        for (int day = date.day(); day > SHORTEST_MONTH && seen.values()[slot] == 0; day--) {
            slot--;
        }
        return monthly ? date.month() - 1 : slot;
    }

    @Override
    public boolean covers(CalendarDate date) {
        return monthly ? DateCoverage.hasMonth(seen, date) : seen.values()[slot(date)] > 0;
    }

    @Override
    public void subtract(CalendarDate date, double[] row) {
        int slot = slot(date);
        for (int c = 0; c < row.length; c++) {
            row[c] -= means.get(slot, c);
        }
    }

    @Override
    public void subtract(CalendarDate date, float[] row) {
        int slot = slot(date);
        for (int c = 0; c < row.length; c++) {
            row[c] = (float) (row[c] - means.get(slot, c));
        }
    }
}
