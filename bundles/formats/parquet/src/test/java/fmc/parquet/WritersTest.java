package fmc.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import fmc.api.Column;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.formats.sheet.JoinedSheet;
import fmc.formats.sheet.PartSheet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and folders in the forms that pandas, Polars and Spark give them. {@code make.py} has their values. */
class WritersTest {
    private static final Path FILES = Path.of("src/test/resources");
    private static final double NA = Double.NaN;

    @TempDir
    Path folder;

    private static Sheet open(String name) {
        return new Parquet(FILES.resolve(name + ".parquet")).open(0);
    }

    private static int[] measured(Sheet sheet) {
        return IntStream.range(0, sheet.names().size())
                .filter(c -> !sheet.isText(c) && !sheet.isAuxiliary(c))
                .toArray();
    }

    private static List<String> trainedOn(Sheet sheet) {
        return IntStream.of(measured(sheet)).mapToObj(sheet.names()::get).toList();
    }

    private static double[][] rows(Sheet sheet) {
        List<double[]> rows = new ArrayList<>();
        sheet.feed(measured(sheet), new int[0], -1)
                .read(Runner.serial(), run -> IntStream.range(0, run.rows()).forEach(r -> rows.add(run.row(r))));
        return rows.toArray(double[][]::new);
    }

    private static List<String> texts(Sheet sheet, int column) {
        List<String> cells = new ArrayList<>();
        sheet.feed(new int[0], new int[] {column}, -1)
                .read(
                        Runner.serial(),
                        run -> cells.addAll(
                                List.of(run.texts().get(sheet.names().get(column)))));
        return cells;
    }

    private Path put(String name, String place) throws IOException {
        Files.createDirectories(folder.resolve(place).getParent());
        return Files.copy(FILES.resolve(name + ".parquet"), folder.resolve(place));
    }

