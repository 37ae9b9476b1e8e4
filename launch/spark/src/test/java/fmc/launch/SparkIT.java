package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine on real Spark, against the local one. Starting Spark is slow, so each test does much in one start. */
class SparkIT {
    private static final String PASSES = "-Dfmc.spark.log=passes";

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeDataAndPlugIns() throws Exception {
        SparkFiles.csv(folder.resolve("cells-1.csv"), 9000);
        SparkFiles.csv(folder.resolve("cells-2.csv"), 300);
        SparkFiles.csv(folder.resolve("cells-3.csv"), 5555);
        SparkFiles.npy(folder.resolve("rows.npy"), 30_000, 6);
        Files.copy(
                Checkout.ROOT.resolve("bundles/formats/parquet/src/test/resources/groups.parquet"),
                folder.resolve("groups.parquet"));
        Files.copy(Checkout.EXAMPLES.resolve("cytometry/day1/a.fcs"), folder.resolve("a.fcs"));
        Files.copy(Checkout.EXAMPLES.resolve("cytometry/day1/b.fcs"), folder.resolve("b.fcs"));
        fmc().run("plugin", "new", "kernel", "outsider", "--dir", "outsider").ok();
        fmc().run("plugin", "build", "outsider", "--out", "plugins/outsider.jar")
                .ok();
        SparkFiles.json(folder.resolve("map.json"), """
                {'data': {'path': 'cells-*.csv', 'id': 'id', 'label': 'kind'}, 'transforms': ['standardise'],
                 'pipeline': {'lattice': {'type': 'hex', 'shape': [4, 5]}, 'kernels': ['outsider']},
                 'optimiser': {'epochs': 30, 'tolerance': 0}, 'holdout': 0.25, 'clusters': {'type': 'ward', 'count': 4}}""");
        fmc().run("run", "map.json", "--plugins", "plugins", "--out", "map").ok();
    }

    private static Script fmc() {
        return Script.in(folder).env("SPARK_HOME", "");
    }

    private static String engine(String master, String more) {
        return ("engine={'type': 'spark', 'master': '" + master + "'" + more + "}").replace('\'', '"');
    }

    @Test
    void twoExecutorsGiveTheLocalModelsEvenIfOneIsKilled() throws Exception {
        SparkFiles.json(folder.resolve("study.json"), """
                {'data': {'path': 'cells-*.csv', 'id': 'id', 'label': 'kind'}, 'transforms': ['standardise'], 'report': false,
                 'pipeline': {'lattice': {'type': 'hex', 'shape': [4, 5]}}, 'optimiser': {'epochs': 3},
                 'variants': {
                  'soft': {'pipeline.encoder': {'type': 'soft', 'beta': 2}, 'pipeline.init': 'sample', 'supervision': 0.2,
                           'metrics': ['information', 'spread', {'type': 'trustworthiness', 'rows': 200}]},
                  'branches': {'pipeline': {'coupling': {'type': 'swap', 'probability': 0.1}, 'branches': [
                     {'name': 'p', 'columns': [0, 1], 'lattice': {'type': 'grid', 'shape': [4]}},
                     {'name': 'q', 'columns': [2, 3], 'lattice': {'type': 'grid', 'shape': [4]}}]}},
                  'npy': {'data': {'path': 'rows.npy'}, 'transforms': [{'type': 'pca', 'components': 3}],
                          'pipeline': {'lattice': {'type': 'set', 'size': 5}}},
                  'sampled': {'pipeline.encoder': 'sampled', 'pipeline.kernels': ['bubble'], 'optimiser.epochs': 1},
                  'sigmoid': {'data': {'path': 'rows.npy'}, 'transforms': [], 'optimiser': {'type': 'gradient', 'epochs': 1},
                              'pipeline': {'lattice': {'type': 'set', 'size': 3}, 'init': 'sample', 'encoder': 'sigmoid'}},
                  'parquet': {'data': {'path': 'groups.parquet', 'columns': ['n', 'half']}},
                  'fcs': {'data': {'path': '*.fcs'}, 'transforms': ['compensate', {'type': 'asinh', 'cofactor': 150}]}}}""");
        fmc().run("run", "study.json", "--out", "study").ok();
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        List<ProcessHandle> started;
        Outcome outcome;
        try (Script.Running running = fmc().env("JAVA_OPTS", PASSES + " -Djava.io.tmpdir=" + temporary)
                .start(
                        "run",
                        "map.json",
                        "study.json",
                        "--plugins",
                        "plugins",
                        "--out",
                        "both",
                        "--set",
                        engine("local-cluster[2,1,1024]", ", 'partitions': 4, 'spread': 'rows'"))) {
            while (epochs(running) < 3 && running.process().isAlive()) {
                Thread.sleep(5);
            }
            started = running.process().descendants().toList();
            List<ProcessHandle> executors =
                    started.stream().filter(SparkIT::isExecutor).toList();
            assertThat(executors).as(Files.readString(running.err())).hasSize(2);
            executors.get(0).destroyForcibly();
            assertThat(epochs(running)).as("epochs before the kill").isLessThan(30);
            assertListensOnLoopbackOnly(started);
            assertThat(SparkFiles.list(temporary, "blockmgr.*"))
                    .as("Spark's files outside fmc's private folder")
                    .isEmpty();
            outcome = running.finish().ok();
        }
        SparkFiles.assertSameRun(folder.resolve("both/map"), folder.resolve("map"));
        for (String variant : List.of("soft", "branches", "npy", "sampled", "sigmoid", "parquet", "fcs")) {
            SparkFiles.assertSameRun(folder.resolve("both/study/" + variant), folder.resolve("study/" + variant));
        }
        assertThat(outcome.err()).contains("on 4 partitions");
        assertThat(outcome.out() + outcome.err()).doesNotContain("INFO", "WARN", "ERROR", "Exception");
        for (ProcessHandle process : started) {
            process.onExit().get(1, TimeUnit.MINUTES);
        }
        assertThat(temporary).isEmptyDirectory();

        // The model needs no Spark, and starts none.
        assertThat(fmc().env("SPARK_HOME", "nowhere")
                        .run("encode", "both/map", "cells-2.csv", "--plugins", "plugins")
                        .ok()
                        .out())
                .hasLineCount(301);
    }

