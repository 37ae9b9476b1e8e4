package fmc.formats.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFileTest {
    @TempDir
    Path folder;

    /** So many gzip members of a megabyte each, so that the file's last bytes understate its size. */
    private DataFile zeros(int megabytes) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write(new byte[1 << 20]);
        }
        Path file = folder.resolve("zeros.csv.gz");
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int m = 0; m < megabytes; m++) {
                member.writeTo(out);
            }
        }
        return new DataFile(file);
    }

    @Test
    void readsAFileHoweverWellItCompresses() throws IOException {
        long bytes = zeros(100).stream(in -> in.transferTo(OutputStream.nullOutputStream()));
        assertThat(bytes).isEqualTo(100 << 20);
    }

    @Test
    void refusesABombBeforeItsReaderHasMuchOfIt() throws IOException {
        DataFile bomb = zeros(1100);
        assertThatThrownBy(() -> bomb.stream(in -> in.skip(32 << 20)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("zeros.csv.gz", "1000 MB");
    }

    @Test
    void aLargeFileMayUnpackToMore() {
        assertThatCode(() -> Limits.checkInflation("large.csv.gz", 10L << 30, 100L << 30))
                .doesNotThrowAnyException();
    }
}
