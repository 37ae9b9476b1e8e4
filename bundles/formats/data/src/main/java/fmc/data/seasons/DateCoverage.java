package fmc.data.seasons;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.formats.dates.CalendarDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Which days of the year the training rows fall on.
 *
 * @param counts the rows on each of 31 days of each month, and then the rows that follow one from another day of their month
 */
record DateCoverage(double[] counts) {
    static final int MONTHS = 12;
    static final int DAYS = 31;

    static DateCoverage of(Dataset data, RowDates dates) {
        return new DateCoverage(data.sum(MONTHS * DAYS + 1, (sums, block) -> {
            CalendarDate[] days = dates.of(block);
            // The day that the block first has in each month of each year.
            Map<Integer, Integer> firsts = new HashMap<>();
            for (int r = 0; r < days.length; r++) {
                CalendarDate date = days[r];
                if (date != null && block.weight(r) > 0) {
                    sums[slot(date)]++;
                    Integer first = firsts.putIfAbsent(date.year() * MONTHS + date.month(), date.day());
                    sums[MONTHS * DAYS] += first != null && first != date.day() ? 1 : 0;
                }
            }
        }));
    }

    static int slot(CalendarDate date) {
        return (date.month() - 1) * DAYS + date.day() - 1;
    }

    /** Whether no month of any year has rows on two days. */
    boolean isMonthly() {
        return counts[MONTHS * DAYS] == 0;
    }

    /** How many months of the year have rows. */
    int months() {
        return (int) rowsByMonth().filter(rows -> rows > 0).count();
    }

    /** Whether any month of the year, or else any day of it, has several rows. */
    boolean repeats(boolean byMonth) {
        return (byMonth ? rowsByMonth() : Arrays.stream(counts, 0, MONTHS * DAYS)).anyMatch(rows -> rows > 1);
    }

    private DoubleStream rowsByMonth() {
        return IntStream.range(0, MONTHS)
                .mapToDouble(
                        m -> Arrays.stream(counts, m * DAYS, (m + 1) * DAYS).sum());
    }

    /** A row for each month, with 1 on each day that has rows. */
    Matrix seen() {
        return new Matrix(
                MONTHS,
                DAYS,
                Arrays.stream(counts, 0, MONTHS * DAYS).map(Math::signum).toArray());
    }

    static boolean hasMonth(Matrix seen, CalendarDate date) {
        for (int day = 0; day < DAYS; day++) {
            if (seen.get(date.month() - 1, day) > 0) {
                return true;
            }
        }
        return false;
    }
}
