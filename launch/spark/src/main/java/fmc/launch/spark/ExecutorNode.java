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

    /** Starts fmc from the named archive, which holds it and its plug-ins, unless that is running already. */
    static synchronized Function<List<?>, byte[]> of(String archive) {
        if (!running.equals(archive)) {
            Path home = Path.of(SparkFiles.get(archive)).toAbsolutePath();
            executor = new IsolatedFmc(
                            home,
                            Map.of(
                                    "fmc.plugins", home.resolve("plugins").toString(),
                                    // Spark clears this folder even if the executor is killed.
                                    "org.osgi.framework.storage",
                                            home.resolve("cache").toString()))
                    .find("executor");
            running = archive;
        }
        return executor;
    }
}
