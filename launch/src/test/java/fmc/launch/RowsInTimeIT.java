package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Frequencies, spells and transitions of small tables, whose answers can be counted from the rows. */
class RowsInTimeIT {
    /** With 5 January missing, the low code has spells of 3, 1 and 1 days, and the high one of 2 and 1. */
    private static final List<String> DAYS = List.of(
            "2000-12-30,0",
            "2000-12-31,0",
            "2001-01-01,0",
            "2001-01-02,9",
            "2001-01-03,9",
            "2001-01-04,0",
            "2001-01-06,0",
            "2001-01-07,9");

    private final TestFolder scratch = new TestFolder();
    private int files;

    private Path table(String header, List<String> rows) throws IOException {
        return scratch.file("table" + files++ + ".csv", header + "\n" + String.join("\n", rows) + "\n");
    }

    /** Code 0 is the low one. */
    private Path run(Path table, Object... more) throws IOException {
        return scratch.run(
                "{'data': {'path': '" + table + "', 'missing': []}, 'pipeline': {'lattice': {'type': 'set', 'size': 2},"
                        + " 'init': {'type': 'given', 'vectors': [[0], [9]]}}}",
                more);
    }

    private static void assertSpells(Path run) {
        assertThat(run.resolve("spells.csv"))
                .hasContent("code,count,spells,meanLength,longest\n0,5,3,1.6666666666666667,3\n1,3,2,1.5,2");
        assertThat(run.resolve("transitions.csv")).hasContent("code,count,to0,to1\n0,4,0.5,0.5\n1,2,0.5,0.5");
    }

    @Test
    void aGapBreaksASpell() throws IOException {
        Path table = table("day,x", DAYS);
        Path run = run(table);
        assertSpells(run);
        assertThat(run.resolve("per-year.csv"))
                .hasContent("year,code,count,frequency\n2000,0,2,1\n2000,1,0,0\n2001,0,3,0.5\n2001,1,3,0.5");
        assertThat(TestFolder.column(run.resolve("per-month.csv"), "month")).containsExactly("1", "1", "12", "12");
        assertThat(run.resolve("per-season.csv"))
                .hasContent("season,code,count,frequency\nDJF,0,5,0.625\nDJF,1,3,0.375");
        assertThat(run.resolve("spells.csv"))
                .hasContent(
                        fmc("encode", run, table, "--in-time", "spells").ok().out());
    }

    @Test
    void theNewestRowMayComeFirstAndTheDatesNeedNotBeTheId() throws IOException {
        assertSpells(run(table(
                "id,when,x",
                IntStream.range(0, DAYS.size())
                        .mapToObj(r -> r + "," + DAYS.get(DAYS.size() - 1 - r))
                        .toList())));
    }

    @Test
    void rowsThatAreHeldOutBreakNoSpell() throws IOException {
        assertSpells(run(table("day,x", DAYS), "--set", "holdout=0.25"));
    }

    @Test
    void monthsOfAnyLengthAndNumbersAreSteps() throws IOException {
        List<String> values =
                DAYS.stream().map(row -> row.substring(row.indexOf(','))).toList();
        int[] steps = {1, 2, 3, 4, 5, 6, 8, 9};
        assertSpells(run(table(
                "month,x",
                IntStream.range(0, 8)
                        .mapToObj(r -> LocalDate.of(2001, steps[r], 1).minusDays(1) + values.get(r))
                        .toList())));
        Path counted = run(
                table(
                        "lap,x",
                        IntStream.range(0, 8)
                                .mapToObj(r -> 5 * steps[r] + values.get(r))
                                .toList()),
                "--set",
                "data.time=lap");
        assertSpells(counted);
        assertThat(counted.resolve("per-month.csv")).doesNotExist();
    }

    @Test
    void rowsWithNoDatesAreASeriesOnlyIfTheUserSaysSo() throws IOException {
        Path table = table("x", List.of("0", "0", "9", "0"));
        Path plain = run(table);
        assertThat(plain.resolve("spells.csv")).doesNotExist();
        assertThat(TestFolder.column(run(table, "--set", "data.ordered=true").resolve("spells.csv"), "meanLength"))
                .containsExactly("1.5", "1");
        assertThat(TestFolder.column(
                        fmc("encode", plain, table, table("x", List.of("0")), "--in-time", "spells")
                                .ok()
                                .out(),
                        "spells"))
                .containsExactly("3", "1");
        fmc("encode", plain, table, "--in-time", "months").refused("need a date for each row");
    }

    @Test
    void placesThatShareTheirDatesHaveFrequenciesButNoSpells() throws IOException {
        Path run = run(table(
                "date,x", DAYS.stream().flatMap(row -> Stream.of(row, row)).toList()));
        assertThat(run.resolve("per-year.csv")).exists();
        assertThat(run.resolve("spells.csv")).doesNotExist();
        assertThat(TestFolder.result(run).get("notes").toString()).contains("do not follow each other in time");
    }
}
