package fmc.ingest.table;

import fmc.formats.dates.CfCalendar;
import org.jspecify.annotations.Nullable;

/**
 * How rows lie in time.
 *
 * @param column the column of dates or of steps, unless that is the id or there is none
 * @param ordered whether the user says that each row follows the one before it
 * @param calendar as the CF conventions name it
 */
public record RowTimes(TrainedColumns.@Nullable Field column, boolean ordered, String calendar) {
    public static final RowTimes UNKNOWN = new RowTimes(null, false, CfCalendar.STANDARD.toString());
}
