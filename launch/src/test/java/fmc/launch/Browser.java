package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Headless Chromium for a test class. A console error, or a request that would leave the machine, fails the test.
 *
 * <p>It uses {@code FMC_CHROMIUM}, or else a Chromium on the PATH, and Node.js. Without them the class is skipped,
 * unless {@code FMC_BROWSER_TESTS} is {@code required}.
 */
final class Browser implements ExecutionCondition, AfterEachCallback, AfterAllCallback {
    static final int WIDE = 1280;
    static final int NARROW = 390;
    private static final int HEIGHT = 900;
    private static final Pattern LOCAL =
            Pattern.compile("(file|data|blob):.*|http://(127\\.0\\.0\\.1|localhost|\\[::1]):\\d+/.*");
    private static final List<String> OFFLINE = List.of(
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");

    private final Optional<Path> chromium = Optional.ofNullable(System.getenv("FMC_CHROMIUM"))
            .map(Path::of)
            .or(() -> onPath("chromium", "chromium-browser", "google-chrome"));
    private final Optional<Path> node = onPath("node", "node.exe");
    private final List<BrowserContext> contexts = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private Playwright playwright;
    private com.microsoft.playwright.Browser running;

    private static Optional<Path> onPath(String... names) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (chromium.isPresent() && node.isPresent()) {
            return ConditionEvaluationResult.enabled("Chromium is " + chromium.get());
        }
        String reason = chromium.isEmpty()
                ? "there is no Chromium on the PATH or in FMC_CHROMIUM"
                : "there is no Node.js on the PATH";
        if ("required".equals(System.getenv("FMC_BROWSER_TESTS"))) {
            throw new IllegalStateException("the browser tests are required, but " + reason);
        }
        System.err.println("Skipping the browser tests in " + context.getDisplayName() + ": " + reason);
        return ConditionEvaluationResult.disabled(reason);
    }

    /** A wide page at this address, with cookies and storage of its own. */
    Page open(String address) {
        if (playwright == null) {
            playwright = Playwright.create(new Playwright.CreateOptions()
                    .setEnv(Map.of(
                            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                            "1",
                            "PLAYWRIGHT_NODEJS_PATH",
                            node.orElseThrow().toString())));
            running = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(chromium.orElseThrow())
                            .setArgs(OFFLINE));
        }
        BrowserContext context = running.newContext();
        contexts.add(context);
        context.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                problems.add(message.text());
            }
        });
        context.onWebError(error -> problems.add(error.error()));
        context.onRequest(request -> {
            if (!LOCAL.matcher(request.url()).matches()) {
                problems.add("a request for " + request.url());
            }
        });
        Page page = context.newPage();
        page.setViewportSize(WIDE, HEIGHT);
        page.navigate(address);
        return page;
    }

    /** What has gone wrong so far. A test that expects an error clears it. */
    List<String> problems() {
        return problems;
    }

    /** Makes the window as tall as the page, so that whatever waits to be seen is drawn. */
    static void unroll(Page page, int width) {
        page.setViewportSize(width, HEIGHT);
        for (int pass = 0; pass < 2; pass++) {
            settle(page);
            page.setViewportSize(width, (Integer) page.evaluate("document.documentElement.scrollHeight"));
        }
        settle(page);
    }

    private static void settle(Page page) {
        page.evaluate("async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); }");
    }

    /** Saves the whole page, narrow and wide, under {@code launch/target/screenshots}. */
    void photograph(Page page, String name) {
        for (int width : List.of(NARROW, WIDE)) {
            unroll(page, width);
            String file = name + (width == WIDE ? "-wide.png" : "-narrow.png");
            page.screenshot(new Page.ScreenshotOptions()
                    .setPath(Checkout.ROOT.resolve("launch/target/screenshots").resolve(file)));
        }
        page.setViewportSize(WIDE, HEIGHT);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        contexts.forEach(BrowserContext::close);
        contexts.clear();
        List<String> found = List.copyOf(problems);
        problems.clear();
        assertThat(found).as("errors in the browser").isEmpty();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (playwright != null) {
            playwright.close();
            playwright = null;
        }
    }
}
