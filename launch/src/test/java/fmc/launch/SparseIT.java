package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sparse files through the commands: beside their dense twins, and where their zeros could never fit. */
class SparseIT {
    private static final int WIDTH = 40;

    private final TestFolder folder = new TestFolder();

    /** The same rows as svmlight, Matrix Market, sparse ARFF and CSV. The first column is never used. */
    private void writeTwins() throws IOException {
        Random random = new Random(1);
        List<String> names = IntStream.range(0, WIDTH).mapToObj(c -> "x" + c).toList();
        StringBuilder svm = new StringBuilder();
        StringBuilder entries = new StringBuilder();
        StringBuilder arff = new StringBuilder("@relation r\n");
        names.forEach(name -> arff.append("@attribute " + name + " real\n"));
        arff.append("@data\n");
        StringBuilder csv = new StringBuilder(String.join(",", names) + "\n");
        for (int r = 0; r < 1500; r++) {
            int topic = r % 3;
            Map<Integer, Double> row = new TreeMap<>();
            random.ints(1, 16).distinct().limit(5).forEach(c -> row.put(12 * topic + c, random.nextInt(1, 999) / 64.0));
            svm.append("t" + topic + joined(row, " %d:%s", "") + "\n");
            entries.append(joined(
                    row.entrySet().stream().collect(Collectors.toMap(e -> e.getKey() + 1, Map.Entry::getValue)),
                    (r + 1) + " %d %s\n",
                    ""));
            arff.append("{" + joined(row, "%d %s", ",") + "}\n");
            csv.append(IntStream.range(0, WIDTH)
                    .mapToObj(c -> "" + row.getOrDefault(c, 0.0))
                    .collect(Collectors.joining(",", "", "\n")));
        }
        folder.file("rows.svm", svm.toString().replaceFirst(" ", " 0:0 "));
        folder.file("rows.mtx", "%%MatrixMarket matrix coordinate real general\n1500 " + WIDTH + " 7500\n" + entries);
        folder.file("rows.arff", arff.toString());
        folder.file("rows.csv", csv.toString());
    }

    private static String joined(Map<Integer, Double> row, String format, String between) {
        return row.entrySet().stream()
                .map(entry -> String.format(Locale.ROOT, format, entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(between));
    }

    private List<String> codes(Path run, String file) {
        return TestFolder.column(
                Embedded.fmc("encode", run, folder.path(file)).ok().out(), "code");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'pipeline': {'lattice': {'type': 'set', 'size': 12}}, 'holdout': 0.2, 'clusters': {'type': 'ward', 'count': 3}",
                "'pipeline': {'lattice': {'type': 'hex', 'shape': [3, 4]}, 'error': 'cosine'}, 'transforms': [{'type': 'log', 'offset': 1}, 'unit-length'], 'metrics': [{'type': 'trustworthiness', 'rows': 100}]",
                "'pipeline': {'lattice': {'type': 'set', 'size': 5}}, 'transforms': [{'type': 'pca', 'components': 3}]",
                "'pipeline': {'lattice': {'type': 'set', 'size': 5}, 'error': 'manhattan'}, 'transforms': ['standardise']",
                "'pipeline': {'lattice': {'type': 'grid', 'shape': [2, 3]}}, 'optimiser': {'type': 'online', 'epochs': 2}"
            })
    void aSparseFileAndItsDenseTwinGiveTheSameCodes(String settings) throws IOException {
        writeTwins();
        Path dense = folder.run("{'data': {'path': 'rows.csv'}, " + settings + "}");
        List<String> expected = codes(dense, "rows.csv");
        for (String file : List.of("rows.svm", "rows.mtx", "rows.arff")) {
            Path sparse = folder.run("{'data': {'path': '" + file + "'}, " + settings + "}");
            assertThat(codes(sparse, file)).as(file).isEqualTo(expected);
            assertThat(codes(sparse, "rows.csv")).as(file).isEqualTo(expected);
            assertThat(codes(dense, file)).as(file).isEqualTo(expected);
            for (String metric : List.of("distortion", "foldedDistortion", "holdout.distortion", "trustworthiness")) {
                if (TestFolder.result(dense).getAsJsonObject("metrics").has(metric)) {
                    assertThat(TestFolder.metric(sparse, metric))
                            .isCloseTo(TestFolder.metric(dense, metric), within(1e-9));
                }
            }
            if (settings.contains("clusters")) {
                assertThat(sparse.resolve("per-cluster.csv")).hasSameTextualContentAs(dense.resolve("per-cluster.csv"));
            }
        }
    }

