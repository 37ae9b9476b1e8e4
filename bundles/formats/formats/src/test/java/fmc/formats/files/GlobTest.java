package fmc.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GlobTest {
    private static void create(Path root, String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.createFile(root.resolve(name));
        }
    }

    private static List<String> matches(Path root, String pattern) {
        return Glob.of(root, pattern).expand(path -> {}).stream()
                .map(path -> root.relativize(path).toString())
                .toList();
    }

    @Test
    void matchesAreSortedAndBracketsMayBeLiteral(@TempDir Path root) throws IOException {
        create(root, "run [1]/b.csv", "run [1]/a.csv", "run [1]/c[2].txt");
        assertThat(matches(root, "run [1]/*.csv")).containsExactly("run [1]/a.csv", "run [1]/b.csv");
        assertThat(matches(root, root + "/**.txt")).containsExactly("run [1]/c[2].txt");
        assertThat(matches(root, "run [1]/c[2].txt")).containsExactly("run [1]/c[2].txt");
        assertThatThrownBy(() -> matches(root, "*/*.fcs")).hasMessageContaining("matches no file");
        assertThatThrownBy(() -> matches(root, "{a.csv")).hasMessageContaining("not a valid pattern");
    }

    @Test
    void whatProgramsLeaveBehindIsNoDataUnlessItIsNamed(@TempDir Path root) throws IOException {
        create(root, "d/a.csv", "d/_b.csv", "d/._a.csv", "d/~$a.csv", "d/_SUCCESS", "d/_temporary/0/a.csv");
        create(root, "d/.ipynb_checkpoints/a.csv", "d/__MACOSX/d/a.csv");
        assertThat(matches(root, "d/**")).containsExactly("d/_b.csv", "d/a.csv");
        assertThat(matches(root, "d/.ipynb_checkpoints/*")).containsExactly("d/.ipynb_checkpoints/a.csv");
        assertThat(matches(root, "*/.ipynb_checkpoints/*")).containsExactly("d/.ipynb_checkpoints/a.csv");
    }

    @Test
    void aFolderMatchesWhereItCanOnlyBeATable(@TempDir Path root) throws IOException {
        create(root, "a.parquet", "b.parquet/p.parquet", "t/dose=1/p.parquet", "t/_SUCCESS");
        assertThat(matches(root, "*")).containsExactly("a.parquet", "b.parquet");
        assertThat(matches(root, "**.parquet"))
                .containsExactly("a.parquet", "b.parquet/p.parquet", "t/dose=1/p.parquet");
        assertThat(matches(root, "t/dose=*")).containsExactly("t/dose=1");
    }

    @Test
    void patternsWorkUnderWindowsRules() throws IOException {
        try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows())) {
            Path work = windows.getPath("C:\\work");
            create(work, "day1\\a.csv", "day1\\deep\\b.csv", "day1\\.git\\c.csv", "run [1]\\d.csv");
            assertThatThrownBy(() -> work.resolve("*.csv")).isInstanceOf(InvalidPathException.class);
            for (String pattern : List.of("day1\\*.csv", "day1/?.csv", "C:\\work\\day?\\*.csv", "C:/work/d*/a.csv")) {
                assertThat(matches(work, pattern)).as(pattern).containsExactly("day1\\a.csv");
            }
            assertThat(matches(work, "day1\\**.csv")).containsExactly("day1\\a.csv", "day1\\deep\\b.csv");
            assertThat(matches(work, "run [1]\\*.csv")).containsExactly("run [1]\\d.csv");
            assertThat(Glob.of(work, "day1/*/b.csv")).hasToString("C:\\work\\day1\\*\\b.csv");
        }
    }
}
