package fmc.launch;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A served folder and a browser, for each class of tests that drives the workbench. */
abstract class InWorkbench {
    private static final double PATIENCE_MILLIS = 30_000;

    @RegisterExtension
    static final Browser BROWSER = new Browser();

    @TempDir
    static Path top;

    static Author author;
    static Served served;

    Page page;

    @BeforeAll
    static void serve() throws Exception {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        author = new Author(top);
        served = new Served(Files.createDirectory(top.resolve("study")), author.plugins);
    }

    @AfterAll
    static void stop() {
        served.close();
        author.close();
    }

    void open() {
        page = BROWSER.open(served.address.toString());
        assertThat(verdict()).hasText("Valid: 1 run");
    }

    Locator named(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    void press(String button) {
        named(AriaRole.BUTTON, button).click();
    }

    Locator field(String path) {
        return page.locator("[id='" + path + "']");
    }

    /** The editor's text. */
    String json() {
        return (String) page.evaluate("ace.edit(document.querySelector('.editor')).getValue()");
    }

    /** Puts a text in the editor, as pasting over everything would. */
    void enter(String json) {
        page.evaluate("text => { ace.edit(document.querySelector('.editor')).setValue(text, 1); }", json);
    }

    Locator verdict() {
        return page.locator(".verdict");
    }

    /** Runs the draft to its end, and gives the experiment that its folder records. */
    JsonObject run(String folder) throws Exception {
        press("Run");
        assertThat(page).hasURL(Pattern.compile("#run\\?path=runs%2F" + folder + "$"));
        assertThat(page.locator("figure[data-chart]").first()).isVisible();
        return Checkout.json(served.folder.resolve("runs").resolve(folder).resolve("experiment.json"));
    }

    /** Clicks the middle of a map, and gives the code that lies there. */
    int clickCode(Locator chart) {
        chart.scrollIntoViewIfNeeded();
        chart.locator("canvas").first().click();
        assertThat(page.locator(".members")).containsText(Pattern.compile("(\\d|no) rows?"));
        return Integer.parseInt(page.locator(".members h2").textContent().split(" ", 3)[1]);
    }

    /** The rows that the command line gives this code, numbered from 1. */
    static List<Integer> rowsOf(int code, Object... modelAndData) {
        Object[] command =
                Stream.concat(Stream.of("encode"), Stream.of(modelAndData)).toArray();
        List<String> lines = author.fmc(command).ok().out().lines().toList();
        return IntStream.range(1, lines.size())
                .filter(line -> lines.get(line).startsWith(code + ","))
                .boxed()
                .toList();
    }
}