    @Test
    void trainNeverCentres() throws IOException {
        writeTwins();
        assertThat(Checkout.json(folder.train(folder.path("rows.svm")).resolve("experiment.json"))
                        .getAsJsonArray("transforms"))
                .isEmpty();
        for (Path run : List.of(
                folder.train(folder.path("rows.svm"), "--scale", "standard"), folder.train(folder.path("rows.arff")))) {
            assertThat(run.resolve("experiment.json")).content().contains("\"centre\": false");
        }
    }

    @Test
    void indicesThatAModelLacksAreLeftOutWithANote() throws IOException {
        Path known = folder.file("known.svm", "a 1:1\na 1:1\nb 2:4\nb 2:4\n");
        Path run = folder.train(known, "--codes", "2");
        Path wider = folder.file("wider.svm", "b 2:1 9:100\n");
        Outcome encoded = Embedded.fmc("encode", run, wider).ok();
        assertThat(TestFolder.numbers(encoded.out(), "distance")[0]).isCloseTo(Math.sqrt(2), within(1e-12));
        assertThat(encoded.err()).contains("wider.svm has indices outside the model's 1 to 2");
        assertThat(Embedded.fmc("evaluate", run, wider).ok().err()).contains("outside the model's 1 to 2");
        assertThat(Embedded.fmc("encode", run, known).ok().err()).isEmpty();
    }

    @Test
    void aMissingValueIsLeftOutAsInADenseFile() throws IOException {
        Path run = folder.train(folder.file("gap.svm", "a 1:1 2:nan\na 1:1 2:4\nb 1:9\nb 1:11\n"), "--codes", "2");
        assertThat(TestFolder.numbers(run.resolve("codebook.csv"), "x2")).containsExactlyInAnyOrder(4, 0);
    }

    @Test
    void wideRowsGiveOneModelInMemoryAndOnDisk(@TempDir Path here) throws Exception {
        Random random = new Random(2);
        try (BufferedWriter out = Files.newBufferedWriter(here.resolve("wide.svm"))) {
            for (int r = 0; r < 60_000; r++) {
                out.write("t" + r % 3);
                for (int i = 0; i < 80; i++) {
                    out.write(" " + (250 * i + 1 + (i % 4 == 0 ? r % 3 : random.nextInt(250))) + ":"
                            + random.nextInt(1, 4));
                }
                out.write("\n");
            }
        }
        Script cramped = Script.in(here).env("JAVA_OPTS", "-Xmx96m");
        Script.in(here)
                .run("train", "wide.svm", "--codes", "6", "--set", "optimiser.epochs=3", "--out", "memory")
                .ok();
        cramped.run("train", "wide.svm", "--codes", "6", "--set", "optimiser.epochs=3", "--out", "disk")
                .ok();
        assertThat(here.resolve("disk/model.fmc")).hasSameBinaryContentAs(here.resolve("memory/model.fmc"));
        assertThat(TestFolder.column(
                        cramped.run("encode", "disk", "wide.svm").ok().out(), "predicted"))
                .isEqualTo(IntStream.range(0, 60_000).mapToObj(r -> "t" + r % 3).toList());
        cramped.run("train", "wide.svm", "--codes", "6", "--set", "transforms=standardise", "--out", "refused")
                .refused("transforms.0", "all their zeros");
        assertThat(here.resolve("refused")).doesNotExist();
    }
}