    private static long epochs(Script.Running running) throws IOException {
        return Files.readString(running.err())
                .lines()
                .filter(line -> line.startsWith("spark: EpochPass"))
                .count();
    }

    private static boolean isExecutor(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"))
                    .contains("CoarseGrainedExecutorBackend");
        } catch (IOException e) {
            return process.info().commandLine().orElse("").contains("CoarseGrainedExecutorBackend");
        }
    }

    /** Only Linux says which sockets these processes have. */
    private static void assertListensOnLoopbackOnly(List<ProcessHandle> processes) throws IOException {
        if (!Files.exists(Path.of("/proc/net/tcp"))) {
            return;
        }
        Set<String> owned = new HashSet<>();
        for (ProcessHandle process : processes) {
            String[] descriptors =
                    Path.of("/proc/" + process.pid() + "/fd").toFile().list();
            for (String descriptor : descriptors == null ? new String[0] : descriptors) {
                try {
                    owned.add(Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/fd", descriptor))
                            .toString());
                } catch (IOException closedSince) {
                    owned.remove(descriptor);
                }
            }
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : SparkFiles.list(Path.of("/proc/net"), "tcp6?")) {
            Files.readAllLines(table).stream()
                    .map(line -> line.strip().split("\\s+", -1))
                    .filter(fields -> fields[3].equals("0A") && owned.contains("socket:[" + fields[9] + "]"))
                    .forEach(fields -> addresses.add(fields[1]));
        }
        assertThat(addresses).isNotEmpty().allMatch(address -> address.contains("0100007F:"));
    }

    @Test
    void aStandaloneClusterEncodesInPartsAndTakesASubmittedSweep() throws Exception {
        try (SparkStandalone cluster = new SparkStandalone(Files.createDirectory(folder.resolve("cluster")))) {
            String expected = fmc().run(
                            "encode", "map", "cells-*.csv", "--impute", "--transmit", "--plugins", "plugins")
                    .ok()
                    .out();
            Outcome encoded = fmc().env("SPARK_HOME", cluster.home())
                    .run(
                            "encode",
                            "map",
                            "cells-*.csv",
                            "--impute",
                            "--transmit",
                            "--plugins",
                            "plugins",
                            "--out",
                            "codes",
                            "--set",
                            engine(cluster.master(), ", 'partitions': 3"))
                    .ok();
            assertThat(encoded.out() + encoded.err()).isEmpty();
            List<String> lines =
                    new ArrayList<>(List.of(expected.lines().findFirst().orElseThrow()));
            assertThat(SparkFiles.list(folder.resolve("codes"), ".*"))
                    .map(file -> file.getFileName().toString())
                    .containsExactly("_SUCCESS", "part-00000.csv", "part-00001.csv", "part-00002.csv");
            for (Path part : SparkFiles.list(folder.resolve("codes"), "part.*")) {
                List<String> own = Files.readAllLines(part);
                assertThat(own.remove(0)).isEqualTo(lines.get(0));
                lines.addAll(own);
            }
            assertThat(lines).isEqualTo(expected.lines().toList());

            String decoded = fmc().run(
                            "decode",
                            "map",
                            Files.writeString(folder.resolve("local.csv"), expected)
                                    .toString(),
                            "--plugins",
                            "plugins")
                    .ok()
                    .out();
            for (String name : List.of("codes.parquet", "codes.npy")) {
                fmc().env("SPARK_HOME", cluster.home())
                        .run(
                                "encode",
                                "map",
                                "cells-*.csv",
                                "--transmit",
                                "--plugins",
                                "plugins",
                                "--out",
                                name,
                                "--set",
                                engine(cluster.master(), ", 'partitions': 3"))
                        .ok();
                assertThat(fmc().run("decode", "map", name, "--plugins", "plugins")
                                .ok()
                                .out())
                        .isEqualTo(decoded);
            }
            assertThat(folder.resolve("codes.parquet/part-00002.parquet")).isRegularFile();

            // "online" cannot share out rows, but whole runs of it can go to the executors.
            SparkFiles.json(folder.resolve("sweep.json"), """
                    {'data': {'path': 'cells-3.csv'}, 'sweep': {'seed': [1, 2, 3], 'optimiser.type': ['batch', 'online']},
                     'pipeline': {'lattice': {'type': 'grid', 'shape': [6]}, 'kernels': ['outsider'], 'init': 'sample'}, 'optimiser': {'epochs': 2}}""");
            Outcome local = fmc().run("run", "sweep.json", "--plugins", "plugins", "--out", "sweep")
                    .ok();
            Outcome submitted = cluster.submit(
                            folder,
                            "run",
                            "sweep.json",
                            "--plugins",
                            "plugins",
                            "--out",
                            "submitted",
                            "--set",
                            "engine=spark")
                    .ok();
            assertThat(submitted.err()).contains("spark: tasks on 6 partitions").doesNotContain("INFO");
            assertThat(submitted.out()).hasLineCount((int) local.out().lines().count());
            for (int run = 1; run <= 6; run++) {
                SparkFiles.assertSameRun(folder.resolve("submitted/run-" + run), folder.resolve("sweep/run-" + run));
            }
        }
    }

    @Test
    void theEarliestBadCellIsReportedAsItIsLocally() throws Exception {
        List<String> lines = Files.readAllLines(folder.resolve("cells-1.csv"));
        lines.set(5000, "x,1,2,3.5.1,4,k0");
        lines.set(8000, "y,1,two,3,4,k0");
        Files.write(folder.resolve("bad.csv"), lines);
        Outcome local =
                fmc().run("encode", "map", "bad.csv", "--plugins", "plugins").refused("line 5001");
        Outcome remote = fmc().run(
                        "encode",
                        "map",
                        "bad.csv",
                        "--plugins",
                        "plugins",
                        "--out",
                        "spoilt",
                        "--set",
                        engine("local[2]", ", 'partitions': 6"));
        assertThat(remote.exits(2).err()).isEqualTo(local.err());
        assertThat(SparkFiles.list(folder, "spoilt|\\.fmc-partial.*")).isEmpty();
    }

    @Test
    void aMisspeltMasterIsExplained() throws Exception {
        fmc().run("train", "rows.npy", "--set", engine("lokal", "")).refused("Master must");
    }

    @Test
    void theCommandInTheMessageAddsSparkToAPackage() throws Exception {
        Path home = folder.resolve("the package");
        try (Stream<Path> files = Files.walk(Checkout.HOME)) {
            for (Path file : files.map(Checkout.HOME::relativize).toList()) {
                if (!file.toString().matches("spark/(jars.*|fmc-spark.jar)|lib/classes-.*")) {
                    Files.copy(Checkout.HOME.resolve(file), home.resolve(file));
                }
            }
        }
        Script packaged = fmc().env("FMC_HOME", home);
        String message = packaged.run("train", "rows.npy", "--set", engine("local", ""))
                .refused("add it with: mvn")
                .err();
        String command = message.substring(message.indexOf("mvn ")).strip() + " '-Dmaven.repo.local="
                + System.getProperty("fmc.repository") + "'";
        Process build = new ProcessBuilder("sh", "-c", command)
                .redirectErrorStream(true)
                .start();
        String log = new String(build.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(build.waitFor()).as(log).isZero();
        assertThat(packaged.run("plugin", "check", "fmc.spark", "--set", "spark.master=local[2]")
                        .ok()
                        .out())
                .contains("  ok ");
        Outcome trained = packaged.env("JAVA_OPTS", PASSES)
                .run(
                        "train",
                        "rows.npy",
                        "--codes",
                        4,
                        "--set",
                        "optimiser.epochs=2",
                        "--set",
                        "optimiser.restarts=1",
                        "--set",
                        engine("local", ""))
                .ok();
        assertThat(trained.err()).contains("spark: EpochPass");
    }
}
