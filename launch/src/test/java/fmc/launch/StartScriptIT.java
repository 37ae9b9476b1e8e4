package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When the script builds, and what it passes on. It runs in a small checkout whose Maven and Java only keep notes. */
class StartScriptIT {
    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    @BeforeEach
    void layOutCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        for (String file : List.of("pom.xml", "bnd.bnd", "cnf/build.bnd", "bundles/a/src/test/ATest.java")) {
            write(checkout.resolve(file), "");
        }
        source = write(checkout.resolve("bundles/a/src/main/A.java"), "");
        for (String script : List.of("launch/fmc", "launch/bin/fmc", "launch/lib/common.sh")) {
            Files.createDirectories(checkout.resolve(script).getParent());
            Files.copy(Checkout.ROOT.resolve(script), checkout.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
        }
        write(folder.resolve("my jdk/bin/java"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        write(folder.resolve("bin/mvn"), """
                #!/bin/sh
                echo "$*" >> ../builds
                echo from Maven
                [ -z "$BROKEN" ] || exit 1
                sleep 0.2
                mkdir -p launch/target/fmc/lib
                touch launch/target/fmc/lib/fmc.jar launch/target/fmc/built
                """);
    }

    @Test
    void tenAtOnceBuildOnceAndKeepMavenOffStandardOutput() throws Exception {
        List<Script.Running> all = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            all.add(script().start("stages"));
        }
        for (Script.Running running : all) {
            assertThat(running.finish().ok().out()).endsWith("stages\n").doesNotContain("Maven");
        }
        assertThat(builds()).singleElement().asString().contains("-Dquick", "-Dmaven.test.skip=true", "clean");
    }

    @Test
    void buildsAgainOnlyWhenASourceChangesOrGoes() throws Exception {
        script().run().ok();
        age();
        Files.writeString(checkout.resolve("bundles/a/src/test/ATest.java"), "edited");
        assertThat(script().run().ok().err()).isEmpty();

        Files.writeString(source, "edited");
        script().run().ok();
        assertThat(builds()).hasSize(2);

        age();
        Files.delete(source);
        script().run().ok();
        assertThat(builds()).hasSize(3);
    }

    @Test
    void aFailedBuildRunsNothingOld() throws Exception {
        script().run().ok();
        age();
        Files.writeString(source, "broken");
        Outcome failed = script().env("BROKEN", "yes").run().exits(1);
        assertThat(failed.out()).isEmpty();
        assertThat(failed.err()).contains("the build failed");
        script().run().ok();
        assertThat(builds()).hasSize(3);
    }

    @Test
    void aDeadBuildersLockIsTakenOver() throws Exception {
        lockForADeadProcess(checkout.resolve("launch/.lock"));
        script().run().ok();
        assertThat(builds()).hasSize(1);
    }

    @Test
    void passesArgumentsAndOptionsThroughLinks() throws Exception {
        Files.createSymbolicLink(folder.resolve("bin/first"), Path.of("../my checkout/launch/fmc"));
        Path link = Files.createSymbolicLink(folder.resolve("second"), folder.resolve("bin/first"));
        Outcome outcome = script().through(link)
                .env("JAVA_OPTS", "-Xmx1g *")
                .run("a b", "", "*")
                .ok();
        assertThat(outcome.out().lines())
                .endsWith(
                        "-Xmx1g",
                        "*",
                        "-jar",
                        checkout.toRealPath() + "/launch/target/fmc/lib/fmc.jar",
                        "a b",
                        "",
                        "*");
    }

    @ParameterizedTest
    @CsvSource({
        "'', -Xmn64m",
        "-Xmx240m, -Xmn40m",
        "-Xmx8G, -Xmn64m",
        "-Xmx8g -Xmx60M, -Xmn10m",
        "-Xmx8g -Xmx9000k, ''",
        "-Xmx1.5g, ''",
        "-Xmx8g -Xmn1g, -Xmn1g"
    })
    void theYoungGenerationSuitsTheHeap(String options, String young) throws Exception {
        Stream<String> passed =
                script().env("JAVA_OPTS", options).run().ok().out().lines();
        assertThat(passed.filter(word -> word.startsWith("-Xmn")).collect(Collectors.joining(" ")))
                .isEqualTo(young);
    }

    @Test
    void aDeadRecordersLockIsTakenOver() throws Exception {
        script().run().ok();
        Path archive = Unpacked.files(checkout, ".jsa").get(0);
        Files.delete(archive);
        Files.createDirectory(Path.of(archive + ".new"));
        lockForADeadProcess(Path.of(archive + ".lock"));
        script().run().ok();
        assertThat(archive.getParent().toFile().list())
                .containsExactlyInAnyOrder("fmc.jar", archive.getFileName().toString());
    }

    @Test
    void aNamedBuildRunsAsItIs() throws Exception {
        Path jar = write(folder.resolve("other build/lib/fmc.jar"), "");
        Outcome outcome = script().env("FMC_HOME", folder.resolve("other build"))
                .run("stages")
                .ok();
        assertThat(outcome.out().lines()).endsWith("-jar", jar.toString(), "stages");
        assertThat(folder.resolve("builds")).doesNotExist();
    }

    @Test
    void theShippedScriptNeverBuilds() throws Exception {
        assertThat(script().through(checkout.resolve("launch/bin/fmc"))
                        .run()
                        .exits(1)
                        .err())
                .contains("holds no build");
        assertThat(folder.resolve("builds")).doesNotExist();
    }

    @Test
    void aWrongJavaHomeIsNamed() throws Exception {
        assertThat(script().env("JAVA_HOME", folder).run().exits(1).err()).contains("JAVA_HOME", "bin/java");
        assertThat(folder.resolve("builds")).doesNotExist();
    }

    private Script script() {
        return Script.in(folder)
                .through(checkout.resolve("launch/fmc"))
                .env("FMC_HOME", "")
                .env("JAVA_HOME", folder.resolve("my jdk"))
                .env("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    }

    private static void lockForADeadProcess(Path lock) throws IOException, InterruptedException {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Files.createSymbolicLink(lock, Path.of(Long.toString(dead.pid())));
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(folder.resolve("builds"));
    }

    /** Dates everything long ago, so that the next edit is newer on any file system. */
    private void age() throws IOException {
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
            }
        }
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
        return file;
    }
}
