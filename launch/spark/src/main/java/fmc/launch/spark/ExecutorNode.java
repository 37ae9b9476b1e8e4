package fmc.launch.spark;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.SparkFiles;

/** The one fmc in an executor's process, started by its first task. */
final class ExecutorNode {
    private static String running = "";
    private static Function<List<?>, byte[]> executor = task -> new byte[0];

    private ExecutorNode() {}

    /** The cargo is the name of the archive that holds fmc and its plug-ins. */
    static synchronized Function<List<?>, byte[]> of(String cargo) {
        if (!running.equals(cargo)) {
            Path home = Path.of(SparkFiles.get(cargo)).toAbsolutePath();
            executor = new IsolatedFmc(
                            home,
                            Map.of(
                                    "fmc.plugins", home.resolve("plugins").toString(),
                                    // Spark clears this folder even if the executor is killed.
                                    "org.osgi.framework.storage",
                                            home.resolve("cache").toString()))
                    .find("executor");
            running = cargo;
        }
        return executor;
    }
}
