package fmc.data.seasons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.source.RowLayout;
import fmc.formats.sheet.ColumnNames;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnomalyTest {
    private static final RowLayout DATED = new RowLayout(List.of(), "day");

    /** Each row is a function of its date. */
    private static Dataset rows(Stream<LocalDate> dates, boolean narrow, Function<LocalDate, double[]> row) {
        List<LocalDate> days = dates.toList();
        List<Block> blocks = Block.split(Matrix.byRow(days.size(), r -> row.apply(days.get(r))), null).stream()
                .map(block -> narrow
                        ? Block.of(block.first(), block.rows(), 0, new float[0])
                                .withValues(block.width(), block.doubles())
                        : block)
                .map(block -> block.withTexts(Map.of(
                        "day",
                        days.stream()
                                .skip(block.first())
                                .limit(block.rows())
                                .map(LocalDate::toString)
                                .toArray(String[]::new))))
                .toList();
        return new Dataset(ColumnNames.positional(blocks.get(0).width()), blocks, Runner.serial());
    }

    private static Stream<LocalDate> years(int first, int count) {
        return LocalDate.of(first, 1, 1).datesUntil(LocalDate.of(first + count, 1, 1));
    }

    private static Dataset anomalies(Anomaly anomaly, Dataset training, Dataset rows) {
        return rows.derived(rows.columns(), anomaly.mapping(training.columns(), anomaly.fit(training, DATED))::apply);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void harmonicsLeaveWhatIsNotSeasonalDespiteGaps(boolean narrow) {
        // The years lie 1 below, on and 1 above the cycle. The second column lacks every spring, and the last two do
        // not vary.
        Dataset rows = rows(years(2001, 3), narrow, day -> {
            double angle = 2 * Math.PI * (day.getDayOfYear() - 1) / 365;
            double value = 280 + 15 * Math.cos(angle - 1) + 2 * Math.sin(3 * angle) + day.getYear() - 2002;
            return new double[] {value, day.getMonthValue() / 3 == 1 ? Double.NaN : value, 101_325.1, Double.NaN};
        });
        Dataset anomalies = anomalies(new Anomaly(null), rows, rows);
        for (int r = 0; r < rows.rows(); r++) {
            double year = Math.floorDiv(r, 365) - 1;
            assertThat(anomalies.row(r))
                    .containsExactly(
                            new double[] {year, Double.isNaN(rows.row(r)[1]) ? Double.NaN : year, 0, Double.NaN},
                            within(narrow ? 1e-4 : 1e-8));
            assertThat(anomalies.row(r)[2]).isEqualTo(anomalies.row(0)[2]);
        }
    }

    @Test
    void monthlyRowsLoseTheirMonthsMeanAndNewRowsTheTrainingMean() {
        Function<LocalDate, double[]> row =
                day -> new double[] {day.getMonthValue() * day.getMonthValue() + 10.0 * (day.getYear() - 2001)};
        Dataset training = rows(years(2001, 2).filter(day -> day.getDayOfMonth() == 15), false, row);
        assertThat(anomalies(new Anomaly(null), training, training).row(3)).containsExactly(-5);
        assertThat(anomalies(new Anomaly(null), training, rows(years(2004, 1), false, row))
                        .row(40))
                .containsExactly(25);
    }

    @Test
    void aLeapDayTakesTheDayBeforeIfTrainingHadNone() {
        Function<LocalDate, double[]> row = day -> new double[] {day.getDayOfMonth()};
        Dataset anomalies = anomalies(
                new Anomaly(Anomaly.Cycle.DAY), rows(years(2001, 2), false, row), rows(years(2004, 1), false, row));
        assertThat(anomalies.pick(new long[] {58, 59, 60}))
                .containsExactly(new double[] {0}, new double[] {1}, new double[] {0});
    }

    @Test
    void whatCannotBeKnownIsRefused() {
        Function<LocalDate, double[]> row = day -> new double[] {day.getDayOfYear()};
        Dataset year = rows(years(2001, 1), false, row);
        Dataset january = rows(years(2001, 2).filter(day -> day.getMonthValue() == 1), false, row);
        assertThatThrownBy(() -> anomalies(new Anomaly(null), january, year))
                .hasMessageContaining("2001-02-01 is in a part of the year");
        assertThatThrownBy(() -> anomalies(new Anomaly(Anomaly.Cycle.DAY), year, year))
                .hasMessageContaining("only zeros");
        assertThatThrownBy(() -> new Anomaly(null).fit(year, RowLayout.NONE)).hasMessageContaining("data.time");
    }
}
