package fmc.data.fcs;

import static fmc.data.Samples.bytes;
import static fmc.data.Samples.cytometry;
import static fmc.data.Samples.fcs;
import static fmc.data.Samples.floats;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.Column;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.source.Sheet;
import fmc.data.ReadTable;
import fmc.data.transform.Compensate;
import fmc.formats.sheet.JoinedSheet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FcsTest {
    private static final String ONE_FLOAT = "$DATATYPE/F/$BYTEORD/1,2,3,4/$PAR/1/$P1B/32/";

    @TempDir
    Path folder;

    private Path save(byte[] bytes) throws IOException {
        return Files.write(Files.createTempFile(folder, "tube", ".fcs"), bytes);
    }

    private Sheet open(byte[] bytes) throws IOException {
        return new Fcs(save(bytes), true, null, null).open(0);
    }

    @Test
    void readsOffsetsThatAreOnlyInTheTextAndLeavesTimeOut() throws IOException {
        ReadTable table = ReadTable.of(open(cytometry("", 0, 1.5f, 2, 1, 3, 4)));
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
        assertThat(ReadTable.of(new Fcs(file, false, null, null)).values()).containsExactly(200, 512, 4_278_190_081.0);
        assertThat(ReadTable.of(new Fcs(file, true, null, null)).values()).containsExactly(50, 100, 4_278_190_081.0);
    }

    @Test
    void eachFileIsCompensatedByItsOwnMatrixWhateverColumnsAreChosen() throws IOException {
        // Both hold the true signals (100, 10).
        Sheet first = open(cytometry("SPILL/2,FL1,FL2,1,0.5,0,1/", 0, 100, 60));
        Sheet second = open(cytometry("$SPILLOVER/2,FL2,FL1,1,0.5,0.25,1/", 0, 105, 35));
        Compensate compensate = new Compensate(null, null);
        Sheet joined =
                new JoinedSheet(List.of("a", "b"), List.of(compensate.prepare(first), compensate.prepare(second)));
        assertThat(ReadTable.of(joined).values()).containsExactly(100, 10, 100, 10);
        assertThat(ReadTable.THREADS
                        .keep(joined.feed(new int[] {2}, new int[0], -1))
                        .get(0)
                        .floats())
                .containsExactly(10, 10);
        MatrixFile given =
                new MatrixFile(List.of("CD4/CD8", "FL2"), Matrix.of(new double[] {1, 0.1}, new double[] {0, 1}));
        assertThat(ReadTable.of(new Compensate(given, null).prepare(first)).values())
                .containsExactly(100, 50);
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
        assertThatThrownBy(() -> new Compensate(null, null).prepare(open(cytometry(keywords, 0, 1, 2))))
                .hasMessageContainingAll("tube", cause);
    }

    @Test
    void refusesToJoinAChannelThatWouldServeTwice() throws IOException {
        Sheet swapped = open(fcs(
                "$DATATYPE/F/$BYTEORD/1,2,3,4/$PAR/2/$P1N/FL1/$P1B/32/$P2N/FL2/$P2S/CD4//CD8/$P2B/32/",
                new byte[8],
                true));
        Sheet joined = new JoinedSheet(List.of("a", "b"), List.of(open(cytometry("", 0, 1, 2)), swapped));
        assertThatThrownBy(() -> ReadTable.of(joined)).hasMessageContainingAll("CD4/CD8", "FL2", "one panel");
    }

    @ParameterizedTest
    @CsvSource({
        "TIME_MSW,true",
        "Time LSW,true",
        "Computed Time,true",
        "Timestamp,true",
        "Event_ID,true",
        "Event #,true",
        "Original_ID,true",
        "Timer Blue,false",
        "Lifetime,false",
        "TIM-3,false",
        "Cell Trace,false"
    })
    void clocksAndCountersAreNotMeasurements(String name, boolean auxiliary) throws IOException {
        Sheet sheet = open(fcs(ONE_FLOAT + "$P1N/" + name + "/", new byte[4], true));
        assertThat(sheet.isAuxiliary(0)).isEqualTo(auxiliary);
    }

    @Test
    void readsVersion32WithATypeForEachChannel() throws IOException {
        byte[] events = ByteBuffer.allocate(14)
                .putFloat(1.5f)
                .putShort((short) 20)
                .putDouble(7)
                .array();
        byte[] file = fcs(
                "$DATATYPE/F/$BYTEORD/4,3,2,1/$PAR/3/$P1B/32/$P2B/16/$P2R/1024/$P2DATATYPE/I/"
                        + "$P3B/64/$P3DATATYPE/D/$P3TYPE/Time/",
                events,
                true);
        file[5] = '2';
        assertThat(ReadTable.of(open(file)).values()).containsExactly(1.5, 20);
    }

    @Test
    void namesAreUtf8OrLatin1() throws IOException {
        String name = "Größe µm";
        for (String stored : List.of(name, new String(name.getBytes(UTF_8), ISO_8859_1))) {
            assertThat(open(fcs(ONE_FLOAT + "$P1N/" + stored + "/", new byte[4], true))
                            .names())
                    .containsExactly(name);
        }
    }

    @Test
    void refusesToGuessWhetherCompHasBeenApplied() throws IOException {
        assertThatThrownBy(
                        () -> open(cytometry("$COMP/2,1,0.3,0.05,1/", 0, 1, 2)).spillover())
                .hasMessageContainingAll("$COMP", "\"transforms\"");
        assertThat(open(cytometry("$COMP/2,1,0,0,1/", 0, 1, 2)).spillover()).isEmpty();
        assertThat(open(cytometry("$COMP/2,1,0.3,0,1/SPILL/1,FL1,1/", 0, 1, 2)).spillover())
                .isPresent();
    }

    @Test
    void namedRowsOfASpilloverMatrixMayBeInAnyOrder() throws IOException {
        Sheet sheet = open(cytometry("", 0, 1010, 300));
        List<String> channels = List.of("FL1", "FL2");
        Matrix swapped = Matrix.of(new double[] {0.1, 1}, new double[] {1, 0.2});
        assertThat(ReadTable.of(new Compensate(new MatrixFile(channels, swapped, List.of("FL2", "CD4/CD8")), null)
                                .prepare(sheet))
                        .values())
                .containsExactly(1000, 100);
        List<String> dyes = List.of("FITC", "PE");
        Matrix ordered = Matrix.of(swapped.row(1), swapped.row(0));
        assertThat(ReadTable.of(new Compensate(new MatrixFile(channels, ordered, dyes), null).prepare(sheet))
                        .values())
                .containsExactly(1000, 100);
        assertThatThrownBy(() -> new Compensate(new MatrixFile(channels, swapped, dyes), null).prepare(sheet))
                .hasMessageContaining("out of order");
    }

    @Test
    void offsetsThatDisagreeAreSettledByTheEventsSizeOrElseByTheUser() throws IOException {
        // The header puts the events at 1000 to 1007.
        byte[] events = floats(ByteOrder.LITTLE_ENDIAN, 1, 2);
        String two = ONE_FLOAT + "$TOT/2/";
        assertThat(ReadTable.of(open(fcs(two + "$BEGINDATA/996/$ENDDATA/1007/", events, true)))
                        .values())
                .containsExactly(1, 2);
        assertThat(ReadTable.of(open(fcs(ONE_FLOAT + "$TOT/1/$BEGINDATA/1004/$ENDDATA/1007/", events, true)))
                        .values())
                .containsExactly(2);
        // Both are long enough, but the later would leave bytes that are no padding unexplained.
        byte[] shifted = Arrays.copyOf(fcs(two + "$BEGINDATA/1004/$ENDDATA/1011/", events, true), 1020);
        assertThat(ReadTable.of(open(shifted)).values()).containsExactly(1, 2);
        Path open = save(fcs(two + "$BEGINDATA/996/$ENDDATA/1003/", events, true));
        assertThatThrownBy(() -> new Fcs(open, true, null, null).open(0)).hasMessageContaining("\"offsets\"");
        assertThat(ReadTable.of(new Fcs(open, true, null, Fcs.Offsets.HEADER)).values())
                .containsExactly(1, 2);
    }

    @Test
    void aFileIsEmptyOnlyIfItHoldsNoEvents() {
        assertThatThrownBy(() -> open(cytometry(""))).hasMessageContaining("is empty");
        assertThatThrownBy(() -> open(fcs(ONE_FLOAT + "$TOT/0/", new byte[8], true)))
                .hasMessageContaining("damaged");
    }

    @Test
    void asksWhichOfSeveralDataSets() throws IOException {
        Path file = save(ByteBuffer.allocate(2024)
                .put(cytometry("$NEXTDATA/1012/", 0, 1, 2))
                .put(cytometry("", 0, 3, 4))
                .array());
        assertThatThrownBy(() -> new Fcs(file, true, null, null).open(0)).hasMessageContaining("\"dataset\"");
        assertThat(ReadTable.of(new Fcs(file, true, 1, null)).values()).containsExactly(3, 4);
    }

    @Test
    void refusesMoreEventsThanItHolds() {
        String keywords = "$DATATYPE/F/$BYTEORD/1,2,3,4/$PAR/1/$P1B/32/$TOT/";
        assertThatThrownBy(() -> open(fcs(keywords + "1000000000000/", new byte[4], true)))
                .hasMessageContaining("limits");
        assertThatThrownBy(() -> open(fcs(keywords + "2/", new byte[4], true))).hasMessageContaining("cut short");
    }
}
