package fmc.launch;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The draft loses nothing, and is called valid only if it can run. */
class DraftIT extends InWorkbench {
    private static final String RING = "{\"data\": {\"type\": \"ring\", \"rows\": 200}, %s}";

    private Locator faulty() {
        return page.locator(".invalid");
    }

    private void openFile(String name) {
        press("Open…");
        press(name);
        assertThat(page.locator("dialog")).hasCount(0);
    }

    @Test
    void everyChangeFromEveryViewIsUndoneAndRedone() {
        open();
        List<Runnable> changes = List.of(
                () -> field("pipeline").selectOption("with branches"),
                () -> field("pipeline").selectOption("with lattice"),
                () -> press("transform standardise"),
                () -> press("Remove transforms.0"),
                () -> field("data.noise").pressSequentially("123"),
                () -> openFile("iris.json"),
                () -> openFile("paper/swap.json"),
                () -> enter("{\"broken\": "));
        List<String> before = changes.stream()
                .map(change -> {
                    String text = json();
                    change.run();
                    Assertions.assertThat(json()).isNotEqualTo(text);
                    return text;
                })
                .toList();
        page.reload();
        page.locator(".editor").click();
        for (int step = before.size() - 1; step >= 0; step--) {
            page.keyboard().press("Control+z");
            Assertions.assertThat(json()).as("before step %d", step).isEqualTo(before.get(step));
        }
        assertThat(named(AriaRole.BUTTON, "Undo")).isDisabled();
        assertThat(field("draft-name")).hasValue("ring");
        changes.forEach(change -> press("Redo"));
        Assertions.assertThat(json()).isEqualTo("{\"broken\": ");
    }

    @Test
    void stagesThatCannotWorkTogetherAreMarkedHoweverLargeTheData() {
        open();
        Map<String, String> faults = Map.of(
                "pipeline.kernels.0",
                        "\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 8}, \"kernels\": [\"gaussian\"]}",
                "pipeline.kernels.1",
                        "\"pipeline\": {\"lattice\": {\"type\": \"grid\", \"shape\": [12]}, \"kernels\": [\"gaussian\", {\"type\": \"binary-symmetric\", \"flip\": 0.1}]}",
                "optimiser",
                        "\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 8}, \"encoder\": \"sigmoid\"}, \"optimiser\": \"batch\"",
                "clusters.count",
                        "\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}, \"clusters\": {\"type\": \"ward\", \"count\": 3}",
                "sweep.pipeline.lattice.size",
                        "\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}, \"sweep\": {\"pipeline.lattice.size\": [2, -1]}");
        faults.forEach((place, settings) -> {
            enter(RING.formatted(settings).replace("200", "2000000000"));
            assertThat(faulty()).hasAttribute("data-path", place);
            assertThat(named(AriaRole.BUTTON, "Run")).isDisabled();
            assertThat(page.locator(".editor .faulty")).not().hasCount(0);
        });
        enter(RING.formatted("\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}")
                .replace("200", "2000000000"));
        assertThat(verdict()).containsText("The data is checked when it runs");
    }

    @Test
    void theEditorMarksTheLineOfBrokenJsonAndCompletesFromTheSchema() {
        open();
        enter("{\n  \"seed\": 1,\n  \"holdout\" 0.2,\n  \"report\": true\n}");
        assertThat(page.locator(".ace_gutter-cell.ace_error")).containsText("3");
        enter("{\"pipeline\": {\"lattice\": {\"type\": \"hex\", ");
        page.locator(".editor textarea").focus();
        page.keyboard().type("sha");
        // The list follows the typing a moment later, and replaces only what it has seen.
        Locator matched = page.locator(".ace_selected .ace_completion-highlight");
        assertThat(matched).hasText("sha");
        page.keyboard().press("Tab");
        Assertions.assertThat(json()).endsWith("\"hex\", \"shape\": ");
        enter("{\"pipeline\": {\"encoder\": ");
        page.keyboard().type("\"minim");
        assertThat(matched).hasText("minim");
        page.keyboard().press("Tab");
        Assertions.assertThat(json()).endsWith("\"encoder\": \"minimum-distortion\"");
    }

    @Test
    void sweepsAndVariantsHaveFormsAndSayWhatTheyReplace() {
        open();
        page.getByLabel("Add a setting to sweep").selectOption("data.noise");
        field("sweep.data.noise").fill("0,5");
        assertThat(verdict()).containsText("write 0.5 or 0, 5");
        field("sweep.data.noise").fill("0.1, 0.5");
        field("data.noise").fill("banana");
        assertThat(page.locator("[data-path='data.noise']")).containsText("The sweep sets this");
        assertThat(verdict()).hasText("Valid: 2 runs. No run uses the experiment's own data.noise");
        press("Add a variant");
        press("Add a variant");
        page.getByLabel("Name of variant 2").fill("soft");
        page.getByLabel("Add a setting to variants.variant-2").selectOption("pipeline.encoder");
        field("variants.soft.pipeline.encoder").selectOption("soft");
        assertThat(verdict()).containsText("Valid: 4 runs");
        assertThat(page.locator("[data-path='pipeline.encoder']")).containsText("replaced in soft");
        JsonObject experiment = JsonParser.parseString(json()).getAsJsonObject();
        Assertions.assertThat(experiment.get("sweep")).hasToString("{\"data.noise\":[0.1,0.5]}");
        Assertions.assertThat(experiment.get("variants"))
                .hasToString("{\"variant-1\":{},\"soft\":{\"pipeline.encoder\":\"soft\"}}");
        BROWSER.photograph(page, "workbench-study");
    }

