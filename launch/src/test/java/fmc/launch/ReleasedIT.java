package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Models, experiments and a plug-in that a released fmc made still give what they gave. See released/make.sh. */
class ReleasedIT {
    private static final Path RELEASED = Checkout.ROOT.resolve("launch/src/test/resources/released/format-1");
    private static Embedded fmc;
    private final TestFolder scratch = new TestFolder();

    @BeforeAll
    static void startWithTheReleasedPlugIn() throws IOException {
        Path plugins = Checkout.scratch();
        Files.copy(RELEASED.resolve("huber.jar"), plugins.resolve("huber.jar"));
        fmc = new Embedded(plugins);
    }

    @AfterAll
    static void stop() {
        fmc.close();
    }

    static List<String> runs() throws IOException {
        try (Stream<Path> all = Files.list(RELEASED)) {
            return all.filter(Files::isDirectory)
                    .map(run -> run.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("runs")
    void aModelEncodesAndScoresAsItDid(String name) throws IOException {
        Path run = RELEASED.resolve(name);
        assertSameTable(use("encode", run).ok().out(), Files.readString(run.resolve("encoded.csv")));
        Outcome evaluated = use("evaluate", run);
        Checkout.json(run.resolve("evaluated.json"))
                .getAsJsonObject("metrics")
                .asMap()
                .forEach((metric, value) -> {
                    if (!value.isJsonNull()) {
                        assertClose(metric, TestFolder.metric(evaluated, metric), value.getAsDouble());
                    }
                });
    }

    @ParameterizedTest
    @MethodSource("runs")
    void anExperimentTrainsTheCodebookThatItDid(String name) throws IOException {
        Path run = RELEASED.resolve(name);
        fmc.run("run", run.resolve("experiment.json"), "--out", scratch.path(name))
                .ok();
        List<String> codebooks = Stream.of(run.toFile().list())
                .filter(file -> file.startsWith("codebook"))
                .toList();
        assertThat(codebooks).isNotEmpty();
        for (String file : codebooks) {
            assertSameTable(Files.readString(scratch.path(name).resolve(file)), Files.readString(run.resolve(file)));
        }
    }

    private static Outcome use(String command, Path run) throws IOException {
        JsonObject data = Checkout.json(run.resolve("experiment.json")).getAsJsonObject("data");
        return data.has("path")
                ? fmc.run(command, run, run.resolve(data.get("path").getAsString()))
                : fmc.run(command, run);
    }

    /** Text is equal, and numbers are equal but for their last bits. */
    private static void assertSameTable(String actual, String expected) {
        String[] got = actual.split("[,\n]", -1);
        String[] wanted = expected.split("[,\n]", -1);
        assertThat(got).hasSameSizeAs(wanted);
        for (int i = 0; i < got.length; i++) {
            if (wanted[i].matches("-?\\d[\\d.E-]*")) {
                assertClose("cell " + i, Double.parseDouble(got[i]), Double.parseDouble(wanted[i]));
            } else {
                assertThat(got[i]).isEqualTo(wanted[i]);
            }
        }
    }

    private static void assertClose(String what, double actual, double expected) {
        assertThat(actual).as(what).isCloseTo(expected, within(1e-9 * Math.max(1, Math.abs(expected))));
    }
}
