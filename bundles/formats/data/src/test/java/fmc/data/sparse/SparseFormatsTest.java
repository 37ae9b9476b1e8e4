package fmc.data.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.source.Sheet;
import fmc.data.ReadTable;
import fmc.formats.sparse.OpenEndedSheet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The .npz files come from make.py, which writes them with SciPy. */
class SparseFormatsTest {
    private static final double[] VALUES = {0, 2, 0, 0, 0, 0, 0, 0, 1, 0, 0, -3};
    private static final String BANNER = "%%MatrixMarket matrix ";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace('|', '\n'));
    }

    private static Npz npz(String name) {
        return new Npz(Path.of("src/test/resources/sparse", name + ".npz"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csr", "csc", "coo", "unsorted"})
    void npzHasAnyLayout(String name) {
        ReadTable table = ReadTable.of(npz(name));
        assertThat(table.values()).containsExactly(VALUES);
        assertThat(table.data().isSparse()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"dia, tocsr", "dense, numpy.save", "outside, outside its 3 rows"})
    void otherArchivesAreRefused(String name, String cure) {
        assertThatThrownBy(() -> ReadTable.of(npz(name))).hasMessageContainingAll(name + ".npz", cure);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "coordinate real general|% note|3 4 4|3 4 -3e0|1 2 1.5|3 1 1|1 2 .5; 0 2 0 0 0 0 0 0 1 0 0 -3",
                "coordinate pattern symmetric|2 2 2|2 1|2 2; 0 1 1 1",
                "coordinate integer skew-symmetric|2 2 1|2 1 5; 0 -5 5 0",
                "array real general|2 3|1|2|3|4|5|0; 1 3 5 2 4 0",
                "array real symmetric|3 3|1|2|3|4|5|6; 1 2 3 2 4 5 3 5 6",
                "array real skew-symmetric|3 3|1|2|3; 0 -1 -2 1 0 -3 2 3 0"
            })
    void matrixMarket(String text, String values) throws IOException {
        assertThat(ReadTable.of(new MatrixMarket(file("a.mtx", BANNER + text), null, "UTF-8"))
                        .values())
                .containsExactly(Stream.of(values.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "coordinate complex general|1 1 1|1 1 1 1; line 1",
                "coordinate real general|2 2 1|0 1 1; from 1 to 2",
                "coordinate real general|2 2 2|1 1 1; after 1 of the 2",
                "coordinate real general|2 2 1|1 1 1|2 2 1; line 4",
                "coordinate real general|2 2 1|1 1 1f; line 3",
                "coordinate real general|2 2 1|1 1 inf; line 3",
                "coordinate real general|2 2 2|1 1 1|2; cut short",
                "coordinate real general|2 2 1|1 1; one value"
            })
    void aFaultyMatrixMarketFileIsRefused(String text, String words) throws IOException {
        MatrixMarket source = new MatrixMarket(file("a.mtx", BANNER + text), null, "UTF-8");
        assertThatThrownBy(() -> ReadTable.of(source)).hasMessageContainingAll("a.mtx", words);
    }

    @Test
    void theListsOf10xGenomicsMakeCellsTheRows() throws IOException {
        Path matrix = file("s1_matrix.mtx", BANNER + "coordinate integer general|3 2 2|3 1 7|1 2 4");
        file("s1_barcodes.tsv", "AAAC-1|AAAG-1");
        file("s1_features.tsv", "E1\tID1\tGene Expression|E2\tCD4\tGene Expression|E3\tCD4\tGene Expression");
        ReadTable table = ReadTable.of(new MatrixMarket(matrix, null, "UTF-8"));
        assertThat(table.columns()).containsExactly("ID1", "CD4", "CD4.1");
        assertThat(table.text("barcode")).containsExactly("AAAC-1", "AAAG-1");
        assertThat(table.values()).containsExactly(0, 0, 7, 4, 0, 0);
        assertThat(ReadTable.of(new MatrixMarket(matrix, false, "UTF-8")).values())
                .containsExactly(0, 4, 0, 0, 7, 0);
    }

    private Sheet svmlight(String text, Integer firstIndex) throws IOException {
        return new SvmLight(file("a.svm", text), firstIndex, "UTF-8").open(1);
    }

    @Test
    void svmlightHasLabelsQueriesAndComments() throws IOException {
        ReadTable table = ReadTable.of(svmlight("# made up|+1 qid:3 2:2 # first|2,5 qid:3|qid:4 4:-3\t1:1", null));
        assertThat(table.columns()).containsExactly("x1", "x2", "x3", "x4");
        assertThat(table.values()).containsExactly(VALUES);
        assertThat(table.text("label")).containsExactly("+1", "2,5", "");
        assertThat(ReadTable.of(svmlight("1 0:1 2:3", null)).columns()).containsExactly("x0", "x1", "x2");
        assertThatThrownBy(() -> svmlight("1 1:2|1 2 3", null)).hasMessageContainingAll("line 2", "12:0.5");
    }

    @Test
    void svmlightTakesAModelsColumns() throws IOException {
        OpenEndedSheet sheet = (OpenEndedSheet) svmlight("1 1:5 3:6", null);
        List<String> known = List.of("x0", "x1", "x2");
        assertThat(ReadTable.of(sheet.withColumns(known, true)).values()).containsExactly(0, 5, 0);
        assertThat(sheet.withColumns(known, true).notes())
                .singleElement()
                .asString()
                .contains("left out");
        assertThat(ReadTable.of(sheet.withColumns(known, false)).values()).containsExactly(5, 0, 6);
        List<String> more = List.of("x0", "x1", "x2", "x3", "x4");
        assertThatThrownBy(() -> sheet.withColumns(more, false)).hasMessageContaining("firstIndex");
        assertThat(ReadTable.of(((OpenEndedSheet) svmlight("1 1:5 3:6", 0)).withColumns(more, false))
                        .values())
                .containsExactly(0, 5, 0, 6, 0);
    }
}
