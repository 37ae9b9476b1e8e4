package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.api.train.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a report is written, and the numbers in it. These tests need no browser. */
class ReportIT {
    private static final Path IRIS = Checkout.EXAMPLES.resolve("iris.json");

    @TempDir
    Path folder;

    /** Runs an experiment, and gives its report. */
    static Path run(Path folder, String json) throws IOException {
        Path out = Files.createTempDirectory(folder, "run");
        fmc("run", Files.writeString(folder.resolve("trial.json"), json), "--out", out)
                .ok();
        return out.resolve("report.html");
    }

    static JsonObject views(Path report) throws IOException {
        return JsonParser.parseString(Files.readAllLines(report).stream()
                        .filter(line -> line.startsWith("{\""))
                        .findFirst()
                        .orElseThrow())
                .getAsJsonObject();
    }

    private static JsonElement at(JsonElement json, Object... path) {
        JsonElement found = json;
        for (Object step : path) {
            found = step instanceof Integer index
                    ? found.getAsJsonArray().get(index)
                    : found.getAsJsonObject().get((String) step);
        }
        return found;
    }

    static double[] numbers(JsonElement json, Object... path) {
        return at(json, path).getAsJsonArray().asList().stream()
                .mapToDouble(JsonElement::getAsDouble)
                .toArray();
    }

    @Test
    void theMapsShowWhatTheRunsTablesHold() throws IOException {
        fmc("run", IRIS, "--out", folder, "--set", "clusters={\"type\": \"ward\", \"count\": 3}")
                .ok();
        JsonObject views = views(folder.resolve("report.html"));
        List<String[]> codes = Files.readAllLines(folder.resolve("per-code.csv")).stream()
                .skip(1)
                .map(line -> line.split(","))
                .toList();
        assertThat(numbers(views, "branches", 0, "counts"))
                .containsExactly(codes.stream()
                        .mapToDouble(code -> Double.parseDouble(code[5]))
                        .toArray());
        assertThat(numbers(views, "branches", 0, "clusters"))
                .containsExactly(codes.stream()
                        .mapToDouble(code -> Double.parseDouble(code[7]))
                        .toArray());
        // Setosa is a cluster of its own; these are its published medians.
        assertThat(IntStream.range(0, 3).mapToObj(g -> numbers(views, "medians", "values", g)))
                .contains(new double[] {5.0, 3.4, 1.5, 0.2});
        JsonObject metrics = TestFolder.result(folder).getAsJsonObject("metrics");
        metrics.remove("accuracy");
        assertThat(views.get("metrics")).isEqualTo(metrics);
    }

    @Test
    void itCanBeTurnedOffAndLeavesNoStaleOne() throws IOException {
        fmc("run", IRIS, "--out", folder).ok();
        assertThat(folder.resolve("report.html")).exists();
        fmc("run", IRIS, "--out", folder, "--force", "--set", "report=false").ok();
        assertThat(folder.resolve("report.html")).doesNotExist();
    }

    @Test
    void runsWorkWithoutTheBundle() throws Exception {
        try (Embedded bare = new Embedded(Checkout.scratch())) {
            Stream.of(bare.framework().context().getBundles())
                    .filter(bundle -> bundle.getSymbolicName().equals("fmc.report"))
                    .findFirst()
                    .orElseThrow()
                    .uninstall();
            bare.run("run", IRIS, "--out", folder).ok();
            bare.run("report", folder, "--out", folder.resolve("report.html")).refused("fmc.report");
        }
        assertThat(folder.resolve("model.fmc")).exists();
        assertThat(folder.resolve("report.html")).doesNotExist();
    }

    @Test
    void aSavedModelIsDrawnWithOrWithoutData() throws Exception {
        fmc("run", IRIS, "--out", folder).ok();
        Path own = folder.resolve("report.html");
        Path again = folder.resolve("again.html");
        fmc("report", folder, Checkout.EXAMPLES.resolve("iris.csv"), "--out", again)
                .ok();
        assertThat(views(again).get("branches")).isEqualTo(views(own).get("branches"));
        fmc("report", folder, "--out", again).ok();
        assertThat(at(views(again), "branches", 0).getAsJsonObject().keySet())
                .contains("heights", "labels")
                .doesNotContain("counts");

        String before = Files.readString(own);
        Script.in(folder).run("report", "model.fmc").refused("report.html", "--out");
        fmc("report", folder, "--out", folder.resolve("model.fmc")).refused("model.fmc");
        assertThat(own).hasContent(before);
    }

    @Test
    void itHoldsNoIdsFoldersOrRows() throws IOException {
        Path data = Files.createDirectory(folder.resolve("private-folder")).resolve("visits.csv");
        Files.writeString(
                data,
                "id,a,b,unused\nAda,1.234567,2,kept-out\nBo,2,5,kept-out\nCy,7,1,kept-out\nDi,9,8.765432,kept-out\n");
        String pipeline = "\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 1}}";
        Path report = run(
                folder,
                "{\"data\": {\"path\": \"private-folder/visits.csv\", \"id\": \"id\", \"ignore\": [\"unused\"]}, "
                        + pipeline + "}");
        assertThat(views(report).toString())
                .contains("visits.csv")
                .doesNotContain("private-folder", "Ada", "kept-out", "1.234567", "8.765432");

        Path study = run(
                folder,
                "{\"data\": {\"type\": \"inline\", \"rows\": [[1, 2, 3.14159], [4, 5, 6]]}, \"sweep\": {\"seed\": [1, 2]}, "
                        + pipeline + "}");
        assertThat(views(study).toString()).doesNotContain("3.14159");
        assertThat(views(study.resolveSibling("run-1/report.html")).toString()).doesNotContain("3.14159");
    }

