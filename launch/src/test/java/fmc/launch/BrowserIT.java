package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The other browser tests lean on the harness to notice errors. */
class BrowserIT {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    @Test
    void noticesConsoleErrorsAndExceptions() {
        Page page = BROWSER.open("data:text/html,<script>console.error('logged'); throw new Error('thrown')</script>");
        page.waitForCondition(() -> BROWSER.problems().size() == 2);
        assertThat(String.join(" ", BROWSER.problems())).contains("logged", "thrown");
        BROWSER.problems().clear();
    }
}
