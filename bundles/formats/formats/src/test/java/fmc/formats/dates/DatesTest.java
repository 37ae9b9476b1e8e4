package fmc.formats.dates;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    @Test
    void theGregorianCalendarIsJavas() {
        CfCalendar calendar = CfCalendar.PROLEPTIC_GREGORIAN;
        long epoch = (long) calendar.seconds(new CalendarDate(1970, 1, 1, 0, 0));
        for (long day = -800_000; day < 200_000; day += 37) {
            assertThat(calendar.date(epoch + day * CalendarDate.DAY).text(false))
                    .isEqualTo(LocalDate.ofEpochDay(day).toString());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "standard, 1582-10-04, 1582-10-15",
        "julian, 1900-02-28, 1900-02-29",
        "gregorian, 1900-02-28, 1900-03-01",
        "noleap, 2000-02-28, 2000-03-01",
        "all_leap, 2001-02-28, 2001-02-29",
        "360_day, 2001-01-30, 2001-02-01",
        "360_day, 2001-02-29, 2001-02-30"
    })
    void eachCalendarHasItsNextDay(String name, String day, String next) {
        CfCalendar calendar = CfCalendar.named(name).orElseThrow();
        long seconds = (long) calendar.seconds(Objects.requireNonNull(DateOrder.reference(day)));
        assertThat(calendar.date(seconds + CalendarDate.DAY).text(false)).isEqualTo(next);
    }

    @ParameterizedTest
    @CsvSource({
        "2020-01-31, 2020-01-31T00:00:00",
        "2020-01-31 06:30:15, 2020-01-31T06:30:15",
        "2020-01-31T06:30:15.25Z, 2020-01-31T06:30:15",
        "2020/1/31 6:30 PM, 2020-01-31T18:30:00",
        "2020-03, 2020-03-01T00:00:00",
        "20200131, 2020-01-31T00:00:00",
        "3.1.2020, 2020-01-03T00:00:00",
        "31-Jan-2020, 2020-01-31T00:00:00",
        "3 March 2020, 2020-03-03T00:00:00",
        "31/01/2020, 2020-01-31T00:00:00",
        "1/31/2020, 2020-01-31T00:00:00"
    })
    void aDateHasOneReading(String cell, String iso) {
        assertThat(Objects.requireNonNull(DateOrder.of(new String[] {cell, ""})
                                .orElseThrow()
                                .parse(cell))
                        .text(true))
                .isEqualTo(iso);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "01/02/2020",
                "2020",
                "2020.5",
                "2020-13-01",
                "1001-2",
                "12-1",
                "20201301",
                "setosa",
                "abcd-ef-gh",
                ""
            })
    void otherCellsAreNoDates(String cell) {
        assertThat(DateOrder.of(new String[] {cell})).isEmpty();
    }
}
