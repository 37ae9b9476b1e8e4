package fmc.model.time;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.formats.cells.Cells;
import fmc.formats.dates.CalendarDate;
import fmc.formats.dates.CfCalendar;
import fmc.formats.dates.DateOrder;
import fmc.ingest.table.Table;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads when each row was, from a column of dates or of numbers.
 *
 * @param column the text that holds the times
 * @param order how it writes dates; null if it holds numbers
 */
record RowClock(String column, @Nullable DateOrder order, CfCalendar calendar) {
    /**
     * A block's rows in time.
     *
     * @param times in seconds, or in the column's own numbers; NaN where a row has none
     * @param months twelve times the year, plus the month from 0; empty without dates
     */
    record Times(double[] times, int[] months) {}

    /** Empty if the rows have no times. An id counts only if it holds dates, and a column that was named must hold times. */
    static Optional<RowClock> of(Table table) {
        String column = Table.present(table.rows(), table.layout().dates());
        if (column == null) {
            return Optional.empty();
        }
        String[] cells = Table.text(table.rows().blocks().get(0), column);
        DateOrder order = DateOrder.of(cells).orElse(null);
        if (order == null && table.layout().times().column() == null) {
            return Optional.empty();
        } else if (order == null
                && !Arrays.stream(cells).allMatch(cell -> Cells.isMissing(cell) || Cells.isNumber(cell))) {
            throw new InputException(
                    "data.time",
                    Cells.show(column) + ", which starts with " + Cells.show(cells[0])
                            + ", holds neither numbers nor dates with one reading; write dates as 2020-01-31");
        }
        CfCalendar stated = CfCalendar.named(table.layout().times().calendar()).orElse(CfCalendar.STANDARD);
        // A table states no calendar, but 30 February shows one.
        boolean thirty = order != null
                && Arrays.stream(cells)
                        .map(order::parse)
                        .anyMatch(date -> date != null && date.month() == 2 && date.day() == 30);
        return Optional.of(new RowClock(column, order, thirty ? CfCalendar.THIRTY_DAY_MONTHS : stated));
    }

    Times read(Block block) {
        String[] cells = Table.text(block, column);
        Times read = new Times(new double[cells.length], new int[order == null ? 0 : cells.length]);
        for (int r = 0; r < cells.length; r++) {
            CalendarDate date = order == null ? null : order.parse(cells[r]);
            if (date != null) {
                read.times[r] = calendar.seconds(date);
                read.months[r] = 12 * date.year() + date.month() - 1;
            } else {
                read.times[r] = order == null && Cells.isNumber(cells[r]) ? Double.parseDouble(cells[r]) : Double.NaN;
            }
        }
        return read;
    }

    /**
     * The usual time from one row to the next: the lower quartile of the steps in the first block, which gaps do not
     * lengthen. It is negative if most rows come before the last, and NaN if no two differ.
     */
    double step(Dataset rows) {
        double[] times = read(rows.blocks().get(0)).times;
        double[] steps = IntStream.range(1, times.length)
                .mapToDouble(r -> times[r] - times[r - 1])
                .filter(step -> Math.abs(step) > 0)
                .toArray();
        double[] sizes = Arrays.stream(steps).map(Math::abs).sorted().toArray();
        return sizes.length == 0
                ? Double.NaN
                : Math.copySign(
                        sizes[sizes.length / 4],
                        Arrays.stream(steps).map(Math::signum).sum());
    }

    /** A step in words. */
    String describe(double step) {
        double size = Math.abs(step);
        if (order == null) {
            return Cells.ofFloat((float) size) + " in " + column;
        }
        double days = size / CalendarDate.DAY;
        long months = Math.round(days / 30.4);
        if (days >= 28
                && days != 7 * Math.rint(days / 7)
                && Math.abs(days - 30.4 * (double) months) < 1.5 + 0.4 * (double) months) {
            return months % 12 == 0 ? counted((double) months / 12, "year") : counted((double) months, "month");
        }
        return days >= 1
                ? counted(days, "day")
                : size >= 3600
                        ? counted(size / 3600, "hour")
                        : size >= 60 ? counted(size / 60, "minute") : counted(size, "second");
    }

    private static String counted(double count, String unit) {
        return Cells.ofFloat((float) count) + " " + unit + (count == 1 ? "" : "s");
    }
}
