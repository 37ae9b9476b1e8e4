package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.api.train.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders, checkpoints and model files, when things go wrong. */
class NothingLostIT {
    private static final Path FIXTURE = Checkout.ROOT.resolve("launch/src/test/resources/format-1.fmc");
    private final TestFolder scratch = new TestFolder();

    @Test
    void forceReplacesOnlyARunsOwnFilesAndAFailedRunNone() throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--clusters", 3);
        Files.writeString(run.resolve("mine.csv"), "kept");
        byte[] model = Files.readAllBytes(run.resolve("model.fmc"));
        fmc("train", TestFolder.IRIS, "--out", run).refused("not empty", "--force");
        fmc(
                        "train",
                        TestFolder.IRIS,
                        "--out",
                        run,
                        "--force",
                        "--scale",
                        "standard",
                        "--set",
                        "pipeline.error=itakura-saito")
                .refused("above 0");
        fmc("train", run.resolve("codebook.csv"), "--out", run, "--force").refused("also an input");
        fmc("encode", run, TestFolder.IRIS, "--out", run.resolve("model.fmc")).refused("model.fmc", ".csv");
        fmc("evaluate", run, TestFolder.IRIS, "--out", run.resolve("model.fmc")).refused("also an input");
        assertThat(run.resolve("model.fmc")).hasBinaryContent(model);

