package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Made-up tables with the headers, totals, amounts and fill values that people write. The means are pandas'. */
class TablesIT {
    private static final Path TABLES = Checkout.ROOT.resolve("launch/src/test/resources/tables");
    private final TestFolder scratch = new TestFolder();

    private void assertMean(Path run, int rows, String column, double mean) throws IOException {
        assertThat(TestFolder.result(run).get("rows").getAsInt()).isEqualTo(rows);
        assertThat(TestFolder.numbers(run.resolve("codebook.csv"), column)[0]).isCloseTo(mean, within(1e-5));
    }

    @ParameterizedTest
    @CsvSource({
        "year-header.csv, 30, 2020, 71.570000",
        "year-header.xlsx, 30, 2020, 72.450000",
        "no_r.xlsx, 60, a, 5.077296",
        "time-header.csv, 30, 48, 7.692000",
        "xarray_stack.csv, 40, 75.0 205.0, 0.033186",
        "units.csv, 60, c, 55.018333",
        "footnote.csv, 60, a, 10.154000",
        "currency.csv, 300, revenue, 1269.917367",
        "currency.csv, 300, margin, 0.308500",
        "paren.csv, 300, profit, -44.192667",
        "none.csv, 300, refund, 1235.989924",
        "dash.csv, 300, refund, 1058.670174",
        "utf16.txt, 60, Température °C, 10.154000"
    })
    void aTableGivesItsOwnRowsAndNumbers(String file, int rows, String column, double mean) throws IOException {
        assertMean(scratch.train(TABLES.resolve(file), "--codes", 1, "--scale", "none"), rows, column, mean);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sum-row", "unlabelled-total", "total-first", "total-middle", "total-then-footnote"})
    void aTotalIsRefusedOrDropped(String name) throws IOException {
        Path file = TABLES.resolve(name + ".csv");
        fmc("train", file, "--out", scratch.path("refused")).refused(name, "\"totals\"");
        assertMean(scratch.train(file, "--codes", 1, "--set", "data.totals=drop"), 30, "a", 292.7 / 30);
    }

    @Test
    void eachFileHasItsOwnTotal() throws IOException {
        Path clean = scratch.file("clean.csv", "site,a,b\nx,1.5,2\ny,3,4.5\n");
        fmc("train", clean, TABLES.resolve("sum-row.csv"), "--out", scratch.path("refused"))
                .refused("sum-row.csv, row 31");
    }

    @Test
    void fillValuesAreRefusedUntilListedAndTheModelRemembersThem() throws IOException {
        fmc("train", TABLES.resolve("sentinel.csv"), "--out", scratch.path("refused"))
                .refused("-9999", "data.missing");
        Path kept = scratch.train(TABLES.resolve("sentinel.csv"), "--codes", 1, "--set", "data.missing=[]");
        assertThat(TestFolder.numbers(kept.resolve("codebook.csv"), "temp")[0]).isNegative();

        Path file = TABLES.resolve("fill-value.csv");
        fmc("encode", scratch.train(TestFolder.IRIS), file, "--impute").refused("9.96921E36", "data.missing");
        Path run = scratch.train(file, "--set", "data.missing=9.96921e36");
        double[] petals =
                TestFolder.numbers(fmc("encode", run, file, "--impute").ok().out(), "petal length");
        assertThat(Arrays.stream(petals).boxed()).hasSize(150).allMatch(petal -> petal >= 1 && petal <= 6.9);
    }

    @Test
    void aModelDoesNotImposeItsTrainingFilesEncoding() {
        Path run = scratch.train(TABLES.resolve("enc-cp1252.csv"), "--set", "data.encoding=windows-1252");
        for (String file : new String[] {"enc-utf8.csv", "enc-utf8-bom.csv"}) {
            assertThat(TestFolder.column(
                            fmc("encode", run, TABLES.resolve(file)).ok().out(), "name"))
                    .startsWith("Müller 0");
        }
        fmc("encode", run, TABLES.resolve("enc-cp1252.csv")).refused("\"encoding\"");
    }

    @Test
    void aModelDoesNotSkipTheRowsOfACleanFile() throws IOException {
        Path titled = scratch.file("titled.csv", "1,2,3,4,5\n6,7,8,9,10\n" + Files.readString(TestFolder.IRIS));
        Path run = scratch.train(titled, "--set", "data.skip=2");
        assertThat(fmc("encode", run, TestFolder.IRIS).ok().out())
                .hasLineCount(151)
                .isEqualTo(fmc("encode", run, titled).ok().out());
    }

    /** Twenty rows in which a is 1.5 to 20.5 and b is 15 to 205, each shuffled. */
    private static String sites() {
        return IntStream.range(0, 20)
                .mapToObj(r -> "s" + r + "," + (r * 7 % 20 + 1.5) + "," + (r * 3 % 20 + 1.5) * 10 + "\n")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count,20,20/mean,11,110/",
                "SD,5.92,59.16/Mean,11,110/",
                "min,1.5,15/max,20.5,205/",
                "Median,11,110/"
            })
    void statisticsBelowOrAboveATableAreDropped(String statistics) throws IOException {
        String rows = statistics.replace('/', '\n');
        for (String table : List.of(sites() + rows, rows + sites())) {
            Path file = scratch.file("t.csv", "site,a,b\n" + table);
            assertMean(scratch.train(file, "--codes", 1, "--set", "data.totals=drop"), 20, "a", 11);
        }
    }

    @Test
    void aNameThatStartsWithTotalIsNoMeanAndAnIndexWithFractionsIsNoId() throws IOException {
        Path file = scratch.file("t.csv", "site,index,b\n" + sites() + "Total Whole Grain,11,108\n");
        assertMean(scratch.train(file, "--codes", 1), 21, "index", 11);
    }

    @Test
    void aCounterMayHoldAListedFillValue() throws IOException {
        String rows = IntStream.range(0, 120)
                .mapToObj(r -> r + "," + (r % 2 + 0.5) + "\n")
                .collect(Collectors.joining());
        Path run = scratch.train(scratch.file("t.csv", "n,a\n" + rows), "--codes", 1, "--set", "data.missing=99");
        assertThat(Files.readAllLines(run.resolve("codebook.csv")).get(0)).isEqualTo("a");
    }

    @Test
    void stringsInArffTakeTheUsersWordsAndOneCurrency() throws IOException {
        String head = "@relation r\n@attribute a string\n@attribute b numeric\n@data\n";
        Path gaps = scratch.file("gaps.arff", head + "ND,1\nND,2\nND,7\n1.5,3\n2.5,4\n");
        assertMean(scratch.train(gaps, "--codes", 1, "--set", "data.missing=ND"), 5, "a", 2);
        fmc("train", scratch.file("mixed.arff", head + "$1.50,1\n€2.50,2\n"), "--out", scratch.path("refused"))
                .refused("one unit");
    }
}
