package fmc.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Runner;
import fmc.config.binding.DataSettings;
import fmc.ingest.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reading a table refuses, and when it reads again. */
class TableReaderTest {
    @TempDir
    Path folder;

    @Test
    void theRowsAreReadAgainOnlyForOtherRolesOrOtherCells() throws IOException {
        Path file = TestTables.write(
                folder.resolve("t.csv"), "a,b,class", 20, r -> r % 7 / 8.0 + "," + r % 5 / 4.0 + ",c" + r % 2);
        TableReader reader = new TableReader();
        Runner runner = Runner.serial();
        Function<DataSettings, Table> read = data -> reader.forTraining(data, List.of(), 1, runner);
        Table first = read.apply(TestTables.bind(file));
        assertThat(read.apply(TestTables.bind(file))).isSameAs(first);
        assertThat(read.apply(TestTables.bind(file, "columns=[\"a\", \"b\"]", "label=class")))
                .isSameAs(first);
        Table narrower = read.apply(TestTables.bind(file, "ignore=b"));
        assertThat(narrower.rows().columns()).containsExactly("a");
        assertThat(narrower.rows().row(0)).containsExactly(0);
        assertThat(read.apply(TestTables.bind(file, "ignore=b", "missing=0"))
                        .rows()
                        .row(0)[0])
                .isNaN();
    }

    @ParameterizedTest
    @ValueSource(strings = {"string", "{0.5,1.5,2.5x}"})
    void aTypoInArffIsPlaced(String type) throws IOException {
        String header = "@relation r\n@attribute a real\n@attribute b real\n@attribute c " + type + "\n@data";
        Path data = TestTables.write(
                folder.resolve("typo.arff"),
                header,
                20,
                r -> r / 64.0 + "," + r % 3 / 8.0 + "," + (r == 4 ? "2.5x" : r % 2 + 0.5));
        assertThatThrownBy(() -> TestTables.read(data))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 10", "(c)", "2.5x");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "400.5,401.0,401.5 | true",
                "400.5,403.1,404.2 | true",
                "1802.5,1801.0,1799.5 | true",
                "0.1,0.2,0.3 | false",
                "0.9,1.1,1.3 | false",
                "400.5,0.5,401.5 | false"
            })
    void aFirstRowOfDecimalsIsQuestionedOnlyIfItStandsApart(String first, boolean questioned) throws IOException {
        Path data = TestTables.write(
                folder.resolve("spectra.csv"), first, 20, r -> r % 7 / 7.0 + "," + r % 5 / 5.0 + "," + r % 3 / 3.0);
        if (questioned) {
            assertThatThrownBy(() -> TestTables.read(data))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("may be names or values");
        } else {
            assertThat(TestTables.read(data).rows().rows()).isEqualTo(21);
        }
    }
}