    @Test
    void theFormsShowEveryLayoutOfAPipeline() throws Exception {
        open();
        field("pipeline").selectOption("with branches and lattice");
        assertThat(field("pipeline.branches")).hasValue("2");
        assertThat(field("pipeline.lattice.shape")).hasValue("10, 10");
        enter(RING.formatted("\"pipeline\": {\"branches\": 3, \"lattice\": {\"type\": \"set\", \"size\": 4}}"));
        assertThat(faulty()).hasAttribute("data-path", "pipeline.branches");
        press("coupling residual");
        assertThat(verdict()).hasText("Valid: 1 run");
        field("draft-name").fill("levels");
        Assertions.assertThat(run("levels-1").get("pipeline").toString()).contains("\"branches\":3", "residual");
        press("Edit a copy");
        field("pipeline").selectOption("with lattice");
        assertThat(verdict()).hasText("Valid: 1 run");
        Assertions.assertThat(json()).doesNotContain("branches", "residual");
    }

    @Test
    void aCopiedExperimentKeepsAllThatItSays() throws Exception {
        open();
        String text = RING.formatted(
                "\"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}, \"optimiser\": {\"epochs\": 3}");
        press("Open…");
        page.locator("input[type=file]").setInputFiles(Files.writeString(top.resolve("mine.json"), text));
        assertThat(field("optimiser.epochs")).hasValue("3");
        field("optimiser").selectOption("batch");
        assertThat(field("optimiser.epochs")).hasValue("3");

        String twice = text.replace("\"rows\"", "\"rows\": 5, \"rows\"");
        Files.writeString(served.folder.resolve("twice.json"), twice);
        openFile("twice.json");
        assertThat(verdict()).containsText("data.rows is given twice");
        press("transform standardise");
        assertThat(page.locator(".answer")).isInViewport();
        Assertions.assertThat(json()).isEqualTo(twice);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "a,b/1.5,2.25/3.25,4.5/5.75,1.25/2.5,7.5/9.25,3.5/22.25,19 ~ data.totals",
                "k,1,2,3/a,15,2,7/b,3,4,1/c,5,6,2 ~ data.header"
            })
    void anAmbiguousTableOpensWithTheFaultAtTheSettingThatDecidesIt(String lines, String setting) throws Exception {
        Files.write(served.folder.resolve(setting + ".csv"), List.of(lines.split("/")));
        open();
        openFile(setting + ".csv");
        assertThat(faulty()).hasAttribute("data-path", setting);
    }

    @Test
    void aFileThatNeedsASettingOpensWithTheFaultThereAndItsDownloadRunsElsewhere() throws Exception {
        String rows = IntStream.range(0, 40)
                .mapToObj(r -> "Müller " + r + "," + r * 7 % 11 / 3.0 + "," + r * 5 % 13 / 7.0 + "\n")
                .collect(Collectors.joining());
        Files.write(served.folder.resolve("latin.csv"), ("name,a,b\n" + rows).getBytes(StandardCharsets.ISO_8859_1));
        open();
        openFile("latin.csv");
        assertThat(faulty()).hasAttribute("data-path", "data.encoding");
        field("data.encoding").fill("windows-1252");
        assertThat(verdict()).hasText("Valid: 1 run");
        press("Suggest settings");
        assertThat(field("data.id")).hasValue("name");
        assertThat(field("data.path")).hasValue("latin.csv");
        Path elsewhere = Files.createDirectory(top.resolve("downloads")).resolve("latin.json");
        page.waitForDownload(() -> press("Download")).saveAs(elsewhere);
        run("latin-1");
        Assertions.assertThat(author.run(elsewhere)).isEqualTo(Author.metrics(served.folder.resolve("runs/latin-1")));
    }

    @Test
    void aDraftAndARunOutlastALostConnection() {
        open();
        page.route("**/*", Route::abort);
        field("draft-name").fill("cut");
        field("optimiser.epochs").fill("1000000");
        assertThat(page.locator("#offline")).isVisible();
        page.unroute("**/*");
        assertThat(page.locator(".verdict:not(.stale)")).hasText("Valid: 1 run");
        press("Run");
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("epoch");
        page.route("**/*", Route::abort);
        assertThat(page.locator("#offline")).isVisible();
        press("Cancel");
        page.unroute("**/*");
        assertThat(page.getByRole(AriaRole.STATUS)).hasText("Cancelled");
        BROWSER.problems().removeIf(problem -> problem.contains("ERR_FAILED"));
    }
}
