package fmc.data.seasons;

import fmc.formats.dates.CalendarDate;

/** What each column usually is at each time of year. */
interface SeasonalCycle {
    /** Writes the usual values for a date, or gives false if training had no rows from that part of the year. */
    boolean at(CalendarDate date, double[] into);
}