        fmc("train", TestFolder.IRIS, "--codes", 3, "--out", run, "--force").ok();
        assertThat(run.toFile().list())
                .contains("mine.csv", "model.fmc")
                .doesNotContain("per-cluster.csv")
                .noneMatch(name -> name.startsWith("."));
    }

    @Test
    void aWriteThatRunsOutOfRoomSpoilsNoEarlierOutput() throws Exception {
        Path run = scratch.train(TestFolder.IRIS);
        byte[] model = Files.readAllBytes(run.resolve("model.fmc"));
        String[] before = run.toFile().list();
        // The limit is above the size of any bundle, and below that of the codebook.
        Path limited = scratch.file(
                "limited",
                "#!/usr/bin/env bash\nulimit -f 20000\nexec '" + Checkout.ROOT.resolve("launch/fmc") + "' \"$@\"\n");
        assertThat(limited.toFile().setExecutable(true)).isTrue();
        Path large = scratch.experiment("""
                {'data': {'type': 'gaussian', 'rows': 10, 'dimensions': 3000}, 'optimiser': {'epochs': 0},
                 'pipeline': {'lattice': {'type': 'set', 'size': 1000}, 'init': 'sample'}}""");
        Outcome outcome = Script.in(scratch.path("")).through(limited).run("run", large, "--out", run, "--force");
        assertThat(outcome.exits(1).err())
                .contains("model.fmc", "free some space")
                .doesNotContain("\tat ");
        assertThat(run.toFile().list()).containsExactlyInAnyOrder(before);
        assertThat(run.resolve("model.fmc")).hasBinaryContent(model);
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "online"})
    void resumingGivesTheModelOfAnUnbrokenRun(String optimiser) throws IOException {
        Path experiment = scratch.experiment(
                "{'data': 'IRIS', 'pipeline': {'lattice': {'type': 'hex', 'shape': [4, 4]}, 'init': 'sample'},"
                        + " 'optimiser': {'type': '" + optimiser + "', 'epochs': 10, 'restarts': 2}}");
        Path out = scratch.path("stopped");
        try (Session session =
                Embedded.shared().framework().service(Workbench.class).open()) {
            Job job = session.prepare(Experiment.read(experiment));
            assertThatThrownBy(() -> job.run(out, Job.Reuse.REFUSE, new Listener() {
                        @Override
                        public void progressed(Progress progress) {
                            if (progress.done() == 15) {
                                throw new CancellationException();
                            } else if (progress.done() == 14) {
                                // A checkpoint is due after a second.
                                pause(1100);
                            }
                        }
                    }))
                    .isInstanceOf(CancellationException.class);
        }
        fmc("run", experiment, "--out", out).refused("--resume");
        fmc("run", experiment, "--out", out, "--resume", "--set", "seed=2").refused("another experiment");
        assertThat(fmc("run", experiment, "--out", out, "--resume").ok().err()).contains("resuming after");
        fmc("run", experiment, "--out", scratch.path("whole")).ok();
        assertThat(out.resolve("model.fmc")).hasSameBinaryContentAs(scratch.path("whole/model.fmc"));
        assertThat(TestFolder.result(out).get("history"))
                .isEqualTo(TestFolder.result(scratch.path("whole")).get("history"));
        assertThat(out.resolve("checkpoint.fmc")).doesNotExist();
        assertThat(fmc("run", experiment, "--out", out, "--resume").ok().err()).contains("already finished");
    }

    @Test
    void aRunIsResumedFromItsOwnSavedExperiment() throws IOException {
        Path experiment =
                scratch.experiment("{'data': 'IRIS', 'pipeline': {'lattice': {'type': 'grid', 'shape': [12, 12]}}}");
        Path out = scratch.path("run");
        fmc("run", experiment, "--out", out).ok();
        assertThat(fmc("run", out.resolve("experiment.json"), "--out", out, "--resume")
                        .ok()
                        .err())
                .contains("already finished");
    }

    @Test
    void aRunIsResumedWhateverTheOrderOfItsClaimsKeys() throws IOException {
        String start = "{'data': 'IRIS', 'pipeline': {'lattice': {'type': 'set', 'size': 3}}, 'expect': ";
        Path first = scratch.experiment(start + "[{'claim': 'Small', 'metric': 'meanSquaredError', 'atMost': 9}]}");
        Path rewritten = scratch.experiment(start + "[{'atMost': 9, 'metric': 'meanSquaredError', 'claim': 'Small'}]}");
        Path out = scratch.path("run");
        fmc("run", first, "--out", out).ok();
        assertThat(fmc("run", rewritten, "--out", out, "--resume").ok().err()).contains("already finished");
    }

    @Test
    void aSweepIsResumedHoweverItIsWrittenButNotWithItsRunsInAnotherOrder() throws IOException {
        Path first = scratch.experiment("""
                {'data': 'IRIS', 'pipeline': {'lattice': {'type': 'set', 'size': 3}}, 'holdout': 0,
                 'sweep': {'seed': [1, 2], 'optimiser.epochs': [3, 4]}}""");
        Path rewritten = scratch.experiment("""
                {'sweep': {'seed': [1, 2], 'optimiser.epochs': [3, 4]}, 'engine': 'local',
                 'holdout': 0.0, 'pipeline': {'lattice': {'size': 3, 'type': 'set'}}, 'data': 'IRIS'}""");
        Path reordered = scratch.experiment("""
                {'data': 'IRIS', 'pipeline': {'lattice': {'type': 'set', 'size': 3}}, 'holdout': 0,
                 'sweep': {'optimiser.epochs': [3, 4], 'seed': [1, 2]}}""");
        Path out = scratch.path("sweep");
        fmc("run", first, "--out", out).ok();
        assertThat(fmc("run", rewritten, "--out", out, "--resume").ok().err()).contains("already finished");
        fmc("run", reordered, "--out", out, "--resume").refused("another experiment");
        fmc("run", first, "--out", out, "--resume", "--set", "holdout=0.1").refused("another experiment");
    }

    @Test
    void aKilledProcessLeavesOnlyItsCheckpoint() throws Exception {
        Path endless = scratch.experiment(
                "{'data': 'IRIS', 'pipeline': {'lattice': {'type': 'hex', 'shape': [30, 30]}}, 'optimiser': {'epochs': 1000000}}");
        Path checkpoint = scratch.path("runs/experiment0-1/checkpoint.fmc");
        try (Script.Running running = Script.in(scratch.path("")).start("run", endless)) {
            while (!Files.exists(checkpoint) && running.process().isAlive()) {
                pause(20);
            }
            running.process().destroyForcibly().waitFor();
        }
        assertThat(checkpoint.resolveSibling("result.json")).doesNotExist();
        try (Session session =
                Embedded.shared().framework().service(Workbench.class).open()) {
            Job job = session.prepare(Experiment.read(endless));
            assertThatThrownBy(() -> job.run(checkpoint.getParent(), Job.Reuse.RESUME, new Listener() {
                        @Override
                        public void progressed(Progress progress) {
                            throw new CancellationException(progress.done() > 1 ? "went on" : "began again");
                        }
                    }))
                    .hasMessage("went on");
        }
    }

    @Test
    void aStoppedProcessSaysHowToGoOn() throws Exception {
        Path endless = scratch.experiment(
                "{'data': 'IRIS', 'pipeline': {'lattice': {'type': 'hex', 'shape': [30, 30]}}, 'optimiser': {'epochs': 1000000}}");
        try (Script.Running running = Script.in(scratch.path("")).start("run", endless, "--out", "long")) {
            while (!Files.exists(scratch.path("long/checkpoint.fmc"))
                    && running.process().isAlive()) {
                pause(20);
            }
            running.process().destroy();
            assertThat(running.finish().err()).contains("the run is in long", "--resume");
        }
    }

    private static void pause(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void aModelOfFormatOneStillWorks() throws IOException {
        // It was trained on (0, 0) and (2, 20), both "low", and (10, 100), "high", with standardised columns.
        String encoded = fmc("encode", FIXTURE, scratch.file("new.csv", "b,a\n,0\n90,9\n"), "--impute")
                .ok()
                .out();
        assertThat(TestFolder.column(encoded, "predicted")).containsExactly("low", "high");
        assertThat(TestFolder.column(encoded, "cluster")).doesNotHaveDuplicates();
        assertThat(TestFolder.numbers(encoded, "b")).containsExactly(new double[] {10, 90}, within(1e-9));
    }

    @Test
    void aModelThatUnpacksPastTheLimitIsRefused() throws IOException {
        fmc("export", repacked(0)).ok();
        fmc("export", repacked(1001)).refused("1000 MB");
    }

    /** The fixture, zipped afresh with some megabytes of padding. */
    private Path repacked(int megabytes) throws IOException {
        Path file = scratch.path("repacked.fmc");
        try (ZipFile in = new ZipFile(FIXTURE.toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.setLevel(1);
            for (ZipEntry entry : in.stream().toList()) {
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(bytes);
                byte[] megabyte = new byte[1 << 20];
                for (int written = 0; entry.getName().equals("model.json") && written < megabytes; written++) {
                    out.write(megabyte);
                }
            }
        }
        return file;
    }
}
