package fmc.formats.dates;

import java.util.Comparator;

/**
 * A date and a time of day in any {@link CfCalendar}, so February may have 30 days.
 *
 * @param second of the day
 * @param offset the seconds by which its time zone is ahead of UTC
 */
public record CalendarDate(int year, int month, int day, double second, int offset) {
    public static final int DAY = 86_400;

    public static final Comparator<CalendarDate> IN_ORDER = Comparator.comparingInt(CalendarDate::year)
            .thenComparingInt(CalendarDate::month)
            .thenComparingInt(CalendarDate::day)
            .thenComparingDouble(CalendarDate::second);

    /** As 2020-01-31, or as 2020-01-31T06:00:00 with the time. */
    public String text(boolean withTime) {
        StringBuilder text = new StringBuilder(year < 0 ? "-" : "");
        pad(text, Math.abs(year), 4).append('-');
        pad(pad(text, month, 2).append('-'), day, 2);
        if (withTime) {
            int whole = (int) second;
            pad(text.append('T'), whole / 3600, 2).append(':');
            pad(pad(text, whole / 60 % 60, 2).append(':'), whole % 60, 2);
        }
        return text.toString();
    }

    private static StringBuilder pad(StringBuilder text, int value, int digits) {
        String plain = Integer.toString(value);
        return text.append("0".repeat(Math.max(0, digits - plain.length()))).append(plain);
    }
}
