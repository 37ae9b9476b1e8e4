package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's first command, in a clone of what is committed. */
@Tag("archives")
class CloneIT {
    @Test
    void aCloneBuildsItselfAndRuns(@TempDir Path folder) throws Exception {
        assumeTrue(Files.exists(Checkout.ROOT.resolve(".git")), "these sources are not in git");
        Path clone = folder.resolve("my clone");
        Script.in(folder)
                .through("git")
                .run("clone", "--quiet", "--depth=1", Checkout.ROOT.toUri(), clone)
                .ok();
        Script fmc = Script.in(clone)
                .through(clone.resolve("launch/fmc"))
                .env("FMC_HOME", "")
                .env("MAVEN_OPTS", "-Dmaven.repo.local=" + Checkout.REPOSITORY);
        assertThat(fmc.run("run", "examples/iris.json").ok().err()).contains("building");
        assertThat(Unpacked.files(clone.resolve("runs"), "model.fmc")).hasSize(1);
        assertThat(fmc.run("--version").ok().err()).isEmpty();
        assertThat(Script.in(clone).through("git").run("status", "--short").ok().out())
                .isEmpty();
    }
}
