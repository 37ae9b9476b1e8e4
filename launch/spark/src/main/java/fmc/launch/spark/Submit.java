package fmc.launch.spark;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** What spark-submit starts: fmc's command line, in the same process as Spark's driver. */
public final class Submit {
    private Submit() {}

    /** Where this class's jar is. */
    static Path jar() {
        try {
            return Path.of(Submit.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] arguments) {
        String named = System.getenv("FMC_HOME");
        Path home = named == null || named.isEmpty() ? jar().resolve("../..").normalize() : Path.of(named);
        int status = 1;
        if (Files.isRegularFile(home.resolve("lib/fmc.jar"))) {
            System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8));
            SparkSettings.quieten();
            try {
                IsolatedFmc fmc = new IsolatedFmc(home, Map.of());
                fmc.offer("gateway", new Gateway());
                status = fmc.run(arguments);
            } catch (IllegalStateException e) {
                System.err.println("fmc: " + e.getMessage());
            }
        } else {
            System.err.println("fmc: " + home
                    + " holds no build of fmc; submit the jar from fmc's own folder, or set FMC_HOME to that folder");
        }
        System.out.flush();
        System.exit(status);
    }
}
