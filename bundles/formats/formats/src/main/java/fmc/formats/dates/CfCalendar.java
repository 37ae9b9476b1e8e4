package fmc.formats.dates;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The calendars of the CF conventions, section 4.4. Years are astronomical, so the year before 1 is 0. */
public enum CfCalendar {
    /** Julian until 4 October 1582, and Gregorian from the next day, which was 15 October. */
    STANDARD("standard", "gregorian"),
    PROLEPTIC_GREGORIAN("proleptic_gregorian"),
    JULIAN("julian"),
    NO_LEAP("noleap", "365_day", "no_leap", "365"),
    ALL_LEAP("all_leap", "366_day", "366"),
    THIRTY_DAY_MONTHS("360_day", "360");

    private static final int[] DAYS_BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};

    /** 15 October 1582, as yyyymmdd. */
    private static final int FIRST_GREGORIAN = 1582_10_15;

    private final String names;

    CfCalendar(String... names) {
        this.names = String.join(" ", names);
    }

    public static Optional<CfCalendar> named(String name) {
        String wanted = name.strip().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(calendar -> List.of(calendar.names.split(" ")).contains(wanted))
                .findFirst();
    }

    /** The days of a common year that come before a month, which is from 1 to 12. */
    public static int daysBefore(int month) {
        return DAYS_BEFORE_MONTH[month - 1];
    }

    /** Whether this calendar has such a day. */
    public boolean has(CalendarDate date) {
        int month = date.month();
        long start = days(date.year(), month, date.day());
        boolean skipped = this == STANDARD && date.year() == 1582 && month == 10 && date.day() > 4 && date.day() < 15;
        return !skipped && start < days(date.year() + month / 12, month % 12 + 1, 1);
    }

    /** The seconds from a fixed moment to a date. */
    public double seconds(CalendarDate date) {
        return (double) days(date.year(), date.month(), date.day()) * CalendarDate.DAY + date.second() - date.offset();
    }

    /** Undoes {@link #seconds}, in UTC. */
    public CalendarDate date(long seconds) {
        long days = Math.floorDiv(seconds, CalendarDate.DAY);
        int year = (int) (days / (this == THIRTY_DAY_MONTHS ? 360 : 365));
        while (days(year, 1, 1) > days) {
            year--;
        }
        while (days(year + 1, 1, 1) <= days) {
            year++;
        }
        int month = 12;
        while (days(year, month, 1) > days) {
            month--;
        }
        int day = (int) (days - days(year, month, 1)) + 1;
        boolean reformed = this == STANDARD && year == 1582 && month == 10 && day > 4;
        return new CalendarDate(year, month, reformed ? day + 10 : day, Math.floorMod(seconds, CalendarDate.DAY), 0);
    }

    /** The days since 1 January of the year 0. Julian and Gregorian dates of one day give one number. */
    private long days(int year, int month, int day) {
        long common = 365L * year + daysBefore(month) + day - 1;
        // The last year whose 29 February, if it has one, lies before the date.
        int passed = month > 2 ? year : year - 1;
        long julian = common + Math.floorDiv(passed, 4) - 1;
        long gregorian = julian + 2 - Math.floorDiv(passed, 100) + Math.floorDiv(passed, 400);
        return switch (this) {
            case STANDARD -> 10_000L * year + 100L * month + day < FIRST_GREGORIAN ? julian : gregorian;
            case PROLEPTIC_GREGORIAN -> gregorian;
            case JULIAN -> julian;
            case NO_LEAP -> common;
            case ALL_LEAP -> common + passed + 1;
            case THIRTY_DAY_MONTHS -> 360L * year + 30L * (month - 1) + day - 1;
        };
    }

    @Override
    public String toString() {
        return names.split(" ", 2)[0];
    }
}
