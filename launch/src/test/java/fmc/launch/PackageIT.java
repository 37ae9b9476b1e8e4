package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The package as its user meets it. */
@Tag("archives")
class PackageIT {
    /** What the start script calls. Maven is not among them. */
    private static final List<String> TOOLS =
            List.of("readlink", "ls", "cksum", "ln", "mkdir", "rmdir", "rm", "mv", "find", "touch");

    @TempDir
    Path folder;

    private Unpacked unpacked;
    private Path work;

    @BeforeEach
    void unpack() throws Exception {
        unpacked = Unpacked.in(folder);
        work = unpacked.work();
    }

    @Test
    void bothArchivesHoldTheSameFilesAndEveryExampleAndPage() throws Exception {
        List<Path> files = Unpacked.files(unpacked.home(), "");
        try (ZipFile zip = new ZipFile(Unpacked.ZIP.toFile())) {
            assertThat(zip.stream().filter(entry -> !entry.isDirectory())).hasSameSizeAs(files);
            for (Path file : files) {
                ZipEntry entry =
                        zip.getEntry(Unpacked.NAME + "/" + unpacked.home().relativize(file));
                assertThat(file).hasBinaryContent(zip.getInputStream(entry).readAllBytes());
            }
        }
        for (String name : List.of("bin/fmc.cmd", "LICENSE", "README.md", "examples/cytometry/day1/a.fcs")) {
            assertThat(unpacked.home().resolve(name)).isNotEmptyFile();
        }
        for (String part : List.of("docs", "examples/paper")) {
            for (Path file : Unpacked.files(Checkout.ROOT.resolve(part), "")) {
                assertThat(unpacked.home().resolve(Checkout.ROOT.relativize(file)))
                        .hasSameBinaryContentAs(file);
            }
        }
        assertThat(files).noneMatch(file -> file.toString().endsWith(".jsa"));
    }

