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
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From raw FCS files to FCS with clusters, and a table for statistics. */
class CytometryIT {
    private static final Path EXAMPLE = Checkout.EXAMPLES.resolve("cytometry");

    private final TestFolder scratch = new TestFolder();

    /** Uncompensated cells, each a row of CD3 and CD4. The channels are in either order. */
    private Path tube(String name, boolean swapped, float... values) throws IOException {
        String text = "/$MODE/L/$DATATYPE/F/$BYTEORD/4,3,2,1/$PAR/2/$TOT/" + values.length / 2
                + "/$P1N/FL1/$P1S/%s/$P1B/32/$P2N/FL2/$P2S/%s/$P2B/32/"
                        .formatted(swapped ? "CD4" : "CD3", swapped ? "CD3" : "CD4");
        int start = 58 + text.length();
        int end = start + 4 * values.length;
        String header = String.format(Locale.ROOT, "FCS3.0    %8d%8d%8d%8d%8d%8d", 58, start - 1, start, end - 1, 0, 0);
        ByteBuffer bytes = ByteBuffer.allocate(end).put((header + text).getBytes(StandardCharsets.US_ASCII));
        IntStream.range(0, values.length).forEach(i -> bytes.putFloat(values[swapped ? i ^ 1 : i]));
        Files.createDirectories(scratch.path(name).getParent());
        return Files.write(scratch.path(name), bytes.array());
    }

    private Path twoCodes(Path tube) {
        return scratch.train(
                tube,
                "--columns",
                "CD3",
                "--codes",
                2,
                "--set",
                "transforms=[]",
                "--set",
                "clusters={\"type\": \"given\", \"codes\": [0, 1]}",
                "--set",
                "pipeline.init={\"type\": \"given\", \"vectors\": [[0], [1000]]}");
    }

    @Test
    void theTableHasEveryMarkerOfEveryFileAndCluster() throws IOException {
        Path a = tube("a.fcs", false, 10, 1, 20, 2, 60, 9, 1000, 7);
        Path named = scratch.path("named");
        fmc("regroup", twoCodes(a), "--name", "1=T", "--out", named).ok();

        assertThat(fmc(
                                "encode",
                                named,
                                a,
                                tube("b.fcs", true, 900, 4, 1100, 5),
                                tube("c.fcs", false),
                                "--summary",
                                "--medians")
                        .ok()
                        .out()
                        .lines())
                .containsExactly(
                        "file,cluster,clusterName,count,share,CD3,CD4",
                        "a.fcs,0,0,3,0.75,20,2",
                        "a.fcs,1,T,1,0.25,1000,7",
                        "b.fcs,0,0,0,0,,",
                        "b.fcs,1,T,2,1,1000,4.5",
                        "c.fcs,0,0,0,,,",
                        "c.fcs,1,T,0,,,");
    }

    @Test
    void aLargeStudyIsSampledOnlyOnRequestAndCountsEveryCell() throws IOException {
        float[] values = new float[2_000_000];
        for (int i = 0; i < values.length; i++) {
            values[i] = i % 101 + (i < 20_000 ? 9000 : 0);
        }
        Path file = tube("large.fcs", false, values);
        Path whole = scratch.train(file, "--map", "3x3", "--set", "report=false");
        assertThat(whole.resolve("experiment.json")).content().doesNotContainPattern("\"sample\": \\d");
        Path run = scratch.train(
                file, "--map", "3x3", "--clusters", 2, "--set", "report=false", "--set", "optimiser.sample=250000");

        assertThat(Files.readAllLines(run.resolve("per-cluster.csv")).stream()
                        .skip(1)
                        .map(line -> line.split(",", 2)[1]))
                .containsExactlyInAnyOrder("10000,9050,9050", "990000,50,50");
    }

    @Test
    void balancedFilesCountEquallyAndKeepTheirRows() throws IOException {
        Path run = scratch.train(
                tube("a.fcs", false, 0, 0, 10, 0, 20, 0),
                tube("b.fcs", false, 110, 8),
                "--balance",
                "--codes",
                1,
                "--set",
                "transforms=[]");

        assertThat(TestFolder.numbers(run.resolve("codebook.csv"), "FL1"))
                .containsExactly(new double[] {60}, within(1e-9));
        assertThat(TestFolder.column(run.resolve("per-file.csv"), "count")).containsExactly("3", "1");
    }

