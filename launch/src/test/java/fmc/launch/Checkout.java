package fmc.launch;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the tests find the project and its build. */
final class Checkout {
    static final Path ROOT = Path.of(System.getProperty("fmc.checkout"));
    static final Path HOME = ROOT.resolve("launch/target/fmc");
    static final Path EXAMPLES = ROOT.resolve("examples");
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin/java");

    /** The local Maven repository. */
    static final Path REPOSITORY = Path.of(System.getProperty("fmc.repository"));

    private Checkout() {}

    /** A new empty folder, inside the build's own. */
    static Path scratch() {
        try {
            return Files.createTempDirectory(Files.createDirectories(ROOT.resolve("launch/target/scratch")), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonObject json(Path file) throws IOException {
        return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    }
}
