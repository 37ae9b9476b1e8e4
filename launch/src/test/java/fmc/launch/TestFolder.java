package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A scratch folder, with short ways to write inputs, run experiments and read what comes out. */
final class TestFolder {
    static final Path IRIS = Checkout.EXAMPLES.resolve("iris.csv");

    private final Path folder = Checkout.scratch();
    private int made;

    Path path(String name) {
        return folder.resolve(name);
    }

    Path file(String name, String text) throws IOException {
        return Files.writeString(path(name), text);
    }

    /** An experiment, written with ' for ". */
    Path experiment(String json) throws IOException {
        return file("experiment" + made++ + ".json", json.replace('\'', '"').replace("IRIS", IRIS.toString()));
    }

    /** Runs an experiment, and gives its folder. */
    Path run(String json, Object... more) throws IOException {
        return into(new Object[] {"run", experiment(json)}, more);
    }

    Path train(Object... arguments) {
        return into(new Object[] {"train"}, arguments);
    }

    private Path into(Object[] command, Object[] more) {
        Path out = path("out" + made++);
        fmc(Stream.of(command, more, new Object[] {"--out", out})
                        .flatMap(Arrays::stream)
                        .toArray())
                .ok();
        return out;
    }

    static JsonObject result(Path run) throws IOException {
        return Checkout.json(run.resolve("result.json"));
    }

    static double metric(Path run, String name) throws IOException {
        return result(run).getAsJsonObject("metrics").get(name).getAsDouble();
    }

    static double metric(Outcome evaluated, String name) {
        return JsonParser.parseString(evaluated.ok().out())
                .getAsJsonObject()
                .getAsJsonObject("metrics")
                .get(name)
                .getAsDouble();
    }

    /** A column of a CSV that has no commas inside its cells. */
    static List<String> column(String csv, String name) {
        List<String[]> lines =
                csv.lines().map(line -> line.replace("\"", "").split(",", -1)).toList();
        assertThat(lines.get(0)).contains(name);
        int at = List.of(lines.get(0)).indexOf(name);
        return lines.stream().skip(1).map(cells -> cells[at]).toList();
    }

    static List<String> column(Path csv, String name) throws IOException {
        return column(Files.readString(csv), name);
    }

    static double[] numbers(String csv, String name) {
        return column(csv, name).stream().mapToDouble(Double::parseDouble).toArray();
    }

    static double[] numbers(Path csv, String name) throws IOException {
        return numbers(Files.readString(csv), name);
    }
}
