package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleCacheIT {
    @TempDir
    Path folder;

    @Test
    void aLaterStartRemovesAKilledProcesssCacheAndNothingElse() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Path kept = Files.createDirectory(folder.resolve("kept"));
        Files.createFile(kept.resolve("lock"));
        Path link = Files.createSymbolicLink(temporary.resolve("fmc-cache-link"), kept);
        Path notes = Files.createDirectory(temporary.resolve("fmc-cache-notes"));
        Script script = Script.in(folder).env("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);

        try (Served living = new Served(folder, script)) {
            List<Path> before = children(temporary);
            assertThat(before).hasSize(3);
            try (Served killed = new Served(folder, script)) {
                killed.running.process().destroyForcibly().waitFor();
            }
            assertThat(children(temporary)).hasSize(4);
            script.run("--version").ok();
            assertThat(children(temporary)).isEqualTo(before);
            assertThat(living.get("").status()).isEqualTo(200);
        }
        assertThat(children(temporary)).containsExactly(link, notes);
        assertThat(kept.resolve("lock")).exists();
    }

    private static List<Path> children(Path parent) throws IOException {
        try (Stream<Path> children = Files.list(parent)) {
            return children.sorted().toList();
        }
    }
}
