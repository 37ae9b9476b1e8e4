package fmc.launch;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** The workbench as its user meets it, in Chromium. */
class WorkbenchIT extends InWorkbench {
    private static final String MARKUP = "</script><img src=x>";

    @Test
    void composesAndRunsAPipeline() throws Exception {
        open();
        BROWSER.photograph(page, "workbench-compose");
        field("draft-name").fill("composed");
        press("lattice grid");
        field("pipeline.lattice.shape").fill("4, 6");
        press("transform standardise");
        field("pipeline.encoder").selectOption("minimum-distortion");
        field("pipeline.kernels.0.sigma:schedule").click();
        field("pipeline.kernels.0.sigma").fill("-1");
        assertThat(page.locator(".invalid")).hasAttribute("data-path", "pipeline.kernels.0.sigma");
        assertThat(named(AriaRole.BUTTON, "Run")).isDisabled();
        BROWSER.photograph(page, "workbench-fault");
        field("pipeline.kernels.0.sigma").fill("0.75");

        String json = json();
        enter(json.replace("\"epochs\"", "\"epocs\""));
        assertThat(verdict()).containsText("epochs");
        enter(json.substring(0, json.length() - 1));
        assertThat(verdict()).containsText("line");
        enter(json.replace("\"epochs\": 30", "\"epochs\": 4").replaceFirst("\\{", "{\"seed\": 9007199254740993,"));
        assertThat(field("optimiser.epochs")).hasValue("4");
        field("data.rows").fill("500");
        page.reload();

        JsonObject experiment = run("composed-1");
        Assertions.assertThat(experiment.toString())
                .contains(
                        "\"seed\":9007199254740993", "\"rows\":500", "standardise", "\"type\":\"grid\",\"shape\":[4,6]")
                .contains("minimum-distortion", "\"sigma\":0.75", "\"epochs\":4");
        Assertions.assertThat(Author.metrics(served.folder.resolve("runs/composed-1")))
                .isEqualTo(author.run(served.folder.resolve("runs/composed-1/experiment.json")));
    }

    @Test
    void showsTheMapAsItTrainsAndCancels() {
        open();
        field("draft-name").fill("endless");
        field("optimiser.epochs").fill("1000000");
        press("Run");
        Locator board = page.locator("[data-epochs]");
        assertThat(board.locator("canvas").first()).isVisible();
        assertThat(board).not().hasAttribute("data-epochs", board.getAttribute("data-epochs"));
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("Running: epoch");
        press("Cancel");
        assertThat(page.getByRole(AriaRole.STATUS)).hasText("Cancelled");
        Assertions.assertThat(served.folder.resolve("runs/endless-1/result.json"))
                .doesNotExist();
        BROWSER.photograph(page, "workbench-live");
    }

    @Test
    void comparesTwoRunsThatOutliveTheServer() throws Exception {
        open();
        press("Open…");
        assertThat(named(AriaRole.BUTTON, "iris.json")).isVisible();
        BROWSER.photograph(page, "workbench-open");
        press("iris.json");
        assertThat(field("data.label")).hasValue("species");
        press("Undo");
        assertThat(field("data")).hasValue("ring");
        press("Open…");
        press("iris.json");
        assertThat(field("data.label")).hasValue("species");
        run("iris-1");
        press("Edit a copy");
        field("pipeline.encoder").selectOption("minimum-distortion");
        run("iris-2");

        try (Served later = new Served(served.folder, Checkout.scratch())) {
            page = BROWSER.open(later.address + "#runs");
            page.getByLabel("Compare iris-1").check();
            page.getByLabel("Compare iris-2").check();
            BROWSER.photograph(page, "workbench-runs");
            press("Compare");
            assertThat(page.locator("figure[data-chart=u-matrix]")).hasCount(2);
            assertThat(page.locator("tr", new Page.LocatorOptions().setHasText("pipeline.encoder")))
                    .containsText(Pattern.compile("nearest.*minimum-distortion"));
            BROWSER.photograph(page, "workbench-compare");
            page.close();
        }
    }

    @Test
    void listsACodesRowsFromOnesOwnFileAsText() throws Exception {
        StringBuilder csv = new StringBuilder("width,<b>height</b>,label\n");
        for (int row = 0; row < 90; row++) {
            csv.append(row % 10 + 0.5)
                    .append(',')
                    .append(row / 10 + 0.25)
                    .append(',')
                    .append(MARKUP)
                    .append('\n');
        }
        open();
        press("Open…");
        page.locator("input[type=file]").setInputFiles(Files.writeString(top.resolve("mine.csv"), csv));
        assertThat(field("data.path")).hasValue("data/mine.csv");
        field("pipeline.lattice.shape").fill("3, 3");
        run("mine-1");

        int code = clickCode(page.locator("figure[data-chart=hits]"));
        String[] expected = rowsOf(code, served.folder.resolve("runs/mine-1"), top.resolve("mine.csv")).stream()
                .map(line -> line + MARKUP + ((line - 1) % 10 + 0.5) + ((line - 1) / 10 + 0.25))
                .toArray(String[]::new);
        Assertions.assertThat(expected).isNotEmpty();
        assertThat(page.locator(".members tbody tr")).hasText(expected);
        assertThat(page.locator(".members th").last()).hasText("<b>height</b>");
        assertThat(page.locator("main img")).hasCount(0);
        BROWSER.photograph(page, "workbench-run");

        Page report = page.context()
                .waitForPage(() -> named(AriaRole.LINK, "report.html").click());
        assertThat(report.locator("figure[data-chart]").first()).isVisible();
    }

