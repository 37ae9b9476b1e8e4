package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.run.Experiment;
import fmc.api.run.Fence;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Data that comes through standard input, pipes and patterns, in a real shell. */
class PipesIT {
    private static final String TRAIN = " --codes 1 --scale none --out run";

    private final TestFolder scratch = new TestFolder();
    private final Path temporary = Checkout.scratch();

    @BeforeEach
    void write() throws IOException {
        scratch.file("a.csv", "x,y\n1.5,10\n2.5,30\n");
    }

    private Script script() {
        return Script.in(scratch.path("")).env("TMPDIR", temporary);
    }

    private Outcome shell(String line) throws Exception {
        Outcome outcome = script().env("FMC", Checkout.ROOT.resolve("launch/fmc"))
                .through("bash", "-c")
                .run("fmc() { \"$FMC\" \"$@\"; }; " + line);
        assertThat(temporary).isEmptyDirectory();
        assertThat(outcome.out() + outcome.err()).doesNotContain(temporary.toString(), "/dev/fd");
        return outcome;
    }

    @Test
    void aRunOnStandardInputIsRepeatedAndUsedThroughPipes() throws Exception {
        shell("gzip < a.csv | fmc train -" + TRAIN).ok();
        assertThat(scratch.path("run/codebook.csv")).content().contains("2,20");
        assertThat(scratch.path("run/experiment.json")).content().contains("\"path\": \"-\"");
        shell("fmc run run/experiment.json --out again < a.csv").ok();
        assertThat(scratch.path("again/codebook.csv")).hasSameTextualContentAs(scratch.path("run/codebook.csv"));
        assertThat(shell("mkfifo f; cat a.csv > f & fmc encode run f | fmc decode run /dev/stdin")
                        .ok()
                        .out())
                .contains("2,20");
    }

    @Test
    void severalPipesAreOneDataSetAndTheirPathsAreNotSaved() throws Exception {
        shell("fmc train <(cat a.csv) <(printf 'y,x\\n50,5\\n')" + TRAIN).ok();
        assertThat(scratch.path("run/codebook.csv")).content().contains("3,30");
        assertThat(scratch.path("run/experiment.json")).content().contains("\"path\": [\"-\", \"-\"]");
        shell("fmc run run/experiment.json < a.csv").refused("data.path", "only once");
    }

    @Test
    void theTypeIsASettingWhateverTheModelWasTrainedOn() throws Exception {
        Files.copy(
                Checkout.ROOT.resolve("bundles/formats/parquet/src/test/resources/indexed.parquet"), scratch.path("p"));
        shell("printf 'a\\n1.5\\n2\\n' | fmc train -" + TRAIN).ok();
        assertThat(TestFolder.column(
                        shell("cat p | fmc encode run - --set data.type=parquet")
                                .ok()
                                .out(),
                        "code"))
                .hasSize(3);
    }

    @Test
    void complaintsNameThePipe() throws Exception {
        shell("(cat a.csv; echo 3,4kg) | fmc train -").refused("standard input, line 4", "4kg");
        shell("fmc train <(true)").refused("pipe-1", "is empty");
    }

    @Test
    @Timeout(120)
    void theCopyIsPrivateAndGoesWhenTheProcessIsStopped() throws Exception {
        try (Script.Running running = script().start("train", "-")) {
            running.process().getOutputStream().write("x,y\n".getBytes(StandardCharsets.UTF_8));
            running.process().getOutputStream().flush();
            while (Unpacked.files(temporary, "").isEmpty()) {
                Thread.sleep(50);
            }
            assertThat(Files.getPosixFilePermissions(
                            Unpacked.files(temporary, "").get(0)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            // The handle's destroy leaves the input open, so the copy is still being made.
            running.process().toHandle().destroy();
            running.finish();
        }
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aFencedSessionReadsNoPipeAndNoLinkOutOfAFolder() throws Exception {
        shell("mkfifo fifo.csv").ok();
        Files.createSymbolicLink(Files.createDirectory(scratch.path("table")).resolve("part.parquet"), TestFolder.IRIS);
        Workbench workbench = Embedded.shared().framework().service(Workbench.class);
        try (Session session = workbench.open(1, Fence.around(scratch.path("")))) {
            for (String path : List.of("-", "/dev/stdin", "fifo.csv", "table")) {
                Path file = scratch.experiment(
                        "{'data': '" + path + "', 'pipeline': {'lattice': {'type': 'set', 'size': 1}}}");
                assertThatThrownBy(() -> session.prepare(Experiment.read(file)))
                        .hasMessageMatching(".*(cannot be read here|leads outside).*");
            }
        }
    }

    @Test
    void aPatternEntersNoHiddenFolder() throws Exception {
        shell("mkdir -p d/.ipynb_checkpoints; cp a.csv d; printf 'x,y\\n9,9\\n' > d/.ipynb_checkpoints/a.csv;"
                        + "fmc train 'd/**.csv'" + TRAIN)
                .ok();
        assertThat(scratch.path("run/codebook.csv")).content().contains("2,20");
    }
}
