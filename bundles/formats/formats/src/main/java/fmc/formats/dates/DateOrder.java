package fmc.formats.dates;

import fmc.formats.cells.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes its dates. 2020-01-31, 2020/1/31, 2020-01, 20200131, 31.1.2020 and 31 Jan 2020 have one reading, each
 * with or without a time. The order matters only for 01/02/2020 and 01-02-2020.
 */
public enum DateOrder {
    /** It does not read those two forms. */
    UNAMBIGUOUS,
    DAY_FIRST,
    MONTH_FIRST;

    private static final String MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec ";

    private static final String TIME =
            "(?:(?:T|_|\\s+)(\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?(?:\\.\\d*)?))?)?\\s*([AP]M)?)?"
                    + "\\s*(?:Z|UTC|GMT)?\\s*(?:([+-]|(?<=\\s)(?=0))(\\d\\d?):?(\\d\\d)?)?";

    private static final Pattern YEAR_FIRST = form("(-?\\d{4,6})[-/.](\\d\\d|\\d(?=[-/.]))(?:[-/.](\\d\\d?))?");
    private static final Pattern SHORT_YEAR_FIRST = form("(-?\\d{1,6})-(\\d\\d?)(?:-(\\d\\d?))?");
    private static final Pattern COMPACT = form("([12]\\d{3})(\\d\\d)(\\d\\d)");
    private static final Pattern DAY_THEN_MONTH = form("(\\d\\d?)[-. ](\\p{Alpha}{3,9}|(?<=\\.)\\d\\d?)[-. ](\\d{4})");
    private static final Pattern EITHER = form("(\\d\\d?)[-/](\\d\\d?)[-/](\\d{4})");

    private static Pattern form(String date) {
        return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
    }

    /** The one order in which all these cells are dates, but for missing ones. It is empty if the cells do not decide. */
    public static Optional<DateOrder> of(String[] cells) {
        List<String> present =
                Arrays.stream(cells).filter(cell -> !Cells.isMissing(cell)).toList();
        // 2020.1 is a number.
        if (present.isEmpty() || (present.get(0).contains(".") && Cells.isNumber(present.get(0)))) {
            return Optional.empty();
        }
        Predicate<DateOrder> fits = order -> present.stream().allMatch(cell -> order.parse(cell) != null);
        if (fits.test(UNAMBIGUOUS)) {
            return Optional.of(UNAMBIGUOUS);
        }
        List<DateOrder> fitting = Stream.of(DAY_FIRST, MONTH_FIRST).filter(fits).toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    /** The date after "since" in a time's units, whose year may be as short as in 1-1-1; or null. */
    public static @Nullable CalendarDate reference(String text) {
        CalendarDate date = read(SHORT_YEAR_FIRST, text.strip(), 1, 2, 3);
        return date != null ? date : UNAMBIGUOUS.parse(text);
    }

    /** Null if the cell is no date. */
    public @Nullable CalendarDate parse(String cell) {
        CalendarDate date = plainIso(cell);
        if (date != null) {
            return date;
        }
        String text = cell.strip();
        date = read(YEAR_FIRST, text, 1, 2, 3);
        date = date != null ? date : read(COMPACT, text, 1, 2, 3);
        date = date != null ? date : read(DAY_THEN_MONTH, text, 3, 2, 1);
        if (date != null || this == UNAMBIGUOUS) {
            return date;
        }
        return this == DAY_FIRST ? read(EITHER, text, 3, 2, 1) : read(EITHER, text, 3, 1, 2);
    }

    /** Reads 2020-01-31 and 2020-01-31 06:00:00 without a pattern, which would take longer than reading the row. */
    private static @Nullable CalendarDate plainIso(String cell) {
        boolean timed = cell.length() == 19 && cell.charAt(13) == ':' && cell.charAt(16) == ':';
        if (!(timed || cell.length() == 10) || cell.charAt(4) != '-' || cell.charAt(7) != '-') {
            return null;
        }
        int year = digits(cell, 0, 4);
        int second = timed ? 3600 * digits(cell, 11, 13) + 60 * digits(cell, 14, 16) + digits(cell, 17, 19) : 0;
        return year < 0 ? null : checked(year, digits(cell, 5, 7), digits(cell, 8, 10), second, 0);
    }

    /** Far below zero if they are not all digits. */
    private static int digits(String text, int from, int to) {
        int value = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -500_000;
            }
            value = 10 * value + digit;
        }
        return value;
    }

    /** The last three say which of the pattern's groups each part is. */
    private static @Nullable CalendarDate read(Pattern form, String text, int year, int month, int day) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        int hour = whole(parts.group(4), 0);
        if (parts.group(7) != null) {
            hour = hour % 12 + (parts.group(7).equalsIgnoreCase("PM") ? 12 : 0);
        }
        double second = 3600 * hour
                + 60 * whole(parts.group(5), 0)
                + (parts.group(6) == null ? 0 : Double.parseDouble(parts.group(6)));
        int offset = ("-".equals(parts.group(8)) ? -1 : 1)
                * (3600 * whole(parts.group(9), 0) + 60 * whole(parts.group(10), 0));
        return checked(
                whole(parts.group(year), 0), month(parts.group(month)), whole(parts.group(day), 1), second, offset);
    }

    private static int month(String text) {
        return text.length() < 3
                ? Integer.parseInt(text)
                : Math.floorDiv(MONTH_NAMES.indexOf(text.substring(0, 3).toLowerCase(Locale.ROOT) + " "), 4) + 1;
    }

    private static int whole(@Nullable String text, int otherwise) {
        return text == null ? otherwise : Integer.parseInt(text);
    }

    private static @Nullable CalendarDate checked(int year, int month, int day, double second, int offset) {
        return month < 1 || month > 12 || day < 1 || day > 31 || second < 0 || second > CalendarDate.DAY
                ? null
                : new CalendarDate(year, month, day, second, offset);
    }
}
