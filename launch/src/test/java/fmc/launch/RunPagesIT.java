package fmc.launch;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** The pages about runs and bundles say what is in the files, and keep what went wrong. */
class RunPagesIT extends InWorkbench {
    private static final String MAP = """
            {"data": {"path": "%s"}, "optimiser": {"epochs": 2}, "report": false, "pipeline": {"lattice": {"type": "grid", "shape": [3, 3]},
             "kernels": [{"type": "gaussian", "sigma": {"from": 2, "to": 1}}]}}""";

    /** A file of so many columns, with an experiment on it. */
    private static Path experiment(Path folder, int columns, int salt) throws Exception {
        Files.createDirectories(folder);
        Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.rangeClosed(0, 40)
                        .mapToObj(r -> IntStream.range(0, columns)
                                .mapToObj(c -> r == 0 ? "c" + c : Double.toString(Math.sin(r * (c + 1.5) + salt)))
                                .collect(Collectors.joining(",", "", "\n")))
                        .collect(Collectors.joining()));
        return Files.writeString(folder.resolve("map.json"), MAP.formatted("rows.csv"));
    }

    private static void runAs(String name, Path experiment, String... settings) {
        List<Object> line = new ArrayList<>(List.of(
                "run", experiment, "--out", served.folder.resolve("runs").resolve(name)));
        List.of(settings).forEach(setting -> line.addAll(List.of("--set", setting)));
        author.fmc(line.toArray()).ok();
    }

    private void visit(String address) {
        page = BROWSER.open(served.address + address);
    }

    private Locator line(String text) {
        return page.locator("tr", new Page.LocatorOptions().setHasText(text));
    }

    private void listRows(int code) {
        page.getByLabel("Code", new Page.GetByLabelOptions().setExact(true)).fill(Integer.toString(code));
        page.keyboard().press("Enter");
        assertThat(page.locator(".members")).containsText(Pattern.compile("Code " + code + " .*(\\d|no) rows?"));
    }

    @Test
    void compareFindsEveryKindOfDifference() throws Exception {
        Path first = experiment(served.folder.resolve("one"), 40, 0);
        runAs("base", first);
        runAs("same", first);
        runAs("curve", first, "pipeline.kernels.0.sigma.curve=linear");
        runAs("columns", first, "data.ignore=c33");
        runAs("folder", experiment(served.folder.resolve("two"), 40, 0));
        runAs("contents", experiment(served.folder.resolve("one"), 40, 1));
        Map<String, String> expected = Map.of(
                "same", "The settings and the stages' versions are the same",
                "curve", "pipeline.kernels.0.sigma.curveexponentiallinear",
                "columns", "40 items, of which the other run lacks c33",
                "folder", "two/rows.csv",
                "contents", "the checksum of the rows");
        visit("#runs");
        expected.forEach((other, words) -> {
            page.navigate(served.address + "#compare?a=runs/base&b=runs/" + other);
            assertThat(page.locator(".differences")).containsText(words);
        });
    }

    @Test
    void compareSpeaksOfFilesOnlyIfWhatWasReadDiffers() throws Exception {
        Path folder = served.folder.resolve("five");
        experiment(folder, 2, 0);
        Path start = Files.writeString(folder.resolve("start.csv"), "c0,c1\n0,0\n1,1\n");
        String json = """
                {"data": "five/rows.csv", "pipeline": {"lattice": {"type": "set", "size": 2}, "init": {"type": "given", "path": "five/start.csv"}}}""";
        served.run("read", json);
        visit("#run?path=runs/read-1");
        press("Edit a copy");
        run("read-2");
        page.getByLabel("Compare with").selectOption("read-1");
        assertThat(page.locator(".differences")).containsText("are the same");
        assertThat(page.locator(".note")).hasCount(0);
        page.getByLabel("Codebook").selectOption("read-2");
        listRows(1);
        assertThat(page.locator(".members h2")).hasText("Code 1 in read-2");

        Files.writeString(start, "c0,c1\n0,1\n1,0\n");
        experiment(folder, 2, 1);
        served.run("read", json.replaceFirst("\\{", "{\"seed\": 2, "));
        page.navigate(served.address + "#compare?a=runs/read-1&b=runs/read-3");
        assertThat(page.locator(".differences"))
                .containsText(Pattern.compile("seed.*checksum of the rows.*checksum of \\S*start.csv"));
        assertThat(page.locator(".note")).hasText(Pattern.compile("^read-1: rows.csv is newer than this run"));
    }

    @Test
    void aRunWithoutAReportShowsItsOwnResultAndAppearsInAnOpenList() throws Exception {
        visit("#runs");
        assertThat(page.locator("h1")).hasText("Runs");
        runAs("holdout 20% ~41", experiment(served.folder.resolve("three"), 3, 0), "holdout=0.2");
        named(AriaRole.LINK, "holdout 20% ~41").click();
        JsonObject metrics = Author.metrics(served.folder.resolve("runs/holdout 20% ~41"));
        for (String name : List.of("distortion", "holdout.distortion")) {
            Locator value = page.locator(".metrics tr:has(td:text-is('" + name + "')) .figure");
            Assertions.assertThat(Double.parseDouble(value.innerText()))
                    .isCloseTo(metrics.get(name).getAsDouble(), Assertions.withinPercentage(0.01));
        }
        Assertions.assertThat(page.waitForDownload(
                                () -> named(AriaRole.LINK, "codebook.csv").click())
                        .path())
                .hasSameTextualContentAs(served.folder.resolve("runs/holdout 20% ~41/codebook.csv"));

        String shown = page.locator(".metrics").textContent();
        experiment(served.folder.resolve("three"), 1, 0);
        page.reload();
        assertThat(page.locator(".note").last()).containsText(Pattern.compile("cannot be drawn: .*c1"));
        assertThat(page.locator(".metrics")).hasText(shown);
    }

    @Test
    void aCodesRowsAreThoseOfEncodeInFullAndByFile() throws Exception {
        Path folder = served.folder.resolve("four");
        experiment(folder.resolve("a"), 1, 0);
        experiment(folder.resolve("b"), 1, 1);
        served.run("erased", """
                {"data": "four/*/rows.csv", "pipeline": {"lattice": {"type": "set", "size": 4}, "kernels": [{"type": "erasure", "probability": 0.3}]}}""");
        visit("#run?path=runs/erased-1");
        for (int code = 0; code < 4; code++) {
            List<String> expected = new ArrayList<>();
            for (String file : List.of("a/rows.csv", "b/rows.csv")) {
                List<String> lines = Files.readAllLines(folder.resolve(file));
                rowsOf(code, served.folder.resolve("runs/erased-1"), folder.resolve(file))
                        .forEach(row -> expected.add(row + file + lines.get(row)));
            }
            listRows(code);
            assertThat(page.locator(".members tbody tr")).hasText(expected.toArray(String[]::new));
        }
    }

    @Test
    void aRenamedFolderKeepsWorking() throws Exception {
        Path before = top.resolve("before");
        author.fmc("run", experiment(before.resolve("data"), 3, 0), "--out", before.resolve("runs/map-1"))
                .ok();
        Path after = Files.move(before, top.resolve("after"));
        Assertions.assertThat(author.run(after.resolve("runs/map-1/experiment.json")))
                .isEqualTo(Author.metrics(after.resolve("runs/map-1")));
        try (Served later = new Served(after, Checkout.scratch())) {
            page = BROWSER.open(later.address + "#run?path=runs/map-1");
            listRows(0);
            assertThat(page.locator(".members tbody tr"))
                    .hasCount(rowsOf(0, after.resolve("runs/map-1"), after.resolve("data/rows.csv"))
                            .size());
            press("Edit a copy");
            assertThat(field("data.path")).hasValue("data/rows.csv");
            assertThat(verdict()).hasText("Valid: 1 run");
            page.close();
        }
    }

    /** Each of these would take many minutes, so only a cancel that is heard lets the test end. */
    @Test
    void cancelIsHeardInEveryStepAndTheRunStaysListed() throws Exception {
        Map<String, String> slow = Map.of(
                "choosing the first codebook", """
                {"data": {"type": "uniform", "rows": 200000, "dimensions": 50}, "pipeline": {"lattice": {"type": "set", "size": 150000}}}""",
                "labelling and clustering the codes", """
                {"data": {"type": "uniform", "rows": 5000, "dimensions": 3}, "pipeline": {"lattice": {"type": "grid", "shape": [40, 40]}},
                 "optimiser": {"epochs": 1}, "clusters": {"type": "consensus", "resamples": 10000}}""",
                "measuring the metrics", """
                {"data": {"type": "uniform", "rows": 20000, "dimensions": 3}, "pipeline": {"lattice": {"type": "grid", "shape": [2, 2]}},
                 "optimiser": {"epochs": 1}, "metrics": [{"type": "trustworthiness", "rows": 20000}]}""");
        visit("#runs");
        for (Map.Entry<String, String> step : slow.entrySet()) {
            JsonObject job = served.post("start", Served.draft("slow", "", step.getValue()))
                    .json()
                    .getAsJsonObject();
            page.navigate(served.address + "#live?id=" + job.get("id"));
            assertThat(page.getByRole(AriaRole.STATUS))
                    .containsText(Pattern.compile(step.getKey() + " \\(step \\d of 9, for"));
            press("Cancel");
            assertThat(page.getByRole(AriaRole.STATUS)).hasText("Cancelled");
            named(AriaRole.LINK, "Runs").click();
            assertThat(line("Cancelled: it was " + step.getKey())).containsText("slow-");
        }
        Assertions.assertThat(Unpacked.files(served.folder.resolve("runs"), "result.json"))
                .noneMatch(file -> file.toString().contains("slow-"));
    }

    @Test
    void aFailedRunAndAFailedVariantSayWhy() throws Exception {
        String wrong =
                "{\"data\": {\"type\": \"ring\", \"label\": \"colour\"}, \"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}}";
        served.run("wrong", wrong);
        author.create("metric", "touchy")
                .edit("farAndAll[0] / farAndAll[1]", "(double) (1 / (int) beyond)")
                .drop();
        served.run("mixed", """
                {"data": "ring", "pipeline": {"lattice": {"type": "set", "size": 2}}, "metrics": ["touchy"], "sweep": {"metrics.0.beyond": [0.5, 1]}}""");
        served.run(
                "halted",
                wrong.replace(
                        "\"label\": \"colour\"}", "\"rows\": 50}, \"sweep\": {\"data.ignore\": [[], [\"colour\"]]}"));
        visit("#runs");
        assertThat(line("wrong-1")).containsText(Pattern.compile("Failed: .*colour"));
        assertThat(line("1 of its 2 runs failed")).containsText("ArithmeticException");
        assertThat(line("halted-1/run-1")).containsText("Part of a sweep that has not finished");
        assertThat(line("mixed-1/run-2")).containsText("metrics.0.beyond=1");
        BROWSER.photograph(page, "workbench-failures");
        named(AriaRole.LINK, "mixed-1").click();
        assertThat(page.locator("h1")).hasText("mixed-1");
        assertThat(line("run-1")).containsText("failed");
        named(AriaRole.LINK, "run-2").click();
        assertThat(page.locator("h1")).hasText("mixed-1/run-2");
        assertThat(named(AriaRole.LINK, "mixed-1")).isVisible();
        page.navigate(served.address + "#run?path=runs/wrong-1");
        press("Edit a copy");
        assertThat(field("data.label")).hasValue("colour");
    }

    @Test
    void aBrokenReplacementLeavesTheWorkingStageAndShowsItsCause() throws Exception {
        String provider = "implements StageProvider {";
        Author.Project project = author.marker("marker", "7.0").drop();
        String json =
                "{\"data\": \"ring\", \"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}, \"metrics\": [\"marker\"]}";
        visit("#bundles");
        Locator bundle = line("plugin.metric.marker");
        assertThat(bundle.locator(".badge")).hasText("active");
        Map<String, List<String>> breaks = Map.of(
                "no provider today",
                        List.of(
                                provider,
                                " public Provider() { throw new IllegalStateException(\"no provider today\"); }"),
                "java.util.RandomAccess",
                        List.of(
                                provider,
                                " @org.osgi.service.component.annotations.Reference java.util.RandomAccess absent;"),
                "no constant today",
                        List.of(
                                "implements Metric {",
                                " static final int N = Integer.parseInt(\"no constant today\");"));
        for (Map.Entry<String, List<String>> cause : breaks.entrySet()) {
            String place = cause.getValue().get(0);
            project.edit(place, place + cause.getValue().get(1))
                    .drop()
                    .edit(cause.getValue().get(1), "");
            assertThat(bundle).containsText(cause.getKey());
            assertThat(bundle.locator(".badge")).hasText("last good version");
            Path run = served.folder.resolve(
                    served.run("marked", json).get("folder").getAsString());
            Assertions.assertThat(Author.metrics(run).get("marker").getAsDouble())
                    .isEqualTo(7);
        }
        author.create("metric", "needy")
                .edit(provider, provider + breaks.get("java.util.RandomAccess").get(1))
                .drop();
        assertThat(line("plugin.metric.needy").locator(".badge")).hasText("failed");

        project.header("Bundle-Version: 2.0.0").drop();
        assertThat(bundle.locator(".badge")).hasText("active");
        served.run("marked", json);
        page.navigate(served.address + "#compare?a=runs/marked-1&b=runs/marked-4");
        assertThat(page.locator(".differences")).containsText("plugin.metric.marker 2.0.0");
        page.navigate(served.address + "#run?path=runs/marked-1");
        listRows(0);
        assertThat(page.locator(".members")).containsText("now comes from version 2.0.0");
    }
}