    @Test
    void tenProcessesStartAtOnceFromAFreshPackage() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Script script = unpacked.fmc().env("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
        List<Script.Running> all = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            all.add(script.start("run", unpacked.home().resolve("examples/iris.json")));
        }
        for (Script.Running running : all) {
            running.finish().ok();
        }
        List<Path> models = Unpacked.files(work, "model.fmc");
        assertThat(models).hasSize(10).allSatisfy(model -> assertThat(model).hasSameBinaryContentAs(models.get(0)));
        assertThat(temporary).isEmptyDirectory();
        try (Stream<Path> lib = Files.list(unpacked.home().resolve("lib"))) {
            assertThat(lib.filter(file -> file.getFileName().toString().startsWith("classes-")))
                    .singleElement()
                    .satisfies(archive -> assertThat(archive).isNotEmptyFile());
        }
    }

    /** The tests' own JDK, and those that FMC_TEST_JDKS lists. */
    static Stream<String> jdks() {
        String others = System.getenv().getOrDefault("FMC_TEST_JDKS", "");
        return Stream.concat(Stream.of(System.getProperty("java.home")), Stream.of(others.split(File.pathSeparator)))
                .filter(jdk -> !jdk.isEmpty())
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void readOnlyAndThroughALinkItNeedsOnlyAJdk(String jdk) throws Exception {
        Script fmc = asAReader().env("JAVA_HOME", jdk);
        Path iris = unpacked.home().resolve("examples/iris.csv");

        Outcome trained = fmc.run(
                        "train",
                        iris,
                        "--codes",
                        3,
                        "--scale",
                        "none",
                        "--set",
                        "optimiser.restarts=10",
                        "--out",
                        "run")
                .ok();
        assertThat(trained.err()).doesNotContainIgnoringCase("warning").doesNotContain("denied", "SIMD");
        double error = Checkout.json(work.resolve("run/result.json"))
                .getAsJsonObject("metrics")
                .get("meanSquaredError")
                .getAsDouble();
        assertThat(150 * error).isCloseTo(78.8514, within(1e-4));
        assertThat(work.resolve("run/report.html")).isNotEmptyFile();

        assertThat(Unpacked.files(unpacked.home(), ".jsa")).isEmpty();
        assertThat(Unpacked.files(work.resolve(".cache/fmc"), ".jsa")).hasSize(1);
        String codes = fmc.env("JAVA_OPTS", "-Xlog:class+load:file=loaded")
                .run("encode", "run", iris)
                .ok()
                .out();
        assertThat(codes.lines()).hasSize(1 + 150);
        assertThat(Files.readAllLines(work.resolve("loaded")))
                .filteredOn(line -> line.contains(" fmc.cli.CommandLineService "))
                .singleElement()
                .asString()
                .contains("shared objects file");

        fmc.env("JAVA_OPTS", "");
        fmc.run("plugin", "new", "kernel", "cauchy").ok();
        fmc.run("plugin", "build", "cauchy", "--out", "cauchy.jar").ok();
        fmc.run("plugin", "check", "cauchy.jar").ok();
        try (Served served = new Served(work, fmc.env("FMC_PLUGINS", work.resolve("cauchy.jar")))) {
            String experiment = Files.readString(work.resolve("cauchy/experiment.json"));
            assertThat(served.run("cauchy", experiment.replace("data.csv", "cauchy/data.csv"))
                            .get("phase")
                            .getAsString())
                    .isEqualTo("DONE");
        }
    }

    @Test
    void aCacheFolderThatOthersCanWriteIsLeftAlone() throws Exception {
        Script fmc = asAReader();
        Path cache = Files.createDirectories(work.resolve(".cache/fmc"));
        for (Path made : List.of(cache, cache.getParent())) {
            Files.setOwner(made, Files.getOwner(work));
        }
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(fmc.run("--version").ok().err()).isEmpty();
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void theJavaExampleFindsTheLloydMaxLevels() throws Exception {
        Path program = Files.copy(
                unpacked.home().resolve("examples/java/TrainAndEncode.java"), work.resolve("TrainAndEncode.java"));
        Outcome outcome = Script.in(work)
                .through(Checkout.JAVA, "-cp", unpacked.home().resolve("lib/fmc.jar"))
                .run(program)
                .ok();
        double[] levels = outcome.out()
                .lines()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .toArray();
        assertThat(levels).containsExactly(new double[] {-1.510, 0.4528, 1.510}, within(0.02));
        assertThat(outcome.err()).doesNotContain("SIMD");
        assertThat(work.resolve("gaussian.fmc")).isNotEmptyFile();
    }

    @Test
    void bashCompletesCommandsOptionsAndValues() throws Exception {
        assertThat(completed("fmc", "tr")).containsExactly("train");
        assertThat(completed("fmc", "encode", "--imp")).containsExactly("--impute");
        assertThat(completed("fmc", "plugin", "ch")).containsExactly("check");
        assertThat(completed("fmc", "train", "--scale", "sh")).containsExactly("shared");
    }

    private List<String> completed(String... words) throws Exception {
        return Script.in(work)
                .env("COMPLETION", unpacked.home().resolve("completion/fmc.sh"))
                .through("bash", "-c", """
                        source "$COMPLETION"
                        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
                        $(complete -p fmc | sed 's/.*-F \\([^ ]*\\).*/\\1/')
                        printf '%s\\n' "${COMPREPLY[@]}"
                        """, "bash")
                .run((Object[]) words)
                .ok()
                .out()
                .lines()
                .toList();
    }

    /** Calls a link to the script, as someone who cannot write in the package. Root can, so it becomes nobody. */
    private Script asAReader() throws Exception {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        for (String tool : TOOLS) {
            Files.writeString(bin.resolve(tool), "#!/bin/sh\nexec " + found(tool) + " \"$@\"\n");
            assertThat(bin.resolve(tool).toFile().setExecutable(true)).isTrue();
        }
        Path link =
                Files.createSymbolicLink(bin.resolve("fmc"), bin.toRealPath().relativize(unpacked.script()));
        Script.in(folder).through("chmod").run("-R", "a+rX", folder).ok();
        Script.in(folder).through("chmod").run("-R", "a-w", unpacked.home()).ok();
        Script script = unpacked.fmc()
                .through(link)
                .env("PATH", bin)
                .env("HOME", work)
                .env("XDG_CACHE_HOME", "")
                .env("FMC_PLUGINS", work.resolve("plug-ins"));
        if (Files.isWritable(unpacked.home())) {
            Script.in(folder).through("chown").run("65534", work).ok();
            script.through(found("setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups", link);
        }
        return script;
    }

    private static Path found(String tool) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(place -> Path.of(place, tool))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("this test needs " + tool));
    }
}