    private static Sheet joined(Path... files) {
        return new JoinedSheet(
                Stream.of(files).map(Path::toString).toList(),
                PartSheet.complete(
                        Stream.of(files).map(file -> new Parquet(file).open(0)).toList()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pyarrow", "fastparquet"})
    void anyIndexIsTheIdAndNoMeasurement(String engine) {
        List<Sheet> sheets = Stream.of("named-", "levels-", "range-")
                .map(kind -> open(kind + engine))
                .toList();
        assertThat(sheets).allSatisfy(sheet -> assertThat(trainedOn(sheet)).containsExactly("a", "b"));
        assertThat(sheets.stream().map(sheet -> texts(sheet, sheet.idColumn())))
                .containsExactly(
                        List.of("0.25", "7.5", "3"), List.of("x/9", "y/2", "x/4"), List.of("100", "102", "104"));
        assertThat(open("coded-" + engine).idColumn()).isNegative();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pyarrow", "fastparquet"})
    void categoriesAreNoQuantitiesAndListsAreSpread(String engine) {
        Sheet sheet = open("coded-" + engine);
        assertThat(rows(sheet)).isEqualTo(new double[][] {{1.5, 10.5, 1.5, 2}, {2.5, 20.5, NA, NA}, {4, 30.5, 3, 4}});
        assertThat(sheet.lists()).containsExactly(entry("v", List.of(3, 4)));
        assertThat(texts(sheet, 2)).containsExactly("10", "20", "10");
    }

    @Test
    void polarsArraysStructsAndNulls() {
        Sheet sheet = open("polars");
        assertThat(trainedOn(sheet))
                .containsExactly("array.0", "array.1", "list.0", "list.1", "point.x", "point.y", "count", "none");
        assertThat(sheet.lists()).containsOnlyKeys("array", "list");
        assertThat(rows(sheet))
                .isEqualTo(new double[][] {{1, 2, NA, NA, 1.5, 2.5, 0x1p63, NA}, {3, 4, 5, 255, NA, NA, 1, NA}});
    }

    @Test
    void sparkVectorsAndTimes() {
        Sheet sheet = open("vectors");
        assertThat(rows(sheet)).isEqualTo(new double[][] {{1.5, 0, 2.5}, {4, 5, 6}, {NA, NA, NA}, {0, 0, 0}});
        assertThat(sheet.lists()).containsExactly(entry("features", List.of(1, 2, 3)));
        assertThat(sheet.find(Column.named("features.values.2"))).isEqualTo(3);
        assertThat(texts(sheet, 4)).containsOnly("2021-03-04T05:06:07");
    }

    @Test
    void mapsGoByKeyOrAreRefused() {
        assertThat(trainedOn(open("maps"))).containsExactly("m.x", "m.y", "m.z");
        assertThat(rows(open("maps")))
                .isEqualTo(new double[][] {{1, 100, NA}, {2, 200, NA}, {NA, NA, NA}, {NA, NA, 7}});
        assertThatThrownBy(() -> rows(open("nested"))).hasMessageContainingAll("nested maps", "ignore");
        assertThatThrownBy(() -> texts(open("nested"), 1)).hasMessageContainingAll("sparse values", "ignore");
    }

    @Test
    void aListMayStartInALaterRowGroup() {
        assertThat(rows(open("late"))).isEqualTo(new double[][] {{NA, NA, 0.5}, {NA, NA, NA}, {1, 2, -2}});
    }

    @Test
    void bothFramingsOfLz4() {
        assertThat(rows(open("lz4-bare"))).isEqualTo(new double[][] {{1.5, 10.5}, {2.5, 20.5}, {4, 30.5}});
        assertThat(rows(open("lz4-hadoop"))[19]).containsExactly(0.5981412057936335, 0.4593032815678898);
    }

    @Test
    void partsAgreeOnTheirColumnsAsAFolderAndAsFiles() {
        Path parts = FILES.resolve("parts");
        Path[] files = IntStream.range(0, 3)
                .mapToObj(p -> parts.resolve(p + ".parquet"))
                .toArray(Path[]::new);
        for (Sheet sheet : List.of(new Parquet(parts).open(0), joined(files))) {
            assertThat(trainedOn(sheet)).containsExactly("a", "v.0", "v.1", "m.x", "m.y");
            assertThat(rows(sheet)).isEqualTo(new double[][] {{NA, NA, NA, 1, NA}, {3.5, 1, 2, NA, 2}});
        }
    }

    @Test
    void foldersNamedByValuesAreColumns() throws IOException {
        Path first = put("lz4-bare", "rate=0.1/dose=-2.5/site=7/000000_0");
        Path second = put("lz4-bare", "rate=0.1/dose=__HIVE_DEFAULT_PARTITION__/site=a%2Fb+%C3%A9 5%/p.parquet");
        put("polars", "rate=0.1/_temporary/p.parquet");
        Files.writeString(folder.resolve("rate=0.1/README"), "A study of doses");
        Sheet whole = new Parquet(folder.resolve("rate=0.1")).open(0);
        assertThat(whole.notes()).singleElement().asString().contains("README");
        for (Sheet sheet : List.of(whole, joined(first, second))) {
            assertThat(trainedOn(sheet)).containsExactly("a", "b", "dose");
            assertThat(Stream.of(rows(sheet)).map(row -> row[2])).containsExactly(-2.5, -2.5, -2.5, NA, NA, NA);
            assertThat(texts(sheet, sheet.names().indexOf("site"))).containsOnly("7", "a/b+é 5%");
        }
        Sheet alone = new Parquet(first).open(0);
        assertThat(trainedOn(alone)).containsExactly("a", "b");
        assertThat(alone.names()).contains("dose");
    }

    @Test
    void aFolderThatIsNotOneTableIsRefused() throws IOException {
        put("lz4-bare", "a.parquet");
        put("late", "b.parquet");
        assertThatThrownBy(() -> rows(new Parquet(folder).open(0)))
                .hasMessageContainingAll("a.parquet", "no column \"v.0\"");
        Files.createDirectory(folder.resolve("_delta_log"));
        assertThatThrownBy(() -> new Parquet(folder).open(0)).hasMessageContaining("Delta Lake");
    }
}
