package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** JVMs with weaker processors, weaker compilers and other collectors. */
class PlatformsIT {
    private static final String LARGE = """
            {'data': {'type': 'gaussian', 'rows': 30000, 'dimensions': 32}, 'report': false,
             'pipeline': {'lattice': {'type': 'hex', 'shape': [20, 20]}},
             'variants': {'batch': {'optimiser.epochs': 5}, 'tiled': {'optimiser.epochs': 5, 'data.dimensions': 4, 'pipeline.lattice.shape': [10, 10]},
                          'online': {'optimiser': {'type': 'online', 'epochs': 1}}}}""";

    /** The run that the weaker platforms must match. A fresh process keeps its time apart from what other tests compiled. */
    private static Path usual;

    private final TestFolder scratch = new TestFolder();

    @BeforeAll
    static void runOnThisPlatform() throws Exception {
        TestFolder folder = new TestFolder();
        Script.in(folder.path(""))
                .run("run", folder.experiment(LARGE), "--out", "usual")
                .ok();
        usual = folder.path("usual");
    }

    /** An emulated FMA or a boxed vector takes hundreds of times as long, which the limit tells from a busy machine. */
    @ParameterizedTest
    @Timeout(60)
    @ValueSource(strings = {"-XX:-UseFMA", "-XX:UseAVX=0", "-XX:MaxVectorSize=8", "-XX:TieredStopAtLevel=1"})
    void aWeakPlatformGivesTheSameModelInGoodTime(String option) throws Exception {

        Outcome outcome = Script.in(scratch.path(""))
                .env("JAVA_OPTS", "-XX:+IgnoreUnrecognizedVMOptions " + option)
                .run("run", scratch.experiment(LARGE), "--out", "weak")
                .ok();
        assertThat(outcome.err()).doesNotContain("not available");
        for (String codebook : List.of("batch/codebook.csv", "tiled/codebook.csv")) {
            assertThat(scratch.path("weak/" + codebook)).hasSameTextualContentAs(usual.resolve(codebook));
        }
        assertThat(TestFolder.metric(scratch.path("weak/online"), "distortion"))
                .isCloseTo(TestFolder.metric(usual.resolve("online"), "distortion"), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({
        "_JAVA_OPTIONS, -XX:+UseSerialGC, Serial",
        "JAVA_TOOL_OPTIONS, -XX:+UseG1GC, G1",
        "JAVA_TOOL_OPTIONS, -XX:+UseParallelGC, Parallel",
        "JDK_JAVA_OPTIONS, @options, Serial",
        "JAVA_OPTS, -XX:VMOptionsFile=options, Serial",
        "JAVA_OPTS, -XX:+UseCompressedOops -XX:ParallelGCThreads=1, Parallel",
        "_JAVA_OPTIONS, -Xmx48m, Parallel"
    })
    void anyVariableMayChooseTheCollector(String variable, String options, String collector) throws Exception {
        scratch.file("options", "-XX:+UseSerialGC\n");
        Script.in(scratch.path(""))
                .env(variable, options)
                .env("JAVA_OPTS", "-Xlog:gc:file=gc.log " + (variable.equals("JAVA_OPTS") ? options : ""))
                .run("train", TestFolder.IRIS)
                .ok();
        assertThat(scratch.path("gc.log")).content().contains("Using " + collector);
    }
}
