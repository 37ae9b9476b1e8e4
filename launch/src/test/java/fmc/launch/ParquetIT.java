package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet files and folders from {@code train} to {@code encode}. A single code lands on the mean row. */
class ParquetIT {
    private static final Path FILES = Checkout.ROOT.resolve("bundles/formats/parquet/src/test/resources");

    private final TestFolder scratch = new TestFolder();

    private Path mean(Object data) {
        return scratch.train(data, "--codes", 1, "--scale", "none");
    }

    private void put(String name, String place) throws IOException {
        Files.createDirectories(scratch.path(place).getParent());
        Files.copy(FILES.resolve(name), scratch.path(place));
    }

    @ParameterizedTest
    @CsvSource({"named, depth, 7.5", "levels, site/visit, y/2", "range, __index_level_0__, 102", "numbered, visit, 2"})
    void anIndexNamesTheEncodedRows(String kind, String id, String second) throws IOException {
        Path file = FILES.resolve(kind + "-pyarrow.parquet");
        Path run = mean(file);
        assertThat(run.resolve("codebook.csv")).content().startsWith("a,b\n");
        assertThat(TestFolder.column(fmc("encode", run, file).ok().out(), id).get(1))
                .isEqualTo(second);
    }

    @ParameterizedTest
    @CsvSource({
        "vectors, features.1, 1.6666666666666667",
        "maps, m.y, 150",
        "lz4-bare, b, 20.5",
        "kinds-brotli, size, -0.875"
    })
    void valuesGoToTheirOwnColumns(String name, String column, double mean) throws IOException {
        assertThat(TestFolder.numbers(mean(FILES.resolve(name + ".parquet")).resolve("codebook.csv"), column))
                .containsExactly(mean);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "table.parquet", "table.csv"})
    void aFolderIsOneTableWithItsPartitions(String name) throws IOException {
        put("parts/0.parquet", name + "/dose=0/part-0.parquet");
        put("lz4-bare.parquet", name + "/dose=1/part-0.parquet");
        put("lz4-bare.parquet", name + "/dose=4/part-0.parquet");
        scratch.file(name + "/_SUCCESS", "");
        for (String data : new String[] {"", "/*/*.parquet", "/dose=*"}) {
            assertThat(TestFolder.numbers(mean(scratch.path(name) + data).resolve("codebook.csv"), "dose"))
                    .containsExactly(2.5);
        }
        Path run = mean(scratch.path(name));
        String encoded = fmc("encode", run, scratch.path(name)).ok().out();
        assertThat(encoded).doesNotContain("file");
        assertThat(TestFolder.column(encoded, "code")).hasSize(6);
        assertThat(TestFolder.column(
                        fmc("encode", run, scratch.path(name + "/dose=4")).ok().out(), "code"))
                .hasSize(3);
    }

    @Test
    void aModelFromACsvReadsAFolder() throws IOException {
        put("lz4-bare.parquet", "table/part-0.parquet");
        Path run = mean(scratch.file("t.csv", "b,a\n1.5,2.5\n2.5,3.5\n"));
        assertThat(TestFolder.column(
                        fmc("encode", run, scratch.path("table")).ok().out(), "code"))
                .hasSize(3);
    }

    @Test
    void aTableWithNoRowsIsRefused() {
        fmc("train", FILES.resolve("parts/0.parquet"), "--out", scratch.path("run"))
                .refused("0.parquet", "no rows");
    }
}
