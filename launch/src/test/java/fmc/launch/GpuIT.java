package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.api.train.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine "gpu" with its real kernels, which PoCL runs on the processor, against the local engine. */
class GpuIT {
    private static final String ENGINE = "engine={\"type\": \"gpu\", \"device\": \"cpu\"}";
    private static final Path IRIS = Checkout.EXAMPLES.resolve("iris.json");

    private final TestFolder scratch = new TestFolder();

    private static void needsOpenCl() {
        assumeTrue(
                "required".equals(System.getenv("FMC_OPENCL_TESTS"))
                        || fmc("plugin", "check", "fmc.gpu", "--set", "gpu.device=cpu")
                                        .status()
                                == 0,
                "PoCL is not installed");
    }

    private void writeRows(int rows, int size, double gaps) throws IOException {
        Random random = new Random(1);
        MadeUp.array(
                scratch.path("rows.npy"),
                rows,
                size,
                r -> IntStream.range(0, 18)
                        .mapToDouble(c -> random.nextDouble() < gaps ? Double.NaN : r * c % 5 + random.nextGaussian())
                        .toArray());
    }

    /** Returns the device's run, once it is known to have the local engine's files. */
    private Path bothWays(String settings) throws IOException {
        String json = "{'data': {'path': 'rows.npy'}, 'report': false, " + settings + "}";
        Path local = scratch.run(json);
        Path device = scratch.run(json, "--set", ENGINE);
        for (Path file : Unpacked.files(local, ".csv")) {
            assertThat(device.resolve(file.getFileName())).hasSameTextualContentAs(file);
        }
        for (String key : new String[] {"metrics", "history"}) {
            assertThat(TestFolder.result(device).get(key))
                    .isEqualTo(TestFolder.result(local).get(key));
        }
        assertThat(TestFolder.result(device).get("device").getAsString()).isNotBlank();
        assertThat(TestFolder.result(local).has("device")).isFalse();
        return device;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'lattice': {'type': 'set', 'size': 37}, 'init': 'kmeans++'",
                "'lattice': {'type': 'hex', 'shape': [7, 9]}, 'encoder': 'nearest'",
                "'lattice': {'type': 'grid', 'shape': [12, 11]}, 'encoder': 'minimum-distortion'",
                "'lattice': {'type': 'set', 'size': 16}, 'kernels': [{'type': 'binary-symmetric', 'flip': 0.05}]",
                """
                'branches': [{'name': 'a', 'columns': [0, 1, 2], 'lattice': {'type': 'set', 'size': 5}},
                             {'name': 'b', 'columns': [3, 4], 'lattice': {'type': 'set', 'size': 6}}]"""
            })
    void theModelIsTheLocalEngines(String pipeline) throws IOException {
        needsOpenCl();
        writeRows(60_001, Float.BYTES, 0);
        Path run = bothWays("'optimiser': {'epochs': 3}, 'pipeline': {" + pipeline + "}");
        assertThat(TestFolder.result(run).get("notes").toString()).doesNotContain("processor");
    }

    @Test
    void rowsWithGapsTrainAndEncodeAlike() throws IOException {
        needsOpenCl();
        writeRows(5000, Double.BYTES, 0.01);
        Path run = bothWays("'optimiser': {'epochs': 3}, 'pipeline': {'lattice': {'type': 'hex', 'shape': [5, 5]}}");
        assertThat(TestFolder.result(run).get("notes").toString())
                .contains("missing values were searched on the processor");
        Path rows = scratch.path("rows.npy");
        assertThat(fmc("encode", run, rows, "--set", ENGINE).ok().out())
                .isEqualTo(fmc("encode", run, rows).ok().out());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "optimiser=online",
                "pipeline.error=manhattan",
                "pipeline.encoder={\"type\": \"soft\", \"beta\": 2}"
            })
    void whatTheDeviceCannotServeRunsOnTheProcessorAndSaysSo(String setting) {
        needsOpenCl();
        assertThat(fmc("run", IRIS, "--set", ENGINE, "--set", setting, "--out", scratch.path("run"))
                        .ok()
                        .err())
                .contains("the epochs ran on the processor");
    }

    @Test
    void encodingThatTheDeviceCannotServeIsRefused() {
        needsOpenCl();
        Path run = scratch.path("run");
        fmc("run", IRIS, "--set", "pipeline.error=manhattan", "--out", run).ok();
        fmc("encode", run, Checkout.EXAMPLES.resolve("iris.csv"), "--set", ENGINE)
                .refused("leave it out");
    }

    @Test
    void encodingSaysWhenItStaysOnTheProcessor() throws IOException {
        needsOpenCl();
        Path iris = Checkout.EXAMPLES.resolve("iris.csv");
        Path sparse = Checkout.EXAMPLES.resolve("compression/topics.arff");
        assertThat(fmc("encode", scratch.train(iris, "--residual", "2x4"), iris, "--set", ENGINE)
                        .ok()
                        .err())
                .contains("on the processor");
        assertThat(fmc("encode", scratch.train(sparse, "--codes", "4"), sparse, "--set", ENGINE)
                        .ok()
                        .err())
                .contains("on the processor");
    }

    @Test
    void aRunThatStoppedOnTheDeviceGoesOnWithoutIt() throws IOException {
        needsOpenCl();
        Path experiment = scratch.experiment("""
                {'data': 'IRIS', 'engine': {'type': 'gpu', 'device': 'cpu'}, 'optimiser': {'epochs': 9},
                 'pipeline': {'lattice': {'type': 'hex', 'shape': [4, 4]}}}""");
        try (Session session =
                Embedded.shared().framework().service(Workbench.class).open()) {
            Job job = session.prepare(Experiment.read(experiment));
            assertThatThrownBy(() -> job.run(scratch.path("run"), Job.Reuse.RESUME, new Listener() {
                        @Override
                        public void progressed(Progress progress) {
                            if (progress.done() == 4) {
                                throw new CancellationException();
                            }
                            if (progress.done() == 2) {
                                pause(1100);
                            }
                        }
                    }))
                    .isInstanceOf(CancellationException.class);
        }
        assertThat(fmc("run", experiment, "--set", "engine=local", "--out", scratch.path("run"), "--resume")
                        .ok()
                        .err())
                .contains("resuming after");
        fmc("run", experiment, "--out", scratch.path("whole")).ok();
        assertThat(scratch.path("run/codebook.csv")).hasSameTextualContentAs(scratch.path("whole/codebook.csv"));
    }

    /** A checkpoint is written once a second has passed. */
    private static void pause(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void itPassesTheKit() {
        needsOpenCl();
        assertThat(fmc("plugin", "check", "fmc.gpu", "--set", "gpu.device=cpu")
                        .ok()
                        .out())
                .contains("  ok ");
    }

    @Test
    void withNoDriverItSaysWhatToInstallAndOtherEnginesNeverLook() throws Exception {
        Script script = Script.in(scratch.path(""))
                .env("JAVA_OPTS", "-Dorg.lwjgl.opencl.libname=no-such-library -Xlog:class+load:file=classes.log");
        script.run("run", IRIS, "--set", "engine=gpu", "--out", "run").refused("found no OpenCL device", "install");
        script.run("run", IRIS, "--out", "run").ok();
        assertThat(Files.readString(scratch.path("classes.log")))
                .contains("fmc.local.")
                .doesNotContain("lwjgl");
    }
}
