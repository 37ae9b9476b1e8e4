package fmc.model.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Store;
import fmc.local.LocalRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PartFolderTest {
    @TempDir
    Path root;

    private void write(Path folder, List<Path> inputs, FileContent content) {
        try (LocalRunner threads = new LocalRunner(1)) {
            PartFolder.write(folder, "csv", inputs, Store.inMemory(List.of(), threads), () -> blocks -> content);
        }
    }

    @Test
    void aResultReplacesAnEarlierOneOnlyWhenItIsWhole() {
        Path folder = root.resolve("codes");
        Path part = folder.resolve("part-00000.csv");
        write(folder, List.of(), out -> out.write('a'));
        assertThatThrownBy(() -> write(folder, List.of(), out -> {
                    out.write('b');
                    throw new InputException("a bad row");
                }))
                .hasMessage("a bad row");
        assertThat(part).hasContent("a");
        write(folder, List.of(), out -> out.write('c'));
        assertThat(part).hasContent("c");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("part-00000.csv", "_SUCCESS");
        assertThat(root.toFile().list()).containsExactly("codes");
        assertThatThrownBy(() -> write(folder, List.of(part), out -> {})).hasMessageContaining("is also an input");
    }

    @Test
    void theUsersOwnFilesAreNeverReplaced() throws IOException {
        Path notes =
                Files.writeString(Files.createDirectory(root.resolve("work")).resolve("notes.txt"), "mine");
        for (Path target : List.of(notes, root.resolve("work"))) {
            assertThatThrownBy(() -> write(target, List.of(), out -> {}))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("is in the way");
        }
        assertThat(notes).hasContent("mine");
    }

    @Test
    void partsThatFmcDidNotWriteAreNeverReplaced() throws IOException {
        Path folder = root.resolve("codes");
        write(folder, List.of(), out -> {});
        Path added = Files.writeString(folder.resolve("part-00001.csv"), "mine");
        assertThatThrownBy(() -> write(folder, List.of(), out -> {})).hasMessageContaining("is in the way");
        // As another program on a cluster would leave it.
        Files.delete(added);
        Files.writeString(folder.resolve("_SUCCESS"), "");
        assertThatThrownBy(() -> write(folder, List.of(), out -> {})).hasMessageContaining("is in the way");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPrivateFolderStaysPrivate() throws IOException {
        Set<PosixFilePermission> own = PosixFilePermissions.fromString("rwx------");
        Path folder = Files.setPosixFilePermissions(Files.createDirectory(root.resolve("codes")), own);
        write(folder, List.of(), out -> {});
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(own);
    }
}
