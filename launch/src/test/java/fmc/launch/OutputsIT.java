package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Outputs that are read-only, links, devices or pipes. */
class OutputsIT extends WithAuthor {
    private final TestFolder scratch = new TestFolder();

    private static Path mode(Path file, String mode) throws IOException {
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    }

    /** A line of bash, in which $0 is fmc. */
    private Outcome shell(String line) throws Exception {
        return Script.in(scratch.path(""))
                .through("bash", "-o", "pipefail", "-c", line, Checkout.ROOT.resolve("launch/fmc"))
                .run();
    }

    @Test
    void noCommandReplacesAReadOnlyFile() throws IOException {
        Path run = scratch.train(TestFolder.IRIS);
        Path kept = mode(scratch.file("kept.csv", "mine"), "r--r--r--");
        for (Path out : List.of(kept, Files.createSymbolicLink(scratch.path("link.csv"), kept))) {
            for (String command : List.of("encode", "evaluate", "sample", "report")) {
                fmc(command, run, TestFolder.IRIS, "--out", out).refused("read-only");
            }
            fmc("decode", run, scratch.file("codes.csv", "code\n1\n"), "--out", out)
                    .refused("read-only");
            fmc("export", run, "--out", out).refused("read-only");
        }
        assertThat(kept).hasContent("mine");
        Author.Project project = author.create("metric", "mine");
        mode(Files.writeString(project.jar, "mine"), "r--r--r--");
        author.fmc("plugin", "build", project.root, "--out", project.jar).refused("read-only");
        assertThat(project.jar).hasContent("mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"model.fmc", "result.json", "per-cluster.csv"})
    void forceNeitherReplacesNorRemovesOne(String name) throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--clusters", 3);
        mode(run.resolve(name), "r--r--r--");
        String codebook = Files.readString(run.resolve("codebook.csv"));
        fmc("train", TestFolder.IRIS, "--codes", 2, "--out", run, "--force").refused(name, "read-only");
        assertThat(run.resolve("codebook.csv")).hasContent(codebook);
    }

    @Test
    void linksAndPermissionsSurvive() throws IOException {
        Path run = scratch.train(TestFolder.IRIS);
        Path link = Files.createSymbolicLink(scratch.path("link.csv"), Path.of("later.csv"));
        fmc("export", run, "--out", link).ok();
        mode(scratch.path("later.csv"), "rw-------");
        fmc("encode", run, TestFolder.IRIS, "--out", link).ok();
        assertThat(link).isSymbolicLink();
        assertThat(Files.readAllLines(scratch.path("later.csv"))).hasSize(151);
        assertThat(Files.getPosixFilePermissions(link)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        Path circle = Files.createSymbolicLink(scratch.path("circle.csv"), Path.of("circle.csv"));
        fmc("export", run, "--out", circle).refused("circle");
    }

    @Test
    void pipesAndOpenFilesAreWrittenInto() throws Exception {
        Path run = scratch.train(TestFolder.IRIS);
        String export = "\"$0\" export " + run + " --format csv";
        String codebook = fmc("export", run).ok().out();
        assertThat(shell("mkfifo pipe; cat pipe & " + export + " --out pipe && wait && test -p pipe")
                        .ok()
                        .out())
                .isEqualTo(codebook);
        shell("echo first > log; " + export + " --out /dev/stdout >> log").ok();
        assertThat(scratch.path("log")).hasContent("first\n" + codebook);
    }

    @Test
    void aReaderMayLeaveButADiskMayNotFill() throws Exception {
        Path run = scratch.train(TestFolder.IRIS);
        String endless = "\"$0\" sample " + run + " " + TestFolder.IRIS + " --count 2000000000";
        for (String out : List.of("", " --out /dev/stdout")) {
            Outcome outcome = shell(endless + out + " | head -1").ok();
            assertThat(outcome.out()).startsWith("row,");
            assertThat(outcome.err()).isEmpty();
        }
        assertThat(shell("\"$0\" schema | true").ok().err()).isEmpty();
        assumeThat(Path.of("/dev/full")).exists();
        for (String command : List.of(endless, "\"$0\" schema")) {
            assertThat(shell(command + " > /dev/full").exits(1).err()).containsOnlyOnce("No space left");
        }
    }
}
