package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a run says as it ends, and the accuracy that it shows. */
class SummaryIT {
    private final TestFolder scratch = new TestFolder();

    private static List<String> figures(Outcome outcome) {
        return outcome.ok()
                .out()
                .lines()
                .filter(line -> line.startsWith("  "))
                .map(line -> line.strip().split(" ", 2)[0])
                .toList();
    }

    /** Rows of noise, with whole weights from 0 to 3, and labels that are drawn apart from them. A few have none. */
    private Path noise(String name, int rows, int classes) throws IOException {
        Random random = new Random(name.hashCode());
        StringBuilder csv = new StringBuilder("a,b,w,kind\n");
        for (int r = 0; r < rows; r++) {
            String label = r % 20 == 7 ? "" : "c" + random.nextInt(classes);
            csv.append(
                    random.nextGaussian() + "," + random.nextGaussian() + "," + random.nextInt(4) + "," + label + "\n");
        }
        return scratch.file(name, csv.toString());
    }

    @Test
    void theFirstExampleShowsAGoodMap() throws IOException {
        Path out = scratch.path("iris");
        Outcome outcome = fmc("run", Checkout.EXAMPLES.resolve("iris.json"), "--out", out);
        assertThat(figures(outcome))
                .containsExactly("quantisationError", "topographicError", "codesUsed", "leaveOneOutAccuracy");
        assertThat(outcome.out())
                .contains(
                        "the commonest class has 0.333",
                        out.resolve("report.html").toString());
        assertThat(outcome.err()).isEmpty();
        assertThat(TestFolder.metric(out, "codesUsed")).isGreaterThan(0.8 * 80);
        assertThat(TestFolder.metric(out, "topographicError")).isLessThan(0.05);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'pipeline': {'lattice': {'type': 'set', 'size': 3}} | distortion snr codesUsed
            'pipeline': {'lattice': {'type': 'set', 'size': 3}}, 'holdout': 0.2, 'clusters': {'type': 'ward', 'count': 2} | distortion holdout.distortion snr codesUsed clusters suggestedClusters
            'pipeline': {'lattice': {'type': 'set', 'size': 4}, 'kernels': [{'type': 'symmetric', 'probability': 0.1}]} | distortion snr cleanSnr codesUsed
            'pipeline': {'lattice': {'type': 'set', 'size': 3}, 'encoder': 'soft'} | distortion snr softness codesUsed
            'pipeline': {'lattice': {'type': 'hex', 'shape': [3, 3]}}, 'metrics': ['trustworthiness'] | quantisationError topographicError codesUsed trustworthiness
            """)
    void eachKindOfModelHasItsOwnFigures(String model, String names) throws IOException {
        Path experiment =
                scratch.experiment("{'data': {'type': 'gaussian', 'rows': 200, 'dimensions': 2}, " + model + "}");
        assertThat(figures(fmc("run", experiment, "--out", scratch.path("out"))))
                .containsExactly(names.split(" "));
    }

    @Test
    void aCoinFlipIsShownAsOne() throws IOException {
        Path data = noise("coin.csv", 600, 2);
        Path run = scratch.train(data, "--label", "kind", "--set", "data.weight=w");
        assertThat(TestFolder.metric(run, "accuracy")).isGreaterThan(0.68);
        assertThat(TestFolder.metric(run, "leaveOneOutAccuracy")).isCloseTo(0.5, within(0.08));
        assertThat(shown(run.resolve("report.html")))
                .contains("leaveOneOutAccuracy", "commonestClassShare")
                .doesNotContain("accuracy");

        List<String> lines = new ArrayList<>(Files.readAllLines(data));
        Collections.reverse(lines.subList(1, lines.size()));
        assertThat(shown(run, Files.write(scratch.path("reversed.csv"), lines)))
                .contains("leaveOneOutAccuracy")
                .doesNotContain("accuracy");
        assertThat(shown(run, noise("new.csv", 600, 2))).contains("accuracy", "commonestClassShare");

        Path sweep = scratch.train(data, "--label", "kind", "--set", "sweep={\"seed\": [1, 2]}");
        assertThat(ReportIT.views(sweep.resolve("report.html")).toString())
                .contains("leaveOneOutAccuracy")
                .doesNotContain("\"accuracy\"");
    }

    @Test
    void supervisionShowsOnlyTheHoldoutsAccuracy() throws IOException {
        Path data = noise("coin.csv", 600, 2);
        Path run = scratch.path("run");
        Outcome alone = fmc("train", data, "--label", "kind", "--set", "supervision=0.5", "--out", run);
        assertThat(figures(alone)).noneMatch(name -> name.endsWith("ccuracy"));
        assertThat(alone.err()).contains("add a holdout");
        Outcome held = fmc(
                "train",
                data,
                "--label",
                "kind",
                "--set",
                "supervision=0.5",
                "--holdout",
                0.5,
                "--out",
                run,
                "--force");
        assertThat(figures(held)).filteredOn(name -> name.endsWith("ccuracy")).containsExactly("holdout.accuracy");
        assertThat(TestFolder.metric(run, "holdout.accuracy")).isCloseTo(0.5, within(0.08));
        assertThat(shown(run, data)).noneMatch(name -> name.endsWith("ccuracy"));
    }

    private Set<String> shown(Path run, Path data) throws IOException {
        fmc("report", run, data, "--out", scratch.path("page.html")).ok();
        return shown(scratch.path("page.html"));
    }

    private static Set<String> shown(Path page) throws IOException {
        return ReportIT.views(page).getAsJsonObject("metrics").keySet();
    }

    @ParameterizedTest
    @CsvSource({"3, false", "60, false", "25, true"})
    void leavingOneOutAgreesWithBruteForce(int codes, boolean branches) throws IOException {
        Path data = noise("rows.csv", 150, 3);
        String lattice = "'lattice': {'type': 'set', 'size': " + codes + "}";
        Path run = scratch.run("{'data': {'path': 'rows.csv', 'label': 'kind', 'weight': 'w'}, 'pipeline': {"
                + (branches
                        ? "'branches': [{'name': 'a', 'columns': ['a'], " + lattice
                                + "}, {'name': 'b', 'columns': ['b'], " + lattice + "}]"
                        : lattice)
                + "}}");
        String encoded = fmc("encode", run, data).ok().out();
        List<String> labels = TestFolder.column(data, "kind");
        double[] weights = TestFolder.numbers(data, "w");
        double right = 0;
        double[] byClass = new double[3];
        for (int row = 0; row < weights.length; row++) {
            if (labels.get(row).isEmpty()) {
                continue;
            }
            double[] purest = {-1, -1};
            for (String branch : branches ? List.of(".a", ".b") : List.of("")) {
                double[] homes = TestFolder.numbers(encoded, "code" + branch);
                double[][] votes = new double[codes][3];
                for (int other = 0; other < weights.length; other++) {
                    if (other != row && !labels.get(other).isEmpty()) {
                        votes[(int) homes[other]][labels.get(other).charAt(1) - '0'] += weights[other];
                    }
                }
                double[] choice = choose(votes, (int) homes[row], run.resolve("codebook" + branch + ".csv"));
                purest = choice[1] > purest[1] ? choice : purest;
            }
            int truth = labels.get(row).charAt(1) - '0';
            right += purest[0] == truth ? weights[row] : 0;
            byClass[truth] += weights[row];
        }
        double all = Arrays.stream(byClass).sum();
        assertThat(TestFolder.metric(run, "leaveOneOutAccuracy")).isCloseTo(right / all, within(1e-12));
        assertThat(TestFolder.metric(run, "commonestClassShare"))
                .isCloseTo(Arrays.stream(byClass).max().orElseThrow() / all, within(1e-12));
    }

    /** The class that wins at the nearest code with any votes, and its share of the home's. */
    private static double[] choose(double[][] votes, int home, Path codebook) throws IOException {
        List<double[]> vectors = Files.readAllLines(codebook).stream()
                .skip(1)
                .map(line -> Stream.of(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        int nearest = IntStream.range(0, votes.length)
                .filter(k -> Arrays.stream(votes[k]).sum() > 0)
                .boxed()
                .min(Comparator.comparingDouble(k -> IntStream.range(0, vectors.get(k).length)
                        .mapToDouble(c -> Math.pow(vectors.get(k)[c] - vectors.get(home)[c], 2))
                        .sum()))
                .orElseThrow();
        int best = 0;
        for (int c = 1; c < votes[nearest].length; c++) {
            best = votes[nearest][c] > votes[nearest][best] ? c : best;
        }
        return new double[] {
            best,
            nearest == home ? votes[home][best] / Arrays.stream(votes[home]).sum() : 0
        };
    }
}
