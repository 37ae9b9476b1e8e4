package fmc.data.seasons;

import fmc.formats.dates.CalendarDate;

/** What each column usually is at each time of year. */
interface SeasonalCycle {
    /** Whether training had rows from a date's part of the year. */
    boolean covers(CalendarDate date);

    /** Takes the usual values for a date that is covered from a row. */
    void subtract(CalendarDate date, double[] row);

    void subtract(CalendarDate date, float[] row);
}
