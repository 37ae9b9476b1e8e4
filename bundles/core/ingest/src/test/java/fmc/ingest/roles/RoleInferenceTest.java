package fmc.ingest.roles;

import static fmc.ingest.TestTables.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.ingest.TestTables;
import fmc.ingest.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A column leaves training only on evidence, and what the user lists is trained on. */
class RoleInferenceTest {
    private static final int ROWS = 200;

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    private Path table(String header, IntFunction<String> row) throws IOException {
        return TestTables.write(folder.resolve("table.csv"), header, ROWS, row);
    }

    /** Two measurements, in four groups. */
    private String pair(int row) {
        return (10 * (row % 2) + random.nextGaussian()) + "," + (10 * (row / 2 % 2) + random.nextGaussian());
    }

    private static List<String> trainedOn(Path data, String... settings) {
        return TestTables.read(data, settings).rows().columns();
    }

    @Test
    void aFirstColumnThatRisesIsAnIdOnlyIfItCountsTheRows() throws IOException {
        assertThat(trainedOn(table("salary,a,b", r -> 20_000 + 400 * r + random.nextInt(400) + "," + pair(r))))
                .containsExactly("salary", "a", "b");
        assertThat(trainedOn(table("depth,a,b", r -> 5 * r + "," + pair(r)))).containsExactly("depth", "a", "b");
        assertThat(trainedOn(table("kept,a,b", r -> r + r / 4 + "," + pair(r)))).containsExactly("a", "b");
        assertThat(trainedOn(table("logged,a,b", r -> 1_700_000_000 + 61 * r + "," + pair(r))))
                .containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource({"age, 18, 70, true", "children, 0, 5, true", "smoker, 0, 2, true", "y, 0, 2, false"})
    void aLastColumnThatTheOthersDoNotExplainIsALabelOnlyByName(String name, int from, int to, boolean trained)
            throws IOException {
        Path survey = table(
                cells(10, c -> "q" + (c + 1)) + "," + name,
                r -> cells(10, c -> random.nextInt(1, 6)) + "," + random.nextInt(from, to));
        assertThat(trainedOn(survey).contains(name)).isEqualTo(trained);
    }

    @Test
    void theDigitsGiveTheirLabelAwayUnderAnyName() throws IOException {
        String digits = Files.readString(Path.of("../../../examples/digits.csv"));
        assertThat(trainedOn(Files.writeString(folder.resolve("drawn.csv"), digits.replaceFirst("digit", "drawn"))))
                .hasSize(64)
                .doesNotContain("drawn");
    }

    @ParameterizedTest
    @CsvSource({
        "zip, %d, 10000, 10100, false",
        "PostalCode, %d, 1000, 1100, false",
        "phone, %d, 2000000000, 9000000000, false",
        "created_at, %d, 1600000000, 1700000000, false",
        "timestamp, %d.25, 1600000000000, 1700000000000, false",
        "ship_date, %d, 44000, 45000, false",
        "product_code, %d, 1, 30, false",
        "invoice_no, %d, 100000, 100050, false",
        "branch, %05d, 1, 900, false",
        "price, %d, 190000, 210000, true",
        "population, %d, 19000000, 21000000, true",
        "bytes, %d, 1600000000, 1700000000, true",
        "elapsed_time_ns, %d, 1600000000, 1700000000, true",
        "income_by_zip, %d, 10000, 99999, true",
        "sales_to_date, %d, 44000, 45000, true",
        "lines_of_code, %d, 1, 90, true",
        "phone, %d, 0, 2, true",
        "time, %d, 0, 90, true",
        "bearing, %03d, 0, 360, true",
        "departure, 09%02d, 0, 60, true",
        "distance, %d.5, 0, 90, true",
        "row, %d, 0, 8, true",
        "code.size, %d, 0, 8, true"
    })
    void aCodeIsLeftOutAndAMeasurementThatLooksLikeOneIsNot(
            String name, String format, long from, long to, boolean trained) throws IOException {
        Path data = table("a,b," + name, r -> pair(r) + "," + format.formatted(random.nextLong(from, to)));
        assertThat(trainedOn(data)).containsExactlyElementsOf(trained ? List.of("a", "b", name) : List.of("a", "b"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"yyyyMMdd", "yyyyMM", "yyyyMMddHHmmss"})
    void datesNeedNoNameButCanBeListed(String pattern) throws IOException {
        Path data = table(
                "a,b,seen",
                r -> pair(r) + ","
                        + DateTimeFormatter.ofPattern(pattern)
                                .format(LocalDate.ofEpochDay(random.nextInt(18_000, 19_000))
                                        .atTime(r % 24, r % 60)));
        assertThat(trainedOn(data)).containsExactly("a", "b");
        assertThat(trainedOn(data, "columns=[\"a\", \"seen\"]")).containsExactly("a", "seen");
    }

    @Test
    void aDistanceAfterCodesOfAnotherKindIsAMeasurement() throws IOException {
        assertThat(trainedOn(
                        table("a,b,code,distance", r -> pair(r) + "," + random.nextInt(5) + "," + random.nextDouble())))
                .containsExactly("a", "b", "distance");
        assertThat(trainedOn(table("a,b,code.left,code.right", r -> pair(r) + "," + r % 2 + "," + r / 2 % 2)))
                .containsExactly("a", "b");
    }

    @Test
    void aWordHasNoRole() throws IOException {
        Path weights = table(
                "id,class,code," + cells(40, c -> "w" + (char) ('a' + c % 26) + (char) ('a' + c / 26)),
                r -> cells(43, c -> random.nextInt(8) == 0 ? random.nextDouble() : 0));
        assertThat(trainedOn(weights)).hasSize(43);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            columns=1-3               | q1 q2 q10
            columns=q2:b              | q2 q10 a b
            columns=["q2..q10", "q?"] | q2 q10 q1
            columns=5:                | b a-b 1990
            columns=a-b               | a-b
            columns=["q[1-2]", 1990]  | q1 q2 1990
            columns=*                 | q1 q2 q10 a b a-b 1990
            ignore=["q*", "5-6"]      | a 1990
            """)
    void columnsGoByRangeAndPatternUnlessThatIsAName(String setting, String expected) throws IOException {
        Path data = table("site,q1,q2,q10,a,b,a-b,1990", r -> "s" + r % 2 + "," + cells(7, c -> random.nextDouble()));
        assertThat(trainedOn(data, "label=site", setting)).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"b:a, backwards", "0-2, passes the last column", "z*, there is no column", "a:z, there is no column"})
    void aRangeOrAPatternThatFitsNothingIsRefused(String entry, String cause) throws IOException {
        Path data = table("a,b", this::pair);
        assertThatThrownBy(() -> trainedOn(data, "columns=" + entry))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("data.columns", entry, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SUBJID", "patient", "customer_no"})
    void aNumericIdIsKeptOutIfItsNameAndItsValuesAgree(String name) throws IOException {
        Path file = folder.resolve("few.csv");
        Table ids = TestTables.read(TestTables.write(
                file, "a,b," + name + ",price", 20, r -> pair(r) + "," + scattered(r) + "," + scattered(r + 5)));
        assertThat(ids.rows().columns()).containsExactly("a", "b", "price");
        assertThat(String.join("\n", ids.notes())).contains(name + "\" is not trained on", "never repeat: price");
        assertThat(trainedOn(TestTables.write(file, "a,b," + name, 20, r -> pair(r) + "," + r % 4)))
                .containsExactly("a", "b", name);
    }

    private static int scattered(int row) {
        return 100 + row * 37 % 101;
    }
}
