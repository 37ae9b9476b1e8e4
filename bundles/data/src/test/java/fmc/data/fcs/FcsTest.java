package fmc.data.fcs;

import static fmc.data.Samples.bytes;
import static fmc.data.Samples.cytometry;
import static fmc.data.Samples.fcs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.Column;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.source.Sheet;
import fmc.data.Table;
import fmc.data.transform.Compensate;
import fmc.formats.JoinedSheet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FcsTest {
    @TempDir
    Path folder;

    private Path save(byte[] bytes) throws IOException {
        return Files.write(Files.createTempFile(folder, "tube", ".fcs"), bytes);
    }

    private Sheet open(byte[] bytes) throws IOException {
        return new Fcs(save(bytes), true, null).open(0);
    }

    @Test
    void readsOffsetsThatAreOnlyInTheTextAndLeavesTimeOut() throws IOException {
        Table table = Table.of(open(cytometry("", 0, 1.5f, 2, 1, 3, 4)));
        assertThat(table.columns()).containsExactly("FL1", "FL2");
        assertThat(table.data().blocks().get(0).floats()).containsExactly(1.5f, 2, 3, 4);
        assertThat(table.sheet().find(Column.named("CD4/CD8"))).isEqualTo(1);
    }

    @Test
    void integersOfMixedWidthsAreMaskedAndLinearised() throws IOException {
        Path file = save(fcs(
                "$DATATYPE/I/$BYTEORD/4,3,2,1/$PAR/3/EMPTY//$P1N/a/$P1B/8/$P1R/256/$P1G/4/"
                        + "$P2N/b/$P2B/16/$P2R/1024/$P2E/4,0/$P3N/c/$P3B/32/$P3R/4294967296/",
                bytes(200, 0x82, 0, 255, 0, 0, 1, 0),
                true));
        assertThat(Table.of(new Fcs(file, false, null)).values()).containsExactly(200, 512, 4_278_190_081.0);
        assertThat(Table.of(new Fcs(file, true, null)).values()).containsExactly(50, 100, 4_278_190_081.0);
    }

    @Test
    void eachFileIsCompensatedByItsOwnMatrixWhateverColumnsAreChosen() throws IOException {
        // Both hold the true signals (100, 10).
        Sheet first = open(cytometry("SPILL/2,FL1,FL2,1,0.5,0,1/", 0, 100, 60));
        Sheet second = open(cytometry("$SPILLOVER/2,FL2,FL1,1,0.5,0.25,1/", 0, 105, 35));
        Compensate compensate = new Compensate(null);
        Sheet joined =
                new JoinedSheet(List.of("a", "b"), List.of(compensate.prepare(first), compensate.prepare(second)));
        assertThat(Table.of(joined).values()).containsExactly(100, 10, 100, 10);
        assertThat(Table.THREADS
                        .keep(joined.feed(new int[] {2}, new int[0], -1))
                        .get(0)
                        .floats())
                .containsExactly(10, 10);
        MatrixFile given =
                new MatrixFile(List.of("CD4/CD8", "FL2"), Matrix.of(new double[] {1, 0.1}, new double[] {0, 1}));
        assertThat(Table.of(new Compensate(given).prepare(first)).values()).containsExactly(100, 50);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "A/b/ ~ no spillover",
                "SPILL/2,FL1,FL2/ ~ no spillover",
                "SPILL/2,FL1,FL2,1,1,1,1/ ~ no inverse",
                "SPILL/1,FL9,1/ ~ FL9"
            })
    void refusesToCompensateWithoutASoundMatrix(String keywords, String cause) {
        assertThatThrownBy(() -> new Compensate(null).prepare(open(cytometry(keywords, 0, 1, 2))))
                .hasMessageContainingAll("tube", cause);
    }

    @Test
    void refusesToJoinAChannelThatWouldServeTwice() throws IOException {
        Sheet swapped = open(fcs(
                "$DATATYPE/F/$BYTEORD/1,2,3,4/$PAR/2/$P1N/FL1/$P1B/32/$P2N/FL2/$P2S/CD4//CD8/$P2B/32/",
                new byte[8],
                true));
        Sheet joined = new JoinedSheet(List.of("a", "b"), List.of(open(cytometry("", 0, 1, 2)), swapped));
        assertThatThrownBy(() -> Table.of(joined)).hasMessageContainingAll("CD4/CD8", "FL2", "one panel");
    }

    @Test
    void asksWhichOfSeveralDataSets() throws IOException {
        Path file = save(ByteBuffer.allocate(2024)
                .put(cytometry("$NEXTDATA/1012/", 0, 1, 2))
                .put(cytometry("", 0, 3, 4))
                .array());
        assertThatThrownBy(() -> new Fcs(file, true, null).open(0)).hasMessageContaining("\"dataset\"");
        assertThat(Table.of(new Fcs(file, true, 1)).values()).containsExactly(3, 4);
    }

    @Test
    void refusesMoreEventsThanItHolds() {
        String keywords = "$DATATYPE/F/$BYTEORD/1,2,3,4/$PAR/1/$P1B/32/$TOT/";
        assertThatThrownBy(() -> open(fcs(keywords + "1000000000000/", new byte[4], true)))
                .hasMessageContaining("limits");
        assertThatThrownBy(() -> open(fcs(keywords + "2/", new byte[4], true))).hasMessageContaining("cut short");
    }
}
