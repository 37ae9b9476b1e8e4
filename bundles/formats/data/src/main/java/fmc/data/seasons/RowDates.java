package fmc.data.seasons;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.formats.cells.Cells;
import fmc.formats.dates.CalendarDate;
import fmc.formats.dates.DateOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the rows' dates from a column of text. */
record RowDates(String column, DateOrder order) {
    private static final String CURE = "; name a column of dates such as 2020-01-31 in data.time";

    static RowDates in(Dataset data, @Nullable String column) {
        String[] cells = column == null ? null : data.blocks().get(0).texts().get(column);
        if (column == null || cells == null) {
            throw new InputException("needs a date for each row" + CURE);
        }
        return new RowDates(
                column,
                DateOrder.of(cells)
                        .orElseThrow(() -> new InputException(
                                "needs a date for each row, but " + Cells.show(column) + ", which starts with "
                                        + Cells.show(cells[0]) + ", does not hold dates with one reading" + CURE)));
    }

    /** Each row's date. Only a row with no values may have none. */
    @Nullable
    CalendarDate[] of(Block block) {
        String[] cells = block.texts().get(column);
        if (cells == null) {
            throw new InputException(
                    "needs a date for each row, and the data has no column " + Cells.show(column) + CURE);
        }
        @Nullable CalendarDate[] dates = new CalendarDate[cells.length];
        for (int r = 0; r < cells.length; r++) {
            dates[r] = order.parse(cells[r]);
            if (dates[r] == null && !Arrays.stream(block.row(r)).allMatch(Double::isNaN)) {
                throw new InputException(
                        "row " + (block.first() + r + 1) + " of the data",
                        Cells.show(cells[r]) + " in " + Cells.show(column)
                                + " is no date; write it as 2020-01-31, or remove the row");
            }
        }
        return dates;
    }
}
