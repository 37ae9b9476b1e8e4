package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the columns of a table are taken for. */
class ColumnsIT {
    private static final int ROWS = 20;

    private final TestFolder scratch = new TestFolder();

    private Path table(String name, String header, IntFunction<String> row) throws IOException {
        return scratch.file(
                name, IntStream.range(0, ROWS).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    /** Even and odd rows lie far apart. */
    private static String pair(int row) {
        return (10 * (row % 2) + row / 64.0) + "," + (10 * (row % 2) + row % 3 / 8.0);
    }

    private static int scattered(int row) {
        return 100 + row * 37 % 101;
    }

    private String encoded(Path data) {
        return fmc("encode", scratch.train(data, "--codes", 2), data).ok().out();
    }

    @ParameterizedTest
    @CsvSource({"id, S", "site, S", "id, ''", "patient, 00"})
    void rowNumbersGiveWayToARealId(String name, String prefix) throws IOException {
        IntFunction<String> row = r -> prefix + scattered(r) + "," + pair(r);
        String clean = encoded(table("clean.csv", name + ",a,b", row));
        assertThat(TestFolder.column(clean, name)).startsWith(prefix + "100", prefix + "137");
        assertThat(encoded(table("r.csv", "\"\"," + name + ",a,b", r -> "\"" + (r + 1) + "\"," + row.apply(r))))
                .isEqualTo(clean);
        assertThat(encoded(table("pandas.csv", "," + name + ",a,b", r -> r * 7 % ROWS + "," + row.apply(r))))
                .isEqualTo(clean);
    }

    @Test
    void theIndexOfAParquetFileGivesWayToARealId() throws IOException {
        Path indexed = Checkout.ROOT.resolve("bundles/formats/parquet/src/test/resources/indexed.parquet");
        assertThat(encoded(indexed)).isEqualTo(encoded(scratch.file("clean.csv", "id,a\nx,1.5\ny,2.5\nz,9.5\n")));
    }

    @Test
    void numericLabelsGoByValue() throws IOException {
        Path run = scratch.train(table("whole.csv", "a,b,class", r -> pair(r) + "," + 10 * (r % 2)), "--codes", 2);
        Path floats = table("floats.csv", "a,b,class", r -> pair(r) + "," + (r == 0 ? "" : 10.0 * (r % 2)));
        assertThat(TestFolder.metric(fmc("evaluate", run, floats), "accuracy")).isEqualTo(1);
        Path padded = table("padded.csv", "a,b,class", r -> pair(r) + ",0" + 10 * (r % 2));
        assertThat(fmc("evaluate", run, padded).ok().out()).contains("is a class that the model knows");
        Path agents = table("agents.csv", "a,b,class", r -> pair(r) + (r % 2 == 0 ? ",007" : ",7"));
        assertThat(TestFolder.column(encoded(agents), "predicted")).startsWith("007", "7");
    }

    @Test
    void aClassSpelledNaCanBeKept() throws IOException {
        Path data = table("regions.csv", "a,b,class", r -> pair(r) + (r % 2 == 0 ? ",NA" : ",EU"));
        assertThat(fmc("train", data, "--out", scratch.path("plain")).ok().err())
                .contains("data.keepLabels=NA");
        Path run = scratch.train(data, "--codes", 2, "--set", "data.keepLabels=NA");
        assertThat(TestFolder.column(fmc("encode", run, data).ok().out(), "predicted"))
                .startsWith("NA", "EU");
        Path wrong = table("wrong.csv", "a,b,class", r -> pair(r) + ",NA");
        assertThat(TestFolder.metric(fmc("evaluate", run, wrong), "accuracy")).isEqualTo(0.5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,weight\nb,9\na,4\n",
                "b,9\na,4\n",
                ",0\nb,9\na,4\n",
                ",name,w\n0,b,9\n1,a,4\n",
                ",w\n0,4\n1,9\n"
            })
    void columnWeightsGoByName(String weights) throws IOException {
        Path run = scratch.run("{'data': '" + scratch.file("two.csv", "a,b\n0,0\n2,4\n")
                + "', 'pipeline': {'lattice': {'type': 'set', 'size': 1}}, 'transforms': [{'type': 'column-weights', 'path': '"
                + scratch.file("w.csv", weights) + "'}]}");
        assertThat(TestFolder.metric(fmc("evaluate", run, scratch.path("two.csv")), "meanSquaredError"))
                .isEqualTo(4 * 1 + 9 * 4);
    }

    @Test
    void aValueInAConstantColumnAloneGivesNoCode() throws IOException {
        Path data = table("flat.csv", "a,b,k,class", r -> (r == 0 ? "," : pair(r)) + ",5,c" + r % 2);
        String lines = fmc("encode", scratch.train(data, "--codes", 2), data, "--impute")
                .ok()
                .out();
        for (String column : new String[] {"code", "distance", "predicted", "a"}) {
            assertThat(TestFolder.column(lines, column).get(0)).isEmpty();
            assertThat(TestFolder.column(lines, column).get(1)).isNotEmpty();
        }
        assertThat(TestFolder.column(lines, "k")).containsOnly("5");
    }

    @Test
    void countsTakeInHeldOutRowsAndALaterFilesOwnColumnIsNoted() throws IOException {
        Path first = table("1.csv", "a,b", ColumnsIT::pair);
        Path second = table("2.csv", "a,b,late", r -> pair(r) + ",0.5");
        Path run = scratch.path("run");
        assertThat(fmc("train", first, second, "--holdout", 0.25, "--clusters", 2, "--out", run)
                        .ok()
                        .err())
                .contains("decides the columns: late");
        for (String file : new String[] {"per-file.csv", "per-code.csv", "per-cluster.csv"}) {
            assertThat(Arrays.stream(TestFolder.numbers(run.resolve(file), "count"))
                            .sum())
                    .isEqualTo(2 * ROWS);
        }
    }
}
