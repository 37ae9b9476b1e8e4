package fmc.data.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Column;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.source.Sheet;
import fmc.data.ReadTable;
import fmc.data.Samples;
import fmc.data.fcs.Fcs;
import fmc.formats.sheet.JoinedSheet;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompensateTest {
    private static final String SPILL = "SPILL/2,FL1,FL2,1,0.25,0,1/";

    @TempDir
    Path folder;

    private Sheet tube(String keywords, String channels, float... events) throws IOException {
        String[] names = channels.split(",", -1);
        String text = IntStream.range(0, names.length)
                .mapToObj(c -> "$P%dN/%s/$P%1$dB/32/".formatted(c + 1, names[c]))
                .collect(Collectors.joining("", "$DATATYPE/F/$BYTEORD/1,2,3,4/$PAR/" + names.length + "/", keywords));
        byte[] bytes = Samples.fcs(text, Samples.floats(ByteOrder.LITTLE_ENDIAN, events), true);
        return new Fcs(Files.write(Files.createTempFile(folder, "tube", ".fcs"), bytes), true, null, null).open(0);
    }

    private static double[] compensated(Sheet file, MatrixFile matrix) {
        return ReadTable.of(new Compensate(matrix, null).prepare(file)).values();
    }

    /** Cells with neither dye, one, or both. So much of the first dye reaches the second channel. */
    private static float[] cells(double spill) {
        Random random = new Random(1);
        float[] events = new float[2 * 4000];
        for (int e = 0; e < events.length; e += 2) {
            double first = (e / 2 & 1) * 20_000 * Math.exp(0.4 * random.nextGaussian());
            double second = (e / 2 & 2) * 9_000 * Math.exp(0.4 * random.nextGaussian());
            events[e] = (float) (first + 60 * random.nextGaussian());
            events[e + 1] = (float) (second + spill * first + (60 + Math.sqrt(first)) * random.nextGaussian());
        }
        return events;
    }

    @ParameterizedTest
    @CsvSource({"0.25,0.25", "0.15,0.25", "0.4,0.25", "0,0", "0.02,0"})
    void spillIsSubtractedOnlyWhileTheEventsShowIt(double spill, double subtracted) throws IOException {
        float[] events = cells(spill);
        Sheet file = tube(SPILL, "FL1,FL2", events);

        assertThat(compensated(file, null)[3]).isCloseTo(events[3] - subtracted * events[2], within(0.01));
        assertThat(new Compensate(null, null).prepare(file).notes()).hasSize(subtracted == 0 ? 1 : 0);
        assertThat(ReadTable.of(new Compensate(null, true).prepare(file)).values()[3])
                .isCloseTo(events[3] - 0.25 * events[2], within(0.01));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "Comp-FL1,Comp-FL2 ~ " + SPILL,
                "FJComp-FL1,FJComp-FL2 ~ A/b/",
                "<FL1>,<FL2> ~ SPILL/2,<FL1>,<FL2>,1,0.25,0,1/",
                "FSC,Comp-FL2 ~ SPILL/3,FSC,FL1,FL2,1,0,0,0,1,0.25,0,0.5,1/"
            })
    void channelsThatAreNamedAsCompensatedStayAsTheyAre(String channels, String keywords) throws IOException {
        Sheet file = tube(keywords, channels, 100, 60);

        assertThat(compensated(file, null)).containsExactly(100, 60);
        assertThat(file.find(Column.named("FL2"))).isEqualTo(1);
    }

    @Test
    void rawAndCompensatedFilesJoinAndHalfCompensatedOnesAreRefused() throws IOException {
        Compensate stage = new Compensate(null, null);
        Sheet joined = new JoinedSheet(
                List.of("a", "b"),
                List.of(
                        stage.prepare(tube(SPILL, "FL1,FL2", 100, 35)),
                        stage.prepare(tube(SPILL, "Comp-FL1,Comp-FL2", 100, 10))));

        assertThat(ReadTable.of(joined).values()).containsExactly(100, 10, 100, 10);
        assertThatThrownBy(() -> stage.prepare(tube(SPILL, "Comp-FL1,FL2", 100, 35)))
                .hasMessageContainingAll("FL2", "named as compensated");
    }

    @Test
    void aMatrixMayNameMoreChannelsAndSpellThemOtherwise() throws IOException {
        Matrix values = new Matrix(3, 3, new double[] {1, 0.1, 0.25, 0.2, 1, 0.3, 0, 0.4, 1});
        List<String> names = List.of("FITC.A", "PE-A", "APC-A :: CD4");
        Sheet file = tube("", "FITC-A,APC-A", 100, 35);

        assertThat(compensated(file, new MatrixFile(names, values, names))).containsExactly(100, 10);
        assertThat(new Compensate(new MatrixFile(names, values), null)
                        .prepare(file)
                        .notes())
                .singleElement()
                .asString()
                .endsWith("PE-A");
    }

    /** The signals (100, 10), plus a residual (1, −2, 4) that is at right angles to both spectra. */
    @Test
    void moreDetectorsThanDyesAreUnmixedByLeastSquares() throws IOException {
        Matrix spectra = new Matrix(2, 3, new double[] {1, 0.5, 0, 0, 1, 0.5});
        List<String> detectors = List.of("D1", "D2", "D3");
        List<String> dyes = List.of("CD3", "CD4");
        float[] event = {101, 58, 9};
        Matrix inverted = new Matrix(
                3, 2, DoubleStream.of(20, -8, 2, 16, -4, 10).map(x -> x / 21).toArray());

        for (MatrixFile matrix : List.of(
                new MatrixFile(detectors, spectra, dyes),
                new MatrixFile(dyes, spectra.transpose(), detectors),
                new MatrixFile(dyes, inverted, detectors))) {
            ReadTable table = ReadTable.of(new Compensate(matrix, null).prepare(tube("", "D1,D2,D3", event)));
            assertThat(table.columns()).isEqualTo(dyes);
            assertThat(table.values()).containsExactly(new double[] {100, 10}, within(1e-4));
        }
        for (String padding : List.of("", ",0,0,0")) {
            Sheet file = tube("$SPILLOVER/3,D1,D2,D3,1,0.5,0,0,1,0.5" + padding + "/", "D1,D2,D3", event);
            assertThat(compensated(file, null)).containsExactly(new double[] {100, 10}, within(1e-4));
        }
    }
}