    @Test
    void eachInputComesBackUnderItsNameAndNoRawFileIsLost() throws IOException {
        Path first = tube("day1/a.fcs", false, 10, 1, 1000, 7);
        Path second = tube("day2/a.fcs", true, 990, 3);
        Path run = twoCodes(first);
        byte[] raw = Files.readAllBytes(first);
        Path out = scratch.path("out");

        for (int time = 0; time < 2; time++) {
            fmc("encode", run, first, second, tube("none.fcs", false), "--format", "fcs", "--out", out)
                    .ok();
        }

        assertThat(out.resolve("day2/a.fcs")).isRegularFile();
        Path again = scratch.train(
                out.resolve("day1/a.fcs"), "--columns", "CD4,code,cluster", "--codes", 1, "--set", "transforms=[]");
        assertThat(again.resolve("codebook.csv")).content().isEqualToIgnoringWhitespace("FL2,code,cluster 4,0.5,0.5");
        fmc("encode", run, first, "--format", "fcs", "--out", first.getParent()).refused("also an input");
        fmc("encode", run, first, "--out", first).refused("also an input");
        fmc("encode", run, second, "--format", "fcs", "--out", first.getParent())
                .refused("not written by fmc");
        fmc("encode", run, first, second, "--format", "fcs").refused("folder");
        assertThat(first).hasBinaryContent(raw);
    }

    @Test
    void aTableInAnotherFormatBecomesEvents() throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--codes", 3);
        fmc("encode", run, TestFolder.IRIS, "--format", "fcs", "--out", scratch.path("out"))
                .ok();

        assertThat(TestFolder.column(
                        fmc("encode", run, scratch.path("out/iris.fcs")).ok().out(), "code"))
                .isEqualTo(TestFolder.column(
                        fmc("encode", run, TestFolder.IRIS).ok().out(), "code"));
    }

    @Test
    void regroupingGivesWhatTrainingWouldAndItsExperimentRepeatsIt() throws IOException {
        Path files = EXAMPLE.resolve("day1/*.fcs");
        Path regrouped = scratch.path("regrouped");
        Path named = scratch.path("named");
        fmc("regroup", scratch.train(files, "--map", "4x4"), "--clusters", 4, "--out", regrouped)
                .ok();
        fmc("regroup", regrouped, "--merge", "1,3", "--name", "3=B cells", "--out", named)
                .ok();
        fmc("run", named.resolve("experiment.json"), "--out", scratch.path("again"))
                .ok();

        assertThat(regrouped.resolve("per-cluster.csv"))
                .hasSameTextualContentAs(
                        scratch.train(files, "--map", "4x4", "--clusters", 4).resolve("per-cluster.csv"));
        assertThat(named.resolve("model.fmc")).hasSameBinaryContentAs(scratch.path("again/model.fmc"));
        for (String table : List.of("per-code.csv", "per-cluster.csv", "per-file.csv")) {
            assertThat(TestFolder.column(named.resolve(table), "clusterName")).containsOnly("0", "B cells", "2");
        }
        assertThat(TestFolder.column(fmc("encode", named, files).ok().out(), "clusterName"))
                .contains("B cells");
        assertThat(fmc("export", named, "--format", "som-pak").ok().out()).contains("B_cells");
    }

    @Test
    void aModelIsRegroupedWithoutItsDataAndUnderSupervisionKeepsItsLabels() throws IOException {
        Path data = Files.copy(TestFolder.IRIS, scratch.path("iris.csv"));
        Path run = scratch.train(data, "--map", "3x3", "--holdout", 0.2, "--set", "supervision=0.5");
        List<String> predicted = TestFolder.column(fmc("encode", run, data).ok().out(), "predicted");

        fmc("regroup", run, "--name", "0=a", "--out", scratch.path("none")).refused("--clusters");
        fmc("regroup", run, "--clusters", 3, "--out", run, "--force").ok();
        assertThat(run.resolve("per-cluster.csv")).exists();
        Files.delete(data);
        assertThat(fmc("regroup", run, "--name", "0,2=a", "--out", run, "--force")
                        .ok()
                        .err())
                .contains("left out");

        String encoded = fmc("encode", run, TestFolder.IRIS).ok().out();
        assertThat(TestFolder.column(encoded, "clusterName")).containsOnly("a", "1");
        assertThat(TestFolder.column(encoded, "predicted")).isEqualTo(predicted);
        assertThat(run.resolve("per-cluster.csv")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"1,150", "16,2000", "0.004,0.1"})
    void theCofactorFollowsTheRangeOfTheValues(float gain, String cofactor) throws IOException {
        Random random = new Random(1);
        float[] values = new float[4000];
        for (int i = 0; i < values.length; i++) {
            values[i] = gain * (float) (i % 3 == 0 ? 200_000 * random.nextDouble() : 60 * random.nextGaussian());
        }

        assertThat(fmc("train", tube("a.fcs", false, values), "--codes", 1, "--out", scratch.path("run"))
                        .ok()
                        .err())
                .contains("cofactor of " + cofactor + " ");
    }
}
