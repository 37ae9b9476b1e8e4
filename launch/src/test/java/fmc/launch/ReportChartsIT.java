package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static fmc.launch.ReportPageIT.chart;
import static fmc.launch.ReportPageIT.point;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Media;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;

/** A chart says what the run's files say, and stands alone. */
class ReportChartsIT {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    @TempDir
    Path folder;

    private Page open() {
        return BROWSER.open(folder.resolve("out/report.html").toUri().toString());
    }

    private Outcome run(String experiment) throws Exception {
        return fmc(
                "run",
                Files.writeString(folder.resolve("trial.json"), experiment),
                "--out",
                folder.resolve("out"),
                "--force");
    }

    private void write(String name, String header, int rows, IntFunction<String> row) throws Exception {
        Files.writeString(
                folder.resolve(name),
                IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    /** Each piece of text in a chart's saved picture. */
    private static List<String> texts(Page page, Locator chart) throws Exception {
        Path file = page.waitForDownload(() -> chart.getByText("SVG").click()).path();
        NodeList found = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("text");
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> found.item(i).getTextContent())
                .toList();
    }

    @Test
    void theReportLeadsWithEachClaimAgainstItsTarget() throws Exception {
        run("""
                {"data": {"type": "inline", "rows": [0, 2, 10, 12]}, "pipeline": {"lattice": {"type": "set", "size": 2}},
                 "variants": {"two": {}, "one": {"pipeline.lattice.size": 1}},
                 "expect": [{"claim": "Two are better", "metric": "meanSquaredError", "variant": "two", "atMost": {"variant": "one", "times": 0.5}},
                            {"claim": "One is good", "metric": "meanSquaredError", "variant": "one", "near": 20, "within": 2},
                            {"claim": "It has a label", "metric": "fMeasure", "variant": "one", "atLeast": 0}]}""").exits(3);
        Page page = open();
        BROWSER.photograph(page, "report-claims");
        assertThat(page.locator("section").first().locator("figure h3").allInnerTexts())
                .containsExactly("✗ One is good", "✓ Two are better");
        assertThat(texts(page, chart(page, "claim.meanSquaredError.Two are better")))
                .contains("✓ Two are better", "trial", "two", "1", "one", "26", "target");
        assertThat(page.locator(".claims").innerText())
                .contains("measured 26, which misses by 4", "but it was not measured");
    }

    @Test
    void aLoneRunWithAClaimOnAMissingMetricStillHasAReport() throws Exception {
        run("""
                {"data": "ring", "pipeline": {"lattice": {"type": "set", "size": 2}}, "expect": [{"metric": "nothing", "atMost": {"metric": "absent"}}]}""").exits(3);
        assertThat(open().locator(".claims b").allInnerTexts()).containsExactly("✗ fails");
    }

    @Test
    void withAHoldoutTheChartsCountTheRowsOfTheTables() throws Exception {
        Path out = folder.resolve("out");
        fmc("train", Checkout.EXAMPLES.resolve("iris.csv"), "--holdout", 0.3, "--clusters", 3, "--out", out)
                .ok();
        JsonObject views = ReportIT.views(out.resolve("report.html"));
        List<String> lines = Files.readAllLines(out.resolve("per-cluster.csv"));
        for (int g = 0; g < 3; g++) {
            double[] cells = Arrays.stream(lines.get(g + 1).split(","))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            assertThat(cells).endsWith(ReportIT.numbers(views, "medians", "values", g));
        }
        assertThat(open().locator("dl").innerText()).contains("105 rows", "all 150 rows");
    }

    @Test
    void longNamesStayDistinctAndScalesAreLabelled() throws Exception {
        for (int donor = 1; donor <= 3; donor++) {
            write(
                    "Specimen_001_PBMC_from_the_second_clinic_on_the_first_day_donor" + donor + "_unstim_001.csv",
                    "bright,dim",
                    200,
                    r -> Math.pow(10, r % 41 / 10.0) + "," + Math.sin(r));
        }
        run("""
                {"data": "Specimen*.csv", "transforms": [{"type": "asinh", "cofactor": 1}], "optimiser": {"epochs": 5},
                 "pipeline": {"lattice": {"type": "grid", "shape": [17, 16]}}}""").ok();
        Page page = open();

        assertThat(texts(page, chart(page, "files"))).contains("…donor1…", "…donor2…", "…donor3…");
        assertThat(texts(page, chart(page, "plane.bright")))
                .contains("bright", "100", "on the scale of the transforms");
    }

    @Test
    void aLabelStandsInItsLargestRegionAndNumbersSortAsNumbers() throws Exception {
        // The class 10 has both ends of the map, so its mean place is among the others.
        write(
                "grid.csv",
                "y,x,kind",
                3600,
                k -> k / 60 + "," + k % 60 + "," + (k % 60 < 14 || k % 60 >= 50 ? 10 : k % 60 < 30 ? 2 : 1));
        write("start.csv", "y,x", 3600, k -> k / 60 + "," + k % 60);
        run("""
                {"data": {"path": "grid.csv", "columns": ["y", "x"], "label": "kind"}, "optimiser": {"epochs": 0},
                 "pipeline": {"lattice": {"type": "grid", "shape": [60, 60]}, "kernels": [], "init": {"type": "given", "path": "start.csv"}}}""").ok();
        assertThat(ReportIT.views(folder.resolve("out/report.html")).toString())
                .contains("\"classes\":[\"1\",\"2\",\"10\"]");
        Page page = open();
        Locator labels = chart(page, "labels");
        labels.scrollIntoViewIfNeeded();
        labels.locator("canvas").waitFor();
        List<?> place = (List<?>) labels.locator(".canvas").evaluate("""
                chart => {
                  const { x, y } = echarts.getInstanceByDom(chart).getOption().graphic[0].elements.find(({ style }) => style?.text === "10" && style.backgroundColor);
                  return [x / chart.clientWidth, y / chart.clientHeight];
                }""");
        assertThat(point(labels, (Double) place.get(0), (Double) place.get(1)))
                .containsPattern("column [67]\\)")
                .contains("label 10");
    }

    @Test
    void theReplayAndTheCurvesSayWhatIsDrawn() throws Exception {
        run("""
                {"data": {"type": "inline", "rows": [[0, 0], [10, 10], [0, 10], [10, 0]]}, "optimiser": {"epochs": 3, "tolerance": 0},
                 "pipeline": {"lattice": {"type": "set", "size": 1}, "init": "sample"}}""").ok();
        Page page = open();
        Browser.unroll(page, Browser.WIDE);
        chart(page, "space").getByLabel("Frame").fill("0");
        assertThat(chart(page, "space").locator(".stage").evaluate("""
                stage => {
                  const { left, top, width, height } = stage.getBoundingClientRect();
                  for (let i = 0; i < 1600 && !stage.querySelector(".hint"); i++) {
                    stage.dispatchEvent(new MouseEvent("pointermove", { clientX: left + width * (i % 40) / 40, clientY: top + height * i / 1600 }));
                  }
                  return stage.querySelector(".hint").innerText;
                }""").toString())
                .containsPattern("in this frame\\s+x0 1?0\\s+x1 1?0$");

        run(Files.readString(Checkout.EXAMPLES.resolve("paper/table-sum.json"))).ok();
        page = BROWSER.open(folder.resolve("out/trained/report.html").toUri().toString());
        assertThat(chart(page, "history.distortion").count()).isZero();
        assertThat(texts(page, chart(page, "history.foldedDistortion")))
                .filteredOn(text -> text.matches("\\d+\\.\\d{1,4}"))
                .hasSizeGreaterThan(2);
    }

    @Test
    void everyWayOfWritingBranchesHasAReportThatSaysWhatItDraws() throws Exception {
        String experiment = """
                {"data": {"type": "gaussian", "rows": 100, "dimensions": 30}, "optimiser": {"epochs": 3}, "pipeline": {%s}}""";
        String set = "\"lattice\": {\"type\": \"set\", \"size\": 2}";
        String listed = IntStream.range(0, 30)
                .mapToObj(b -> "{\"name\": \"b" + b + "\", " + set + "}")
                .collect(Collectors.joining(", ", "\"branches\": [", "]"));
        String counted = set + ", \"branches\": 8";
        for (String pipeline : List.of(listed, counted, counted + ", \"coupling\": \"rotation\"")) {
            run(experiment.formatted(pipeline)).ok();
            Page page = open();
            assertThat(page.locator("figure[data-chart^='hits.']").count()).isEqualTo(6);
            assertThat(page.locator(".notes").innerText()).containsPattern("first 6 of (8|30) branches");
        }

        run(experiment.formatted(set + ", \"branches\": 2, \"coupling\": \"residual\""))
                .ok();
        Page page = open();
        assertThat(page.locator(".chain").innerText()).contains("0 to 1");
        assertThat(chart(page, "profiles.1").innerText()).contains("the sum of a reference vector from each branch");
        assertThat(texts(page, chart(page, "history.distortion")))
                .contains("level 0", "level 1", "refit 1")
                .doesNotContain("epoch");
    }

    @Test
    void everySavedChartHasTheShapesOfTheOneOnThePage() throws Exception {
        fmc("run", Checkout.EXAMPLES.resolve("cytometry/panel.json"), "--out", folder.resolve("out"))
                .ok();
        Page page = open();
        Browser.unroll(page, Browser.WIDE);
        for (Locator chart : page.locator("figure").all()) {
            // Chromium drops the eleventh download within a second.
            page.waitForTimeout(150);
            Path saved =
                    page.waitForDownload(() -> chart.getByText("SVG").click()).path();
            // Text and edges are smoothed differently, so only a whole square of 4 × 4 pixels counts.
            Object unlike = chart.evaluate("""
                    async (chart, svg) => {
                      const image = Object.assign(new Image(), { src: "data:image/svg+xml," + encodeURIComponent(svg) });
                      await image.decode();
                      const canvas = chart.querySelector("canvas");
                      const { width, height } = canvas;
                      const [a, b] = [[canvas, 0], [image, /translate\\(0 ([\\d.]+)/.exec(svg)[1]]].map(([source, top]) => {
                        const pen = Object.assign(new OffscreenCanvas(width, height).getContext("2d"), { fillStyle: "white" });
                        pen.fillRect(0, 0, width, height);
                        pen.drawImage(source, 0, -top);
                        return pen.getImageData(0, 0, width, height).data;
                      });
                      const differs = (at) => [0, 1, 2].some((c) => Math.abs(a[4 * at + c] - b[4 * at + c]) > 100);
                      const square = Array.from({ length: 16 }, (_, i) => (i >> 2) * width + (i % 4));
                      return [...Array(width * height).keys()].filter((at) => square.every((by) => differs(at + by))).length;
                    }""", Files.readString(saved));
            assertThat(unlike).as(chart.getAttribute("data-chart")).isEqualTo(0);
        }
    }

    @Test
    void chartsThatWouldMeanNothingAreLeftOut() throws Exception {
        write(
                "answers.csv",
                "q1_1,q1_2,q1_3,q2_1,q2_2,q2_3",
                50,
                r -> IntStream.range(1, 7)
                        .mapToObj(c -> Double.toString(Math.sin(r * c)))
                        .collect(Collectors.joining(",")));
        for (String experiment : List.of(
                "{\"data\": \"answers.csv\", \"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 4}}}",
                "{\"data\": {\"type\": \"uniform\", \"rows\": 2000}, \"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 40}}}",
                "{\"data\": \"gaussian\", \"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 16}, \"kernels\": [{\"type\": \"binary-symmetric\", \"flip\": 0.01}]}}")) {
            run(experiment).ok();
            Page page = open();
            assertThat(chart(page, "hits").count()).isOne();
            assertThat(chart(page, "images").count() + chart(page, "density").count())
                    .as(experiment)
                    .isZero();
        }
    }

    @Test
    void linksLandAtOnceAndPaperHasEveryChartWhole() throws Exception {
        fmc(
                        "train",
                        Checkout.EXAMPLES.resolve("digits.csv"),
                        "--label",
                        "digit",
                        "--map",
                        "4x5",
                        "--clusters",
                        3,
                        "--out",
                        folder.resolve("out"))
                .ok();
        Page page = open();
        page.locator("nav").getByText("Groups").click();
        page.waitForFunction("() => document.querySelector('#clusters canvas')");
        assertThat(page.locator("#clusters").boundingBox().y).isBetween(-2.0, 2.0);

        int planes = ReportIT.views(folder.resolve("out/report.html"))
                .getAsJsonArray("branches")
                .get(0)
                .getAsJsonObject()
                .getAsJsonObject("vectors")
                .getAsJsonArray("columns")
                .size();
        page.evaluate("dispatchEvent(new Event('beforeprint'))");
        page.emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));
        page.setViewportSize(700, 1000);
        assertThat(page.locator("#planes .printed > svg").count())
                .isEqualTo(planes)
                .isGreaterThan(60);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(700);
    }
}
