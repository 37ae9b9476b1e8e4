package fmc.netcdf.series;

import fmc.formats.dates.CalendarDate;
import fmc.netcdf.cf.GridChoice;
import fmc.netcdf.cf.Packing;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read of some files. An empty list asks for all that there is.
 *
 * @param years the first and the last
 */
public record SeriesChoice(
        List<String> variables,
        @Nullable String along,
        GridChoice grid,
        List<Integer> months,
        List<Integer> years,
        @Nullable Repeats repeats,
        Packing.@Nullable Invalid invalid) {
    /** What to do with a date that comes more than once. */
    public enum Repeats {
        /** Keep the step that is given first. */
        FIRST,
        /** Keep them all, as series that follow each other, such as the members of an ensemble. */
        ALL
    }

    boolean has(CalendarDate date) {
        return (months.isEmpty() || months.contains(date.month()))
                && (years.isEmpty()
                        || (date.year() >= Collections.min(years) && date.year() <= Collections.max(years)));
    }
}
