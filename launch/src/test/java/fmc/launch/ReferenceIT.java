package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ReferenceIT {
    private static String page;

    @BeforeAll
    static void write() {
        page = Embedded.fmc("reference").ok().out();
    }

    @Test
    void theDocsHoldTheCurrentPage() throws IOException {
        assertThat(Files.readString(Checkout.ROOT.resolve("docs/reference.md")))
                .withFailMessage(
                        "docs/reference.md is stale; refresh it with: launch/fmc reference > docs/reference.md")
                .isEqualTo(page);
    }

    @Test
    void eachStageHasItsOwnParameters() {
        for (JsonElement element : JsonParser.parseString(
                        Embedded.fmc("stages", "--json").ok().out())
                .getAsJsonArray()) {
            JsonObject stage = element.getAsJsonObject();
            String heading = "### `" + stage.get("type").getAsString() + "` "
                    + stage.get("kind").getAsString() + "\n";
            assertThat(page).contains(heading);
            String section = page.substring(page.indexOf(heading)).split("\n#", 2)[0];
            assertThat(Pattern.compile("(?m)^\\| `(\\w+)` ")
                            .matcher(section)
                            .results()
                            .map(row -> row.group(1)))
                    .as(heading)
                    .containsExactlyElementsOf(
                            stage.getAsJsonObject("parameters").keySet());
        }
        assertThat(page).contains("| `flip` | number from 0 to 1 or [schedule](#schedules) | `0.01` |");
    }

    @Test
    void everyLinkHasItsHeading() {
        List<String> anchors = page.lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
        assertThat(anchors)
                .doesNotHaveDuplicates()
                .containsAll(Pattern.compile("]\\(#([^)]*)\\)")
                        .matcher(page)
                        .results()
                        .map(link -> link.group(1))
                        .toList());
    }
}
