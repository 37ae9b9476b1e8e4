package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The same cells, measured with their markers on different channels. */
class PanelsIT {
    private static final int CELLS = 16;

    /** The second signal's middle values are 13 and 4002. */
    private static final String MEDIAN = "2007.5";

    private final TestFolder scratch = new TestFolder();
    private int made;
    private float gain = 1;

    @Test
    void newFilesAreMatchedByMarkerAndCompensatedByTheirOwnMatrices() throws IOException {
        Path usual = tube(0.5, false, "FL1", "CD3", "FL2", "CD4");
        Path swapped = tube(0.25, true, "FL1", "CD4", "FL2", "CD3");
        Path moved = tube(0.125, false, "B1", "CD3", "B2", "CD4");
        Path unmarked = tube(0.25, false, "FL1", "FL1", "FL2", "FL2");
        Path run = scratch.train(usual, "--codes", 4);
        List<String> codes = TestFolder.column(fmc("encode", run, usual).ok().out(), "code");
        assertThat(codes).contains("0", "1", "2", "3");
        for (Path first : List.of(swapped, moved, unmarked)) {
            assertThat(TestFolder.column(fmc("encode", run, first).ok().out(), "code"))
                    .isEqualTo(codes);
            for (Path second : List.of(swapped, moved, unmarked)) {
                if (!second.equals(first)) {
                    assertThat(TestFolder.column(
                                            fmc("encode", run, first, second)
                                                    .ok()
                                                    .out(),
                                            "code")
                                    .subList(CELLS, 2 * CELLS))
                            .isEqualTo(codes);
                }
            }
        }
    }

    @Test
    void aModelOfCompensatedFilesCompensatesRawOnes() throws IOException {
        for (String marker : List.of("CD4", " ")) {
            Path exported = tube(0, false, "Comp-FL1", "CD3", "Comp-FL2", marker);
            Path raw = tube(0.5, false, "FL1", "CD3", "FL2", marker);
            for (Path run :
                    List.of(scratch.train(exported, "--codes", 1), scratch.train(exported, raw, "--codes", 1))) {
                assertThat(medians(run, marker.isBlank() ? "Comp-FL2" : marker, raw))
                        .containsExactly(MEDIAN);
            }
        }
    }

    @Test
    void aChannelWithNoMarkerHasOneColumnOfMediansWhetherOrNotItWasSavedCompensated() throws IOException {
        Path exported = tube(0, false, "Comp-FL1", "CD3", "Comp-FL2", " ");
        Path raw = tube(0.5, false, "FL1", "CD3", "FL2", " ");
        assertThat(medians(scratch.train(raw, "--columns", "CD3", "--codes", 1), "FL2", exported, raw))
                .containsExactly(MEDIAN, MEDIAN);
    }

    private static List<String> medians(Path run, String column, Path... files) {
        Object[] arguments = Stream.concat(Stream.of("encode", run, "--summary", "--medians"), Stream.of(files))
                .toArray();
        return TestFolder.column(fmc(arguments).ok().out(), column);
    }

    @Test
    void anotherMarkerIsRefusedOnlyOnAChannelInUse() throws IOException {
        Path usual = tube(0.5, false, "FL1", "CD3", "FL2", "CD4");
        Path other = tube(0.5, false, "FL1", "CD3", "FL2", "CD19");
        fmc("encode", scratch.train(usual), other).refused(other.toString(), "CD19", "FL2", "CD4");
        fmc("train", usual, other, "--out", scratch.path("mixed")).refused(other.toString(), "CD19", "FL2", "CD4");
        fmc("encode", scratch.train(usual, other, "--columns", "CD3"), other).ok();
    }

    @Test
    void aFileWithNoMatrixIsRefusedWhereverItComes() throws IOException {
        Path with = tube(0.5, false, "FL1", "CD3", "FL2", "CD4");
        Path without = tube(0, false, "FL1", "CD3", "FL2", "CD4");
        fmc("train", without, with, "--out", scratch.path("a")).refused(without.toString(), "no spillover matrix");
        fmc("train", with, without, "--out", scratch.path("b")).refused(without.toString(), "no spillover matrix");
    }

    @Test
    void massCytometryGetsItsOwnCofactorAndLeavesOutThePulsesShape() throws IOException {
        Path tube = tube(0, false, "Nd142Di", "142Nd_CD3", "Center", "Center");
        Path run = scratch.train(tube, "--codes", 1);
        assertThat(TestFolder.result(run).get("columns")).hasToString("[\"Nd142Di\"]");
        double mean = IntStream.range(0, CELLS)
                .mapToDouble(cell -> (4000 * (cell & 1) + cell) / 5.0)
                .map(z -> Math.log(z + Math.hypot(z, 1)))
                .average()
                .orElseThrow();
        assertThat(TestFolder.numbers(run.resolve("codebook.csv"), "Nd142Di")[0])
                .isCloseTo(5 * Math.sinh(mean), within(1e-3));
        assertThat(scratch.train(tube, "--columns", "CD3").resolve("report.html"))
                .content()
                .contains("142Nd_CD3 (Nd142Di)");
    }

    @Test
    void rawValuesGetAsinhWithNoMatrixAndTransformedOnesNothingWithOne() throws IOException {
        assertThat(scratch.train(tube(0, false, "FL1", "CD3", "FL2", "CD4")).resolve("experiment.json"))
                .content()
                .contains("asinh")
                .doesNotContain("compensate");
        gain = 0.001f;
        assertThat(scratch.train(tube(0.5, false, "FL1", "CD3", "FL2", "CD4")).resolve("experiment.json"))
                .content()
                .doesNotContain("asinh", "compensate");
    }

    /** Two channels with their markers. The first spills into the second. */
    private Path tube(double spill, boolean swapped, String... names) throws IOException {
        String text = "/$MODE/L/$DATATYPE/F/$BYTEORD/4,3,2,1/$PAR/2/$TOT/" + CELLS
                + "/$P1N/%s/$P1S/%s/$P1B/32/$P2N/%s/$P2S/%s/$P2B/32/".formatted((Object[]) names)
                + (spill == 0 ? "" : "SPILL/2," + names[0] + "," + names[2] + ",1," + spill + ",0,1/");
        int start = 58 + text.length();
        int end = start + 8 * CELLS;
        String header = String.format(Locale.ROOT, "FCS3.0    %8d%8d%8d%8d%8d%8d", 58, start - 1, start, end - 1, 0, 0);
        ByteBuffer bytes = ByteBuffer.allocate(end).put((header + text).getBytes(StandardCharsets.US_ASCII));
        for (int cell = 0; cell < CELLS; cell++) {
            float[] signals = {gain * (4000 * (cell & 1) + cell), gain * (2000 * (cell & 2) + cell)};
            float first = signals[swapped ? 1 : 0];
            bytes.putFloat(first).putFloat((float) (signals[swapped ? 0 : 1] + spill * first));
        }
        return Files.write(scratch.path("tube" + made++ + ".fcs"), bytes.array());
    }
}
