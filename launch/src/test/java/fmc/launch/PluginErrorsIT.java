package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plug-in that throws an Error fails only its own run of a sweep, and is named. */
class PluginErrorsIT extends WithAuthor {
    private static final String FAULTS = """
            if (fault == 1) throw new AssertionError("planted");
            if (fault == 2) throw new NoClassDefFoundError("org/example/Gone");
            if (fault == 3) {
                // It overflows in the JDK, so that no frame of the plug-in is kept.
                java.util.List<Object> circle = new java.util.ArrayList<>();
                circle.add(java.util.List.of(circle));
                circle.hashCode();
            }
            if (fault == 4) throw new OutOfMemoryError("planted");
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "source",
                "transform",
                "lattice",
                "encoder",
                "kernel",
                "coupling",
                "error",
                "initialiser",
                "optimiser",
                "engine",
                "metric",
                "clusterer"
            })
    void whileItWorks(String kind) throws IOException {
        sweep(kind, "(@Override\\s+public [^{]*\\{)", "$1" + FAULTS);
    }

    @Test
    void asItIsMade() throws IOException {
        sweep("metric", "(?s)(public record (\\w+)\\(.*?implements Metric \\{)", "$1 public $2 {" + FAULTS + "}");
    }

    private void sweep(String kind, String place, String faulty) throws IOException {
        Author.Project project = author.create(kind, "faulty");
        Path source = Unpacked.files(project.root, ".java").get(0);
        Files.writeString(
                source,
                Files.readString(source)
                        .replaceFirst(place, faulty)
                        .replaceFirst(
                                "public record \\w+\\(",
                                "$0@fmc.api.Param(value = \"Which\", otherwise = \"0\") int fault,")
                        .replace("fault,)", "fault)"));
        project.drop();
        String path = pathOfStage(Checkout.json(project.experiment), "").orElseThrow();
        Path out = folder.resolve("out");
        Outcome outcome = author.fmc(
                "run", project.experiment, "--out", out, "--set", "sweep={\"" + path + "fault\": [1, 2, 3, 4, 0]}");
        assertThat(outcome.exits(1).err()).doesNotContain("\tat ");
        for (String error :
                List.of("AssertionError", "NoClassDefFoundError", "StackOverflowError", "OutOfMemoryError")) {
            assertThat(outcome.err()).containsPattern("the " + kind + " \"faulty\" of the bundle .*" + error);
        }
        assertThat(TestFolder.column(out.resolve("sweep.csv"), "distortion"))
                .map(String::isEmpty)
                .containsExactly(true, true, true, true, false);
        assertThat(out.resolve("run-5/model.fmc")).exists();
    }

    private static Optional<String> pathOfStage(JsonElement json, String path) {
        if (json instanceof JsonArray list) {
            return IntStream.range(0, list.size())
                    .boxed()
                    .flatMap(i -> pathOfStage(list.get(i), path + i + ".").stream())
                    .findFirst();
        } else if (json instanceof JsonObject object) {
            return object.has("type") && object.get("type").getAsString().equals("faulty")
                    ? Optional.of(path)
                    : object.keySet().stream()
                            .flatMap(key -> pathOfStage(object.get(key), path + key + ".").stream())
                            .findFirst();
        }
        return Optional.empty();
    }
}
