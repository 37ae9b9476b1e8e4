package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands that the manual shows, and checks the guides' results against how the examples were made. */
class GuidesIT {
    private Path runs;

    private void follow(String page) throws IOException, InterruptedException {
        runs = Manual.follow(Checkout.ROOT.resolve("docs/" + page + ".md")).resolve("runs");
    }

    @ParameterizedTest
    @MethodSource("fmc.launch.Manual#pages")
    void everyCommandSucceeds(Path page) throws IOException, InterruptedException {
        Manual.follow(page);
    }

    @ParameterizedTest
    @MethodSource("fmc.launch.Manual#pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        assertThat(Pattern.compile("]\\(([\\w./-]+)(#[\\w-]*)?\\)")
                        .matcher(Files.readString(page))
                        .results()
                        .map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    @Test
    void tutorial() throws IOException, InterruptedException {
        follow("tutorial");
        assertThat(Checkout.ROOT.resolve("docs/tutorial.md"))
                .content()
                .contains(Files.readString(Checkout.EXAMPLES.resolve("unfold.json")));
        assertThat(TestFolder.metric(runs.resolve("square"), "topographicError"))
                .isZero();
        assertThat(TestFolder.metric(runs.resolve("tangled"), "topographicError"))
                .isGreaterThan(1 / 3.0);
        assertThat(TestFolder.metric(runs.resolve("iris"), "holdout.accuracy")).isGreaterThan(0.85);
        assertThat(TestFolder.column(runs.resolve("codes.csv"), "predicted").subList(0, 50))
                .containsOnly("setosa");
    }

    @Test
    void table() throws IOException, InterruptedException {
        follow("guide-table");
        assertThat(TestFolder.metric(runs.resolve("wells"), "suggestedClusters"))
                .isEqualTo(3);
        assertThat(TestFolder.metric(runs.resolve("wells"), "holdout.accuracy")).isGreaterThan(0.95);
        assertThat(TestFolder.metric(runs.resolve("supervised"), "trustworthiness"))
                .isBetween(0.9, 1.0);
        assertThat(TestFolder.column(runs.resolve("wells.csv"), "well id"))
                .hasSize(120)
                .startsWith("1001", "1004");
        assertThat(TestFolder.column(runs.resolve("wells.csv"), "sodium")).doesNotContain("");
    }

    @Test
    void cytometry() throws IOException, InterruptedException {
        follow("guide-cytometry");
        assertThat(TestFolder.column(runs.resolve("panel/per-file.csv"), "file"))
                .containsExactly("a.fcs", "a.fcs", "a.fcs", "b.fcs", "b.fcs", "b.fcs");
        assertThat(sorted("statistics.csv", "share"))
                .containsExactly(new double[] {0.2, 0.2, 0.3, 0.7, 0.8, 0.8}, within(0.04));
        // Under another file's matrix, the cells without CD4 would show hundreds of it.
        for (String medians : List.of("panel/per-cluster.csv", "file/per-cluster.csv")) {
            assertThat(Arrays.copyOf(sorted(medians, "CD4"), 2)).containsExactly(new double[] {30, 30}, within(12.0));
        }
        List<String> names = TestFolder.column(runs.resolve("statistics.csv"), "clusterName");
        double[] cd3 = TestFolder.numbers(runs.resolve("statistics.csv"), "CD3");
        assertThat(names).hasSize(6);
        for (int row = 0; row < names.size(); row++) {
            assertThat(names.get(row)).isEqualTo(cd3[row] > 4000 ? "T cells" : "other");
        }
        assertThat(runs.resolve("clustered/c.fcs")).isRegularFile();
    }

    private double[] sorted(String file, String column) throws IOException {
        return Arrays.stream(TestFolder.numbers(runs.resolve(file), column))
                .sorted()
                .toArray();
    }

    @Test
    void climate() throws IOException, InterruptedException {
        follow("guide-climate");
        // The days and the spells of the four regimes that make.py drew.
        assertThat(sorted("regimes/spells.csv", "meanLength"))
                .containsExactly(new double[] {305 / 70.0, 330 / 66.0, 398 / 68.0, 427 / 69.0}, within(0.1));
        assertThat(TestFolder.column(runs.resolve("days.csv"), "time"))
                .hasSize(4 * 365)
                .startsWith("2001-01-01")
                .endsWith("2004-12-31");
        assertThat(TestFolder.result(runs.resolve("summers")).getAsJsonArray("columns"))
                .hasSize(1152);
        List<String> members = TestFolder.column(runs.resolve("members.csv"), "members");
        assertThat(members.stream()
                        .flatMap(years -> Arrays.stream(years.split("; ")))
                        .filter(year -> !year.isEmpty())
                        .map(Integer::valueOf)
                        .sorted())
                .isEqualTo(IntStream.rangeClosed(1981, 2013).boxed().toList());
        assertThat(TestFolder.numbers(runs.resolve("members.csv"), "frequency")[0])
                .isEqualTo(members.get(0).split("; ").length / 33.0);
        assertThat(runs.resolve("summers/per-code.csv")).hasSameTextualContentAs(runs.resolve("members.csv"));
    }

    @Test
    void compression() throws IOException, InterruptedException {
        follow("guide-compression");
        assertThat(TestFolder.metric(runs.resolve("blocks/noisy"), "rate")).isEqualTo(6);
        assertThat(TestFolder.metric(runs.resolve("product"), "rate")).isEqualTo(32);
        assertThat(TestFolder.metric(runs.resolve("rotated"), "holdout.snr"))
                .isGreaterThan(TestFolder.metric(runs.resolve("product"), "holdout.snr"));
        double mismatched = Checkout.json(runs.resolve("mismatch.json"))
                .getAsJsonObject("metrics")
                .get("snr")
                .getAsDouble();
        assertThat(TestFolder.metric(runs.resolve("blocks/noisy"), "snr")).isGreaterThan(mismatched + 2);
        assertThat(Files.readAllLines(runs.resolve("received.csv"))).hasSize(1 + 64 * 64);
        assertThat(Files.readString(runs.resolve("rows.npy"), StandardCharsets.ISO_8859_1))
                .contains("'shape': (1797, 64)")
                .hasSize(128 + 1797 * 64 * Double.BYTES);
        assertThat(TestFolder.metric(runs.resolve("topics"), "leaveOneOutAccuracy"))
                .isGreaterThan(0.95);
        // The best that a separate search of 26 starts found for 3 bits.
        List<Double> known = List.of(12.03, 10.55, 6.76, 4.66);
        double[] found = TestFolder.numbers(runs.resolve("scalar/sweep.csv"), "snr");
        assertThat(found).hasSameSizeAs(known);
        for (int f = 0; f < found.length; f++) {
            assertThat(found[f]).isGreaterThan(known.get(f));
        }
    }
}
