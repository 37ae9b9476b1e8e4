package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs the commands that the four guides show, and checks the results against how the examples were made. */
class GuidesIT {
    private final Desk desk = new Desk();

    private void follow(String guide) throws IOException {
        for (String line : Files.readAllLines(Checkout.ROOT.resolve("docs/guide-" + guide + ".md"))) {
            if (line.startsWith("fmc ")) {
                fmc(Arrays.stream(line.replace("'", "").split(" "))
                                .skip(1)
                                .map(word -> word.startsWith("examples/")
                                        ? Checkout.ROOT.resolve(word)
                                        : word.startsWith("runs/") ? desk.path(word.substring(5)) : word)
                                .toArray())
                        .ok();
            }
        }
    }

    @Test
    void table() throws IOException {
        follow("table");
        assertThat(Desk.metric(desk.path("wells"), "suggestedClusters")).isEqualTo(3);
        assertThat(Desk.metric(desk.path("wells"), "holdout.accuracy")).isGreaterThan(0.95);
        assertThat(Desk.metric(desk.path("supervised"), "trustworthiness")).isBetween(0.9, 1.0);
        assertThat(Desk.column(desk.path("wells.csv"), "well id")).hasSize(120).startsWith("1001", "1004");
        assertThat(Desk.column(desk.path("wells.csv"), "sodium")).doesNotContain("");
    }

    @Test
    void cytometry() throws IOException {
        follow("cytometry");
        assertThat(Desk.column(desk.path("panel/per-file.csv"), "file"))
                .containsExactly("a.fcs", "a.fcs", "a.fcs", "b.fcs", "b.fcs", "b.fcs");
        assertThat(sorted("day2-counts.csv", "share")).containsExactly(new double[] {0.1, 0.1, 0.8}, within(0.04));
        // Under another file's matrix, the cells without CD4 would show hundreds of it.
        for (String medians : List.of("panel/per-cluster.csv", "quick/per-cluster.csv", "day2-medians.csv")) {
            assertThat(Arrays.copyOf(sorted(medians, "FL2-A"), 2)).containsExactly(new double[] {30, 30}, within(12.0));
        }
    }

    private double[] sorted(String file, String column) throws IOException {
        return Arrays.stream(Desk.numbers(desk.path(file), column)).sorted().toArray();
    }

    @Test
    void climate() throws IOException {
        follow("climate");
        assertThat(Desk.result(desk.path("summers")).getAsJsonArray("columns")).hasSize(1152);
        List<String> members = Desk.column(desk.path("members.csv"), "members");
        assertThat(members.stream()
                        .flatMap(years -> Arrays.stream(years.split("; ")))
                        .filter(year -> !year.isEmpty())
                        .map(Integer::valueOf)
                        .sorted())
                .isEqualTo(IntStream.rangeClosed(1981, 2013).boxed().toList());
        assertThat(Desk.numbers(desk.path("members.csv"), "frequency")[0])
                .isEqualTo(members.get(0).split("; ").length / 33.0);
        assertThat(desk.path("summers/per-code.csv")).hasSameTextualContentAs(desk.path("members.csv"));
    }

    @Test
    void compression() throws IOException {
        follow("compression");
        assertThat(Desk.metric(desk.path("blocks/noisy"), "rate")).isEqualTo(6);
        assertThat(Desk.metric(desk.path("product"), "rate")).isEqualTo(8);
        double mismatched = Checkout.json(desk.path("mismatch.json"))
                .getAsJsonObject("metrics")
                .get("snr")
                .getAsDouble();
        assertThat(Desk.metric(desk.path("blocks/noisy"), "snr")).isGreaterThan(mismatched + 2);
        assertThat(Files.readAllLines(desk.path("received.csv"))).hasSize(1 + 64 * 64);
        assertThat(Files.readAllLines(desk.path("blocks.csv"))).hasSize(1 + 64 * 64);
    }
}