    @Test
    void pagesThroughTheRowsOfARunWithoutAReport() throws Exception {
        String json = "{\"data\": {\"type\": \"uniform\", \"dimensions\": 2, \"rows\": 3000}, \"report\": false,"
                + " \"pipeline\": {\"lattice\": {\"type\": \"grid\", \"shape\": [3, 3]}}}";
        served.run("bare", json);
        page = BROWSER.open(served.address + "#run?path=runs/bare-1");
        int code = clickCode(page.locator("figure[data-chart=hits]"));
        List<Integer> rows = rowsOf(code, served.folder.resolve("runs/bare-1"));
        Assertions.assertThat(rows).hasSizeGreaterThan(200);
        press("Next");
        assertThat(page.locator(".members")).containsText("101–200 of " + rows.size() + " rows");
        assertThat(page.locator(".members td").first()).hasText(rows.get(100).toString());
    }

    @Test
    void drawsAFormForEveryExampleAndEveryStage() throws Exception {
        open();
        for (JsonElement example : served.get("shelf").json().getAsJsonObject().getAsJsonArray("examples")) {
            JsonObject draft = served.post("example?name=" + example.getAsString(), "")
                    .json()
                    .getAsJsonObject()
                    .getAsJsonObject("draft");
            String json = draft.get("json").getAsString();
            Assertions.assertThat(served.post("validate", draft.toString()).body())
                    .doesNotContain("fault");
            enter(json);
            // Each box is entered again as it stands, which must change nothing.
            page.evaluate(
                    "document.querySelectorAll('.forms input').forEach(box => box.dispatchEvent(new Event('input')))");
            Assertions.assertThat(JsonParser.parseString(json()))
                    .as(example.toString())
                    .isEqualTo(JsonParser.parseString(json));
        }
        enter("{}");
        page.evaluate("document.querySelectorAll('.chip').forEach(chip => chip.click())");
        assertThat(field("pipeline.kernels.7")).isVisible();
    }

    @Test
    void marksAFaultThatOnlyTheDataShows() {
        open();
        enter(
                "{\"data\": {\"type\": \"ring\", \"label\": \"colour\"}, \"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}}");
        press("Run");
        assertThat(page.getByRole(AriaRole.ALERT)).containsText("colour");
        named(AriaRole.LINK, "Back to the experiment").click();
        assertThat(page.locator(".invalid")).containsText("colour");
        Assertions.assertThat(served.folder.resolve("runs/ring-1/result.json")).doesNotExist();
    }

    @Test
    void runsACoupledSweepFromTheExamples() throws Exception {
        open();
        press("Open…");
        press("paper/swap.json");
        assertThat(field("pipeline.branches.1.name")).isVisible();
        BROWSER.photograph(page, "workbench-branches");
        run("swap-1");
        BROWSER.photograph(page, "workbench-sweep");
    }

    @Test
    void takesPlugInsWithoutAReload() throws Exception {
        open();
        author.create("kernel", "cauchy").edit("A neighbourhood that", MARKUP).drop();
        press("kernel cauchy");
        assertThat(page.locator("[data-path='pipeline.kernels.1'] > .hint")).containsText(MARKUP);
        assertThat(page.locator("main img")).hasCount(0);
        field("pipeline.kernels.1.width").fill("0.4");
        field("optimiser.epochs").fill("2");
        field("draft-name").fill("plugged");
        Assertions.assertThat(run("plugged-1").toString()).contains("{\"type\":\"cauchy\",\"width\":0.4}");

        named(AriaRole.LINK, "Bundles").click();
        assertThat(page.locator("tr", new Page.LocatorOptions().setHasText("cauchy")))
                .containsText("active");
        Files.writeString(author.plugins.resolve("torn.jar"), "not a jar");
        assertThat(page.locator("tr", new Page.LocatorOptions().setHasText("torn.jar")))
                .containsText(Pattern.compile("failed.*torn\\.jar \\w+"));
        BROWSER.photograph(page, "workbench-bundles");

        named(AriaRole.LINK, "Compose").click();
        assertThat(verdict()).hasText("Valid: 1 run");
        Files.delete(author.plugins.resolve("cauchy.jar"));
        assertThat(verdict()).containsText("cauchy");
        assertThat(named(AriaRole.BUTTON, "kernel cauchy")).hasCount(0);
    }
}