    @Test
    void cellsMeetHalfWayBetweenTheCodes() throws IOException {
        JsonObject views = views(run(folder, """
                {"data": {"type": "inline", "rows": [100, 104, 116, 120, 180, 200]}, "transforms": ["standardise"],
                 "pipeline": {"lattice": {"type": "set", "size": 2}, "init": {"type": "given", "vectors": [100, 200]}}}"""));
        assertThat(numbers(views, "space", "codes", 0)[0]).isCloseTo(110, within(1e-9));
        double[] runs = numbers(views, "space", "cells");
        assertThat(runs).hasSize(4);
        assertThat(100 + 100 * runs[1] / (runs[1] + runs[3])).isCloseTo(150, within(0.06));
    }

    @Test
    void annealedCodesPartAtTheCriticalBeta() throws IOException {
        JsonObject views = views(run(folder, """
                {"data": {"type": "quadrature", "points": 200, "density": "gaussian"}, "optimiser": {"epochs": 600, "restarts": 3},
                 "pipeline": {"lattice": {"type": "set", "size": 2}, "encoder": {"type": "soft", "beta": {"from": 0.45, "to": 1}}}}"""));
        double[] betas = numbers(views, "annealing", "values");
        double[] gaps = IntStream.range(0, betas.length)
                .mapToObj(i -> numbers(views, "annealing", "places", i))
                .mapToDouble(places -> Math.abs(places[1] - places[0]))
                .toArray();
        int closest = IntStream.range(0, gaps.length)
                .reduce((a, b) -> gaps[a] <= gaps[b] ? a : b)
                .orElseThrow();
        assertThat(betas[closest]).isCloseTo(0.5, within(0.01));
        assertThat(gaps[gaps.length - 1])
                .isCloseTo(
                        Math.abs(numbers(views, "space", "codes", 0)[0] - numbers(views, "space", "codes", 1)[0]),
                        within(1e-5));
    }

    @Test
    void aSwapSendsItsShareToThePartnersCode() throws IOException {
        JsonObject views = views(run(folder, """
                {"data": {"type": "gaussian", "dimensions": 2, "rows": 200},
                 "pipeline": {"coupling": {"type": "swap", "probability": 0.25}, "branches": [
                   {"name": "a", "columns": [0], "lattice": {"type": "set", "size": 3}},
                   {"name": "b", "columns": [1], "lattice": {"type": "set", "size": 3}}]}}"""));
        assertThat(at(views, "neighbourhoods", 0, "code").getAsInt()).isEqualTo(1);
        assertThat(numbers(views, "neighbourhoods", 0, "values", 2))
                .containsExactly(new double[] {0, 0.75, 0.25}, within(1e-9));
    }

    @Test
    void aTablesCodesFallIntoTheBlocksThatTheMetricCounts() throws IOException {
        String product = Files.readString(Checkout.EXAMPLES.resolve("paper/table-product.json"));
        assertThat(numbers(views(run(folder, product)), "table", "blocks")).containsExactly(0, 1);
        // Under a sum, no code costs a row more than another.
        assertThat(numbers(views(run(folder, """
                {"data": {"type": "inline", "rows": [0, 1, 2]},
                 "pipeline": {"lattice": {"type": "set", "size": 3}, "encoder": "table", "error": "sum"}}""")), "table", "blocks")).containsExactly(0, 0, 0);
    }

    @Test
    void largeRunsGiveSmallFiles() throws IOException {
        Path tall = run(folder, """
                {"data": {"type": "gaussian", "rows": 1000000, "dimensions": 2},
                 "pipeline": {"lattice": {"type": "hex", "shape": [4, 4]}}, "optimiser": {"epochs": 1}}""");
        assertThat(Arrays.stream(numbers(views(tall), "branches", 0, "counts")).sum())
                .isEqualTo(1e6);
        assertThat(at(views(tall), "space", "drawn").getAsBoolean()).isTrue();
        Path wide = run(folder, """
                {"data": {"type": "gaussian", "rows": 100, "dimensions": 196},
                 "pipeline": {"lattice": {"type": "hex", "shape": [100, 100]}}, "optimiser": {"epochs": 1}}""");
        assertThat(numbers(views(wide), "branches", 0, "heights")).hasSize(10_000);
        assertThat(List.of(Files.size(tall), Files.size(wide))).allMatch(size -> size < 10_000_000);
    }

    @Test
    void previewsFollowTrainingAndOutliveTheSession() {
        List<Function<Progress, String>> previews = new ArrayList<>();
        List<Progress> epochs = new ArrayList<>();
        try (Session session =
                Embedded.shared().framework().service(Workbench.class).open()) {
            Experiment experiment = Experiment.read(IRIS).with(List.of("data.columns=[2, 3]", "supervision=0.2"));
            session.prepare(experiment).run(folder, Job.Reuse.REFUSE, new Listener() {
                @Override
                public void previews(Function<Progress, String> views) {
                    previews.add(views);
                }

                @Override
                public void progressed(Progress progress) {
                    epochs.add(progress);
                }
            });
        }
        List<JsonElement> frames = epochs.stream()
                .map(previews.get(0))
                .map(JsonParser::parseString)
                .toList();
        assertThat(frames.stream().map(frame -> at(frame, "history", "count").getAsInt()))
                .containsExactlyElementsOf(IntStream.rangeClosed(0, 20).boxed().toList());
        assertThat(frames.stream().map(frame -> at(frame, "space", "codes"))).doesNotHaveDuplicates();
    }
}
