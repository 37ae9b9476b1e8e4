package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Experiments whose answers were computed in float64, straight from the definitions. */
class GoldenIT {
    private static final Path CASES = Checkout.ROOT.resolve("launch/src/test/resources/golden");

    @TempDir
    Path folder;

    static List<String> cases() {
        List<String> names = Stream.of(CASES.toFile().list())
                .filter(name -> name.endsWith(".json"))
                .sorted()
                .toList();
        assertThat(names).hasSize(15);
        return names;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheKnownAnswer(String name) throws Exception {
        JsonObject golden = Checkout.json(CASES.resolve(name));
        JsonObject experiment = golden.getAsJsonObject("experiment");
        Path out = folder.resolve("run");
        Script.in(folder)
                .run("run", Files.writeString(folder.resolve(name), experiment.toString()), "--out", out)
                .ok();

        for (var expected : golden.getAsJsonObject("expected").entrySet()) {
            String key = expected.getKey();
            if (key.equals("metrics")) {
                JsonObject metrics = Checkout.json(out.resolve("result.json")).getAsJsonObject(key);
                expected.getValue().getAsJsonObject().asMap().forEach((metric, value) -> {
                    assertThat(metrics.keySet()).contains(metric);
                    assertClose(metric, metrics.get(metric).getAsDouble(), value);
                });
            } else if (key.startsWith("codebook")) {
                assertCodebook(out.resolve(key + ".csv"), expected.getValue().getAsJsonArray());
            } else {
                assertThat(encoded(experiment, out, key.replace("codes", "code")))
                        .isEqualTo(texts(expected.getValue()));
            }
        }
    }

    private static void assertCodebook(Path file, JsonArray expected) throws IOException {
        List<String> lines = Files.readAllLines(file);
        assertThat(lines).hasSize(1 + expected.size());
        for (int k = 0; k < expected.size(); k++) {
            String[] cells = lines.get(1 + k).split(",");
            JsonArray vector = expected.get(k).getAsJsonArray();
            assertThat(cells).hasSize(vector.size());
            for (int c = 0; c < cells.length; c++) {
                assertClose("reference vector " + k, Double.parseDouble(cells[c]), vector.get(c));
            }
        }
    }

    /** One column of what the saved model makes of the training rows. */
    private List<String> encoded(JsonObject experiment, Path run, String column) throws IOException {
        Path rows = Files.write(
                folder.resolve("rows.csv"),
                experiment.getAsJsonObject("data").getAsJsonArray("rows").asList().stream()
                        .map(row -> String.join(",", texts(row)))
                        .toList());
        List<List<String>> table = Embedded.fmc("encode", run.resolve("model.fmc"), rows)
                .ok()
                .out()
                .lines()
                .map(line -> List.of(line.split(",")))
                .toList();
        assertThat(table.get(0)).contains(column);
        return table.stream()
                .skip(1)
                .map(line -> line.get(table.get(0).indexOf(column)))
                .toList();
    }

    private static List<String> texts(JsonElement array) {
        return array.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    private static void assertClose(String what, double actual, JsonElement expected) {
        double value = expected.getAsDouble();
        assertThat(actual).as(what).isCloseTo(value, within(1e-5 * Math.max(1, Math.abs(value))));
    }
}
