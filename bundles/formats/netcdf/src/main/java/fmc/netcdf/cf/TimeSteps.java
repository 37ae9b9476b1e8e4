package fmc.netcdf.cf;

import fmc.formats.dates.CalendarDate;
import fmc.formats.dates.CfCalendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one variable in one file. They have dates in a calendar, or else numbers.
 *
 * @param name of the column of ids
 */
public record TimeSteps(String name, @Nullable CfCalendar calendar, List<CalendarDate> dates, double[] numbers) {
    /** The column of dates, whatever a file calls its own, so that files and models agree. */
    static final String DATES = "time";

    public int count() {
        return calendar == null ? numbers.length : dates.size();
    }
}
