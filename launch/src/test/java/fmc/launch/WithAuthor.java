package fmc.launch;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an author with nothing installed. */
abstract class WithAuthor {
    @TempDir
    Path folder;

    Author author;

    @BeforeEach
    void start() {
        author = new Author(folder);
    }

    @AfterEach
    void stop() {
        author.close();
    }
}
