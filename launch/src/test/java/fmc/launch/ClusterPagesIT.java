package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The spanning tree, the densities and the editing of clusters, in Chromium. */
class ClusterPagesIT {
    private static final String MARKUP = "</script><img src=x>";

    @RegisterExtension
    static final Browser BROWSER = new Browser();

    @TempDir
    Path folder;

    private Path train() {
        Path run = folder.resolve("runs/panel");
        fmc("train", Checkout.EXAMPLES.resolve("cytometry/day1/*.fcs"), "--map", "5x5", "--clusters", 3, "--out", run)
                .ok();
        return run;
    }

    private static Object picture(Locator chart) {
        return chart.locator("canvas").evaluate("canvas => canvas.toDataURL()");
    }

    /** The tooltips along a line across a chart, at a share of its height. */
    private static String hints(Locator chart, double height) {
        return (String) chart.locator(".stage").evaluate("""
                (stage, height) => {
                  const box = stage.getBoundingClientRect();
                  return Array.from({length: 300}, (_, i) => {
                    stage.dispatchEvent(new MouseEvent("pointermove", {clientX: box.left + i * box.width / 300, clientY: box.top + height * box.height}));
                    return stage.querySelector(".hint")?.innerText.replaceAll("\\n", "; ") ?? "";
                  }).join("\\n");
                }""", height);
    }

    @Test
    void theTreeAndTheDensitiesShowTheNamedClusters() throws IOException {
        Path run = train();
        double[] cd4 = TestFolder.numbers(run.resolve("per-cluster.csv"), "CD4");
        int helpers = IntStream.range(0, 3)
                .filter(cluster -> cd4[cluster] > 3000)
                .findFirst()
                .orElseThrow();
        fmc("regroup", run, "--name", helpers + "=" + MARKUP, "--out", run, "--force")
                .ok();
        Page page = BROWSER.open(run.resolve("report.html").toUri().toString());
        BROWSER.photograph(page, "report-cytometry");
        Browser.unroll(page, Browser.WIDE);
        Locator tree = page.locator("figure[data-chart=tree]");
        Locator densities = page.locator("figure[data-chart=densities]");

        // Only the helpers have CD4, and they all have CD3.
        assertThat(hints(densities, 0.11).lines().filter(hint -> hint.startsWith("about")))
                .isNotEmpty()
                .allMatch(hint -> hint.matches(".*CD3 \\(FL1-A\\) \\d+,\\d{3} to .*CD4 \\(FL2-A\\) \\d+,\\d{3} to .*"))
                .allMatch(hint -> hint.endsWith(MARKUP + ": 100%"));
        densities.getByLabel("Across").selectOption("CD8 (FL3-A)");
        assertThat(hints(densities, 0.11))
                .containsPattern("about.*CD8 \\(FL3-A\\) −?\\d+(\\.\\d+)? to")
                .doesNotContainPattern("about.*CD8 \\(FL3-A\\) \\d+,");
        Object all = picture(densities);
        densities.getByLabel("Cluster").selectOption(MARKUP);
        assertThat(picture(densities)).isNotEqualTo(all);

        Object stars = picture(tree);
        tree.getByLabel("Draw").selectOption("CD4 (FL2-A)");
        assertThat(picture(tree)).isNotEqualTo(stars);
        tree.getByLabel("Zoom to").selectOption(MARKUP);
        assertThat(Stream.of(0.2, 0.3, 0.4, 0.5)
                        .flatMap(height -> hints(tree, height).lines())
                        .filter(hint -> !hint.isEmpty()))
                .isNotEmpty()
                .allMatch(hint -> hint.contains(MARKUP));
        assertThat(page.locator("img").count()).isZero();
        Browser.unroll(page, Browser.NARROW);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(Browser.NARROW);
    }

    @Test
    void theWorkbenchRegroupsMergesAndNames() throws Exception {
        fmc(
                        "train",
                        Files.copy(TestFolder.IRIS, folder.resolve("iris.csv")),
                        "--map",
                        "4x4",
                        "--out",
                        folder.resolve("runs/iris"))
                .ok();
        try (Served served = new Served(folder, Files.createDirectory(folder.resolve("plugins")))) {
            Page page = BROWSER.open(served.address + "#run?path=runs/iris");
            page.getByText("Group the codes", new Page.GetByTextOptions().setExact(true))
                    .click();
            page.getByLabel("Number of clusters").fill("4");
            page.locator("button:text-is('Regroup')").click();
            page.getByLabel("Merge cluster 1").check();
            page.getByLabel("Merge cluster 3").check();
            page.getByLabel("Name of cluster 3").fill(MARKUP);
            BROWSER.photograph(page, "workbench-clusters");
            page.locator("button:text-is('Merge and name')").click();
            page.locator("h1:text-is('iris-2')").waitFor();

            assertThat(page.getByLabel("Name of cluster 1").inputValue()).isEqualTo(MARKUP);
            assertThat(TestFolder.column(folder.resolve("runs/iris-2/per-cluster.csv"), "clusterName"))
                    .containsExactly("0", MARKUP, "2");
            assertThat(folder.resolve("runs/iris-2/codebook.csv"))
                    .hasSameTextualContentAs(folder.resolve("runs/iris/codebook.csv"));
            page.close();
        }
    }
}
