package fmc.netcdf.cf;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.dates.CalendarDate;
import fmc.formats.dates.CfCalendar;
import fmc.formats.dates.DateOrder;
import fmc.netcdf.files.NetcdfFile;
import fmc.netcdf.files.NetcdfVariable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the numbers of a time coordinate into dates, to the nearest second. */
final class TimeUnits {
    private static final Pattern SINCE = Pattern.compile("(?i)([a-z_]+?)s?\\s+since\\s+(.*)");

    /** The units in which CDO writes dates themselves, as 20200131.5. */
    private static final String ABSOLUTE = "day as %Y%m%d.%f";

    /** Beyond this, a time is a fill value or a mistake. It is about three million years. */
    private static final double MOST_SECONDS = 1e14;

    private final NetcdfFile file;
    private final NetcdfVariable time;
    private final CfCalendar calendar;

    TimeUnits(NetcdfFile file, NetcdfVariable time) {
        this.file = file;
        this.time = time;
        String name = time.text("calendar");
        calendar = name.isEmpty()
                ? CfCalendar.STANDARD
                : CfCalendar.named(name)
                        .orElseThrow(() -> fault("the calendar " + Cells.show(name) + ", which is none of "
                                + Arrays.toString(CfCalendar.values())));
    }

    /** Whether a variable holds dates. The Copernicus data store has written them as 20200101, with no units. */
    static boolean holdsDates(NetcdfVariable variable) {
        String units = variable.text("units");
        return SINCE.matcher(units).matches()
                || units.equals(ABSOLUTE)
                || (units.isEmpty() && variable.name().equals("date") && variable.isAxis());
    }

    CfCalendar calendar() {
        return calendar;
    }

    List<CalendarDate> dates() {
        double[] values = CfCoordinates.values(file, time);
        for (int step = 0; step < values.length; step++) {
            if (!Double.isFinite(values[step])) {
                throw fault("no value at step " + (step + 1) + ", as if the file had not been written to its end");
            }
        }
        Matcher units = SINCE.matcher(time.text("units"));
        if (!units.matches()) {
            return Arrays.stream(values).mapToObj(this::absolute).toList();
        }
        CalendarDate origin = origin(units.group(2));
        String unit = units.group(1).toLowerCase(Locale.ROOT);
        if (unit.equals("month") || unit.equals("year")) {
            return Arrays.stream(values)
                    .mapToObj(value -> afterMonths(origin, unit.equals("year") ? 12 * value : value))
                    .toList();
        }
        double start = calendar.seconds(origin);
        double seconds = seconds(unit);
        return Arrays.stream(values)
                .mapToObj(value -> at(start + value * seconds))
                .toList();
    }

    private double seconds(String unit) {
        return switch (unit) {
            case "week" -> 7 * CalendarDate.DAY;
            case "day", "d" -> CalendarDate.DAY;
            case "hour", "hr", "h" -> 3600;
            case "minute", "min" -> 60;
            case "second", "sec", "s" -> 1;
            case "millisecond", "msec", "m" -> 1e-3;
            case "microsecond", "u" -> 1e-6;
            case "nanosecond", "n" -> 1e-9;
            default ->
                throw fault("the units " + Cells.show(time.text("units")) + ", which count no known unit of time");
        };
    }

    /** In the standard and Julian calendars, CF has no year 0, so its −1 is the astronomers' 0. */
    private CalendarDate origin(String text) {
        CalendarDate date = DateOrder.reference(text);
        boolean skipsZero = calendar == CfCalendar.STANDARD || calendar == CfCalendar.JULIAN;
        if (date != null && skipsZero && date.year() <= 0) {
            date = date.year() == 0
                    ? null
                    : new CalendarDate(date.year() + 1, date.month(), date.day(), date.second(), date.offset());
        }
        if (date == null || !calendar.has(date)) {
            throw fault("units that count from " + Cells.show(text) + ", which is no date in the " + calendar
                    + " calendar");
        }
        return date;
    }

    /** Months are the calendar's own, and a fraction is of the month that is reached. */
    private CalendarDate afterMonths(CalendarDate origin, double months) {
        double whole = Math.floor(months);
        double start = monthStart(origin, whole);
        double length = monthStart(origin, whole + 1) - start;
        double day = Math.min((origin.day() - 1.0) * CalendarDate.DAY, length - CalendarDate.DAY);
        return at(start + day + origin.second() - origin.offset() + (months - whole) * length);
    }

    private double monthStart(CalendarDate origin, double later) {
        int month = (int) (12.0 * origin.year() + origin.month() - 1 + later);
        return calendar.seconds(new CalendarDate(Math.floorDiv(month, 12), Math.floorMod(month, 12) + 1, 1, 0, 0));
    }

    private CalendarDate absolute(double value) {
        int whole = (int) value;
        CalendarDate date = DateOrder.reference(whole / 10_000 + "-" + whole / 100 % 100 + "-" + whole % 100);
        if (date == null || !calendar.has(date)) {
            throw fault("the value " + Cells.of(value) + ", which is no date of the form 20200131");
        }
        return at(calendar.seconds(date) + (value - whole) * CalendarDate.DAY);
    }

    private CalendarDate at(double seconds) {
        if (Math.abs(seconds) > MOST_SECONDS) {
            throw fault("a value that lies millions of years away");
        }
        return calendar.date(Math.round(seconds));
    }

    private InputException fault(String problem) {
        return file.file().fault("its time, " + Cells.show(time.name()) + ", has " + problem + "; correct the file");
    }
}
