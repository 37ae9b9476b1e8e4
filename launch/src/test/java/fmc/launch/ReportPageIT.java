package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Reports in a browser, offline. */
class ReportPageIT {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    private static final String MARKUP = "</script><img src=x>";

    @TempDir
    Path folder;

    private static Page open(Path report) {
        Page page = BROWSER.open(report.toUri().toString());
        Browser.unroll(page, Browser.WIDE);
        return page;
    }

    static Locator chart(Page page, String id) {
        return page.locator("figure[data-chart='" + id + "']");
    }

    private static Path save(Page page, String id, String format) {
        return page.waitForDownload(() -> chart(page, id).getByText(format).click())
                .path();
    }

    private static String textOfSvg(Page page, String id) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(save(page, id, "SVG").toFile())
                .getDocumentElement()
                .getTextContent();
    }

    /** Points at a place in a chart, given as shares of its size, and gives the tooltip. */
    static String point(Locator chart, double x, double y) {
        Locator stage = chart.locator(".stage");
        BoundingBox box = stage.boundingBox();
        stage.click(new Locator.ClickOptions().setPosition(x * box.width, y * box.height));
        return chart.locator(".hint").innerText();
    }

    @Test
    void sparseRowsGetHeaviestColumnsInPlaceOfPlanes() throws Exception {
        Path data = Files.writeString(
                folder.resolve("words.arff"),
                "@relation r\n@attribute '" + MARKUP + "' real\n@attribute b real\n@attribute c real\n@data\n"
                        + "{0 1,2 -4}\n{1 9}\n".repeat(10));
        Path run = folder.resolve("words");
        Embedded.fmc("train", data, "--map", "2x2", "--scale", "none", "--out", run)
                .ok();
        Embedded.fmc("report", run, "--out", folder.resolve("alone.html")).ok();
        for (Path report : List.of(run.resolve("report.html"), folder.resolve("alone.html"))) {
            Page page = open(report);
            assertThat(page.locator(".heaviest tbody td:last-child").allInnerTexts())
                    .hasSize(4)
                    .anyMatch(text -> text.matches("c.[-−][34].* " + MARKUP + ".*"))
                    .anyMatch(text -> text.startsWith("b"));
            assertThat(page.locator("[data-section=planes]").count()).isZero();
            assertThat(chart(page, "u-matrix").count()).isOne();
            BROWSER.photograph(page, "heaviest");
        }
    }

    @Test
    void theMapUnfoldsWhenPlayed() throws Exception {
        Path run = folder.resolve("unfold");
        Embedded.fmc("run", Checkout.EXAMPLES.resolve("unfold.json"), "--set", "optimiser.epochs=8", "--out", run)
                .ok();
        Page page = open(run.resolve("report.html"));
        Locator space = chart(page, "space");
        Supplier<Object> picture = () -> space.locator("canvas").evaluate("canvas => canvas.toDataURL()");
        Object atRest = picture.get();
        space.getByLabel("Frame").fill("0");
        assertThat(space.locator(".player").innerText()).contains("the start");
        assertThat(picture.get()).isNotEqualTo(atRest);
        BROWSER.photograph(page, "unfolding");
        space.getByText("Play").click();
        space.getByText("epoch 8").waitFor();
        assertThat(picture.get()).isEqualTo(atRest);
    }

    static Stream<Arguments> experiments() throws IOException {
        Path paper = Checkout.EXAMPLES.resolve("paper");
        return Stream.of(
                Arguments.of("plane", "space u-matrix hits labels plane.x0 history.distortion", """
                        {"data": {"type": "mixture"}, "pipeline": {"lattice": {"type": "hex", "shape": [2, 5]}}}"""),
                Arguments.of("line", "space density annealing history.freeEnergy", """
                        {"data": {"type": "quadrature", "density": "gaussian"}, "pipeline": {"lattice": {"type": "grid", "shape": [12]},
                         "kernels": [{"type": "gaussian", "sigma": 0.5}], "encoder": {"type": "soft", "beta": {"from": 0.3, "to": 50}}}}"""),
                Arguments.of("images", "images profiles profile-map clusters medians", """
                        {"data": {"type": "uniform", "rows": 50, "dimensions": 64}, "clusters": {"type": "ward", "count": 3},
                         "pipeline": {"lattice": {"type": "grid", "shape": [2, 3, 2], "wrap": true}}}"""),
                Arguments.of("coupled", "space neighbourhood.a neighbourhood.0.b split", """
                        {"data": {"type": "ring", "noise": 0.1}, "pipeline": {"branches": [
                           {"name": "a", "columns": [0], "lattice": {"type": "grid", "shape": [8]}},
                           {"name": "b", "columns": [1], "lattice": {"type": "hex", "shape": [3, 2]}}],
                         "coupling": {"type": "layer", "pipeline": {"lattice": {"type": "set", "size": 6}}}}}"""),
                Arguments.of("constant", "space hits", """
                        {"data": {"type": "inline", "rows": [[1, 0], [1, 0]]}, "optimiser": {"epochs": 0},
                         "pipeline": {"lattice": {"type": "hex", "shape": [1, 1]}}}"""),
                Arguments.of("table", "encoder-table", Files.readString(paper.resolve("table-product.json"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("experiments")
    void everyChartIsDrawnWideAndNarrow(String name, String charts, String experiment) throws IOException {
        Page page = BROWSER.open(ReportIT.run(folder, experiment).toUri().toString());
        BROWSER.photograph(page, "report-" + name);
        for (String id : charts.split(" ")) {
            assertThat(chart(page, id).locator("canvas").count()).as(id).isPositive();
        }
        assertThat(page.locator("body").innerText()).doesNotContain("undefined", "NaN", "[object");
        Browser.unroll(page, Browser.NARROW);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(Browser.NARROW);
    }

    @Test
    void usersTextShowsAsTypedOnThePageAndInSavedPictures() throws Exception {
        String rows = IntStream.range(0, 30)
                .mapToObj(r -> r % 11 + "," + r % 7 + "," + r % 3 + "," + MARKUP + "\n")
                .collect(Collectors.joining());
        String file = "<img src=x>";
        for (String name : List.of(file, "<!--<script>")) {
            Files.writeString(folder.resolve(name + ".csv"), MARKUP + ",{a|b}&amp;,__proto__,kind\n" + rows);
        }
        Path out = folder.resolve("run");
        fmc(
                        "train",
                        folder.resolve(file + ".csv"),
                        folder.resolve("<!--<script>.csv"),
                        "--label",
                        "kind",
                        "--clusters",
                        2,
                        "--out",
                        out)
                .ok();
        Page page = open(out.resolve("report.html"));

        assertThat(page.locator("dl").innerText()).contains(file + ".csv", "<!--<script>.csv");
        assertThat(page.locator("[data-section=planes] h3").allInnerTexts())
                .containsExactly(MARKUP, "{a|b}&amp;", "__proto__");
        assertThat(point(chart(page, "labels"), 0.5, 0.4)).contains("label " + MARKUP);
        assertThat(point(chart(page, "profiles"), 0.25, 0.3)).contains("column " + MARKUP);
        assertThat(textOfSvg(page, "labels")).contains(MARKUP);
        assertThat(textOfSvg(page, "medians")).contains(MARKUP, "{a|b}&amp;", "__proto__");
        assertThat(textOfSvg(page, "files")).contains(file + ".csv");
        assertThat(page.locator("img").count()).isZero();
    }

    @Test
    void chartsSaveForPrint() throws Exception {
        fmc("train", Checkout.EXAMPLES.resolve("digits.csv"), "--label", "digit", "--map", "4x5", "--out", folder)
                .ok();
        Page page = open(folder.resolve("report.html"));
        BufferedImage picture = ImageIO.read(save(page, "u-matrix", "PNG").toFile());
        assertThat(picture.getWidth())
                .isEqualTo(3 * (int) chart(page, "u-matrix").locator(".stage").boundingBox().width);
        assertThat(IntStream.range(0, picture.getWidth())
                        .map(x -> picture.getRGB(x, picture.getHeight() / 3))
                        .distinct()
                        .count())
                .isGreaterThan(5);
        assertThat(textOfSvg(page, "u-matrix")).contains("row", "column", "distance to neighbours");
        assertThat(save(page, "images", "SVG")).content().contains("data:image/png");

        assertThat(page.locator("[data-section=planes] figure").count()).isEqualTo(12);
        page.getByText("Show more")
                .filter(new Locator.FilterOptions().setVisible(true))
                .click();
        assertThat(page.locator("[data-section=planes] figure").count()).isEqualTo(36);
    }

    @Test
    void aSweepShowsItsSpreadAndClaimsAndLinksToItsRuns() throws IOException {
        Path experiment = Files.writeString(folder.resolve("sizes.json"), """
                {"data": {"type": "gaussian", "rows": 100}, "pipeline": {"lattice": {"type": "set", "size": 2}},
                 "sweep": {"pipeline.lattice.size": [1, 8], "seed": [1, 2]},
                 "expect": [{"claim": "It sends little", "metric": "rate", "atMost": 1}]}""");
        fmc("run", experiment, "--out", folder.resolve("out")).exits(3);
        Page page = open(folder.resolve("out/report.html"));
        BROWSER.photograph(page, "report-sweep");
        assertThat(page.locator(".claims b").allInnerTexts())
                .containsExactly("✗ fails", "✗ fails", "✓ holds", "✓ holds");
        assertThat(point(chart(page, "sweep.rate.pipeline.lattice.size"), 0.9, 0.4))
                .contains("size 8", "rate: 3 (3 to 3)");
        page.getByText("run-4").click();
        page.waitForURL("**/run-4/report.html");
        assertThat(page.locator("h1").innerText()).isEqualTo("sizes: pipeline.lattice.size=8, seed=2");
        page.locator("header a", new Page.LocatorOptions().setHasText("sizes")).click();
        page.waitForURL("**/out/report.html");
    }

    @Test
    void twoRunsStandSideBySideAndSayWhichCodeWasClicked() throws IOException {
        Path iris = Checkout.EXAMPLES.resolve("iris.json");
        fmc("run", iris, "--out", folder.resolve("a")).ok();
        fmc("run", iris, "--out", folder.resolve("b"), "--set", "pipeline.encoder=minimum-distortion")
                .ok();
        Page page = BROWSER.open(folder.resolve("a/report.html").toUri().toString());
        page.evaluate("""
                other => fmcCharts.show(
                    document.querySelector("main"),
                    [JSON.parse(document.getElementById("views").textContent), JSON.parse(other)],
                    {names: ["first", "second"], onCode: (code) => document.title = `${code.run} ${code.code}`}) && 0""", ReportIT.views(folder.resolve("b/report.html")).toString());
        BROWSER.photograph(page, "report-pair");
        assertThat(page.locator(".metrics th").allInnerTexts()).contains("first", "second", "change");
        Locator second = chart(page, "hits").nth(1);
        assertThat(second.boundingBox().y).isEqualTo(chart(page, "hits").first().boundingBox().y);
        assertThat(point(second, 0.13, 0.07)).startsWith("code 0 (row 0, column 0)");
        assertThat(point(second, 0.94, 0.76)).startsWith("code 79 (row 7, column 9)");
        assertThat(page.title()).isEqualTo("1 79");
    }
}
