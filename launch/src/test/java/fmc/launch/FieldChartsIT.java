package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The charts of fields and of rows in time, in a browser. */
class FieldChartsIT {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    private final TestFolder scratch = new TestFolder();

    private Page report(Object... arguments) {
        Page page = BROWSER.open(
                scratch.train(arguments).resolve("report.html").toUri().toString());
        Browser.unroll(page, Browser.WIDE);
        return page;
    }

    /** The tooltip at a place in a chart: a share of its width, and pixels from its top. */
    private static String point(Page page, String id, double x, double y) {
        Locator chart = page.locator("figure[data-chart='" + id + "']");
        BoundingBox box = chart.locator(".stage").boundingBox();
        chart.locator(".stage").click(new Locator.ClickOptions().setPosition(x * box.width, y));
        return chart.locator(".hint").innerText();
    }

    @Test
    void anomaliesAreDrawnInTheirPlacesWithTheirTimes() {
        Page page = report(Checkout.EXAMPLES.resolve("climate/slp.*.nc"), "--anomaly", "--map", "3x4");
        BROWSER.photograph(page, "report-fields");
        assertThat(page.locator("[data-section=patterns] h3, [data-section=time] h3")
                        .allInnerTexts())
                .containsExactly(
                        "Patterns of slp",
                        "Frequency by month",
                        "Frequency by season",
                        "Frequency by year",
                        "Mean spell length",
                        "Transitions");
        assertThat(page.locator("[data-section=planes]").count()).isZero();
        assertThat(point(page, "field.slp", 0.012, 22))
                .contains("code 0 (row 0, column 0)")
                .containsPattern("70°N, 60°W: .* hPa");
        assertThat(point(page, "field.slp", 0.868, 22)).contains("code 3 (row 0, column 3)", "70°N, 30°E");
        assertThat(point(page, "time.transitions", 0.5, 20)).contains("from code 0");
        assertThat(page.locator("body").innerText()).doesNotContain("undefined", "NaN", "[object");
        Browser.unroll(page, Browser.NARROW);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(Browser.NARROW);
    }

    @Test
    void northIsUpAndLandHasNoValue() {
        // This file's latitudes rise, and its land is in the north-west.
        Page page = report(NetcdfIT.FILES.resolve("sea-northwards.nc"), "--codes", 4);
        assertThat(page.locator("[data-section=patterns] h3").allInnerTexts())
                .containsExactly("Patterns of sst", "Patterns of sst, less their mean");
        assertThat(point(page, "field.sst", 0.17, 20)).contains("60°N, 0°E: no value");
    }
}
