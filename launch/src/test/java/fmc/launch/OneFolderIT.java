package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs that want the same folder, and runs that are stopped. */
class OneFolderIT {
    private static final String MAP = "{'data': 'IRIS', 'pipeline': {'lattice': {'type': 'hex', 'shape': [30, 30]}}, ";
    private static final String ENDLESS = MAP + "'optimiser': {'epochs': 1000000}}";
    private static final String SWEEP = MAP + "'sweep': {'optimiser.epochs': [1, 1000000]}}";

    /** It gives the trainer minutes of work before its first epoch. */
    private static final String SLOW_START = """
            {'data': {'type': 'gaussian', 'rows': 400000, 'dimensions': 32}, 'sweep': {'seed': [1, 2]},
             'pipeline': {'lattice': {'type': 'set', 'size': 50000}}}""";

    private final TestFolder scratch = new TestFolder();

    private Script.Running startedUntil(String file, Object... arguments) throws Exception {
        Script.Running running = Script.in(scratch.path("")).start(arguments);
        while (!Files.exists(scratch.path(file)) && running.process().isAlive()) {
            Thread.sleep(20);
        }
        return running;
    }

    private static String stop(Script.Running running) throws Exception {
        running.process().destroy();
        return running.finish().err();
    }

    @Test
    void aSecondRunIsRefusedUntilTheFirstIsKilled() throws Exception {
        Path sweep = scratch.experiment(SWEEP);
        Path out = scratch.path("out");
        Path link = Files.createSymbolicLink(scratch.path("link"), out);
        try (Script.Running first = startedUntil("out/run-2/checkpoint.fmc", "run", sweep, "--out", out)) {
            fmc("run", sweep, "--out", out).refused("in use");
            fmc("run", sweep, "--out", out, "--resume").refused("in use");
            fmc("run", sweep, sweep, "--out", link, "--force").refused("in use");
            fmc("train", scratch.path("never read.csv"), "--out", out, "--force")
                    .refused("in use");
            fmc("train", TestFolder.IRIS, "--out", out.resolve("run-2"), "--force")
                    .refused("in use");
            first.process().destroyForcibly().waitFor();
        }
        fmc("run", sweep, "--out", out).refused("--resume");
        fmc("train", TestFolder.IRIS, "--out", out, "--force").ok();
    }

    @Test
    void aRunKilledBeforeItSavedAnythingNeedsNoForce() throws Exception {
        try (Script.Running first =
                startedUntil("out/run-1/.fmc-lock", "run", scratch.experiment(SLOW_START), "--out", "out")) {
            first.process().destroyForcibly().waitFor();
        }
        fmc("train", TestFolder.IRIS, "--out", scratch.path("out")).ok();
    }

    @Test
    void aRefusalInOneProcessLeavesTheFolderLockedForOthers() throws IOException {
        Experiment experiment = Experiment.read(Checkout.EXAMPLES.resolve("iris.json"));
        Path out = scratch.path("out");
        Workbench workbench = Embedded.shared().framework().service(Workbench.class);
        List<Outcome> others = new ArrayList<>();
        try (Session one = workbench.open();
                Session two = workbench.open();
                Embedded framework = new Embedded(Checkout.scratch())) {
            one.prepare(experiment).run(out, Job.Reuse.REFUSE, new Listener() {
                @Override
                public void started(String run, int index, int count) {
                    assertThatThrownBy(() -> two.prepare(experiment).run(out, Job.Reuse.REPLACE, SILENT))
                            .isInstanceOf(InputException.class)
                            .hasMessageContaining("in use");
                    others.add(framework.run("train", TestFolder.IRIS, "--out", out, "--force"));
                    try {
                        others.add(Script.in(scratch.path("")).run("train", TestFolder.IRIS, "--out", out, "--force"));
                    } catch (IOException | InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                }
            });
            assertThat(others).hasSize(2).allSatisfy(other -> other.refused("in use"));
            two.prepare(experiment).run(out, Job.Reuse.REPLACE, Listener.SILENT);
        }
        assertThat(out.toFile().list()).noneMatch(name -> name.startsWith("."));
    }

    @Test
    void runsThatChooseTheirOwnFoldersGetOneEach() throws Exception {
        List<Script.Running> all = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            all.add(Script.in(scratch.path("")).start("train", TestFolder.IRIS));
        }
        for (Script.Running running : all) {
            running.finish().ok();
        }
        assertThat(scratch.path("runs").toFile().list()).containsExactlyInAnyOrder("iris-1", "iris-2", "iris-3");
    }

    @Test
    void aRunStoppedBeforeItsFirstEpochNamesNoFolder() throws Exception {
        try (Script.Running running =
                startedUntil("runs/experiment0-1/run-1/.fmc-lock", "run", scratch.experiment(SLOW_START))) {
            assertThat(stop(running))
                    .contains("stopped before anything was saved")
                    .doesNotContain("--resume", "runs/");
        }
        fmc("train", TestFolder.IRIS, "--out", scratch.path("runs/experiment0-1"))
                .ok();
    }

    @Test
    void aStoppedRunNamesTheFolderThatItChose() throws Exception {
        try (Script.Running running =
                startedUntil("runs/experiment0-1/checkpoint.fmc", "run", scratch.experiment(ENDLESS))) {
            Thread.sleep(200);
            assertThat(stop(running)).contains("--resume and --out runs/experiment0-1");
        }
        assertThat(scratch.path("runs/experiment0-1").toFile().list()).containsExactly("checkpoint.fmc");
    }

    @Test
    void aSweepStoppedOverAnotherPromisesNoResumption() throws Exception {
        Path out = scratch.run(MAP + "'sweep': {'optimiser.epochs': [2, 3]}}");
        try (Script.Running running = startedUntil(
                out.getFileName() + "/run-2/checkpoint.fmc",
                "run",
                scratch.experiment(SWEEP),
                "--out",
                out,
                "--force")) {
            assertThat(stop(running)).contains("start again").doesNotContain("--resume");
        }
    }
}
