package fmc.launch.spark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;

/** Spark's settings: the user's own, and fmc's defaults for the rest. */
final class SparkSettings {
    /** How long to go without any executor before giving up. */
    static final String WAIT = "spark.fmc.executorWait";

    private static final Pattern LOCAL_CLUSTER =
            Pattern.compile("local-cluster\\[\\s*(\\d+)\\s*,\\s*(\\d+)\\s*,\\s*(\\d+)\\s*]");
    private static final String LOOPBACK = "127.0.0.1";

    private SparkSettings() {}

    private static boolean showsLog() {
        return "all".equalsIgnoreCase(System.getProperty("fmc.spark.log"));
    }

    static void quieten() {
        // Spark sets its log up at its first use, which would undo an earlier choice.
        SparkContext$.MODULE$.log();
        Configurator.setRootLevel(showsLog() ? Level.INFO : Level.OFF);
    }

    /**
     * @param master empty if spark-submit has chosen it
     * @param scratch a folder that only this user can enter
     */
    static SparkConf of(String master, Path home, Path scratch) throws IOException {
        SparkConf conf = new SparkConf();
        if (!master.isEmpty()) {
            conf.setMaster(master);
        }
        conf.setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                // Rows are costly to make again, so a task waits for the executor that has them.
                .setIfMissing("spark.locality.wait", "10min")
                .setIfMissing("spark.speculation", "false")
                // The engine bounds what it asks for at once.
                .setIfMissing("spark.driver.maxResultSize", "0")
                .setIfMissing(WAIT, "120s");
        prefix(conf, "spark.extraListeners", Executors.class.getName(), ",");
        prefix(conf, "spark.executor.defaultJavaOptions", javaOptions(conf, home), " ");
        if (conf.get("spark.master", "").startsWith("local")) {
            onThisMachine(conf, scratch);
        }
        return conf;
    }

    private static void prefix(SparkConf conf, String name, String value, String separator) {
        conf.set(name, conf.contains(name) ? value + separator + conf.get(name) : value);
    }

    /** The launcher's options, but for the heap's size, which is Spark's to set, and a collector that the user has chosen. */
    private static String javaOptions(SparkConf conf, Path home) throws IOException {
        String own = conf.get("spark.executor.defaultJavaOptions", "")
                + conf.get("spark.executor.extraJavaOptions", "")
                + ManagementFactory.getRuntimeMXBean().getInputArguments();
        boolean hasCollector = own.matches("(?s).*\\+Use(Serial|G1|Z|Shenandoah|Epsilon)GC.*");
        return Stream.concat(
                        Files.readAllLines(home.resolve("lib/jvm.options")).stream(),
                        Stream.of("--add-modules=jdk.incubator.vector"))
                .filter(line -> line.startsWith("-") && !line.matches(".*(RAMPercentage|NewRatio).*"))
                .filter(line -> !(hasCollector && line.matches(".*\\+Use\\w+GC")))
                .collect(Collectors.joining(" "));
    }

    /** Nothing listens beyond loopback, and the machine's other users can neither send work nor read the rows. */
    private static void onThisMachine(SparkConf conf, Path scratch) {
        conf.setIfMissing("spark.driver.host", LOOPBACK)
                .setIfMissing("spark.driver.bindAddress", LOOPBACK)
                .setIfMissing("spark.authenticate", "true")
                .setIfMissing("spark.authenticate.secret", UUID.randomUUID().toString())
                // Shuffle files hold rows, and Spark would leave them open to all.
                .setIfMissing("spark.local.dir", scratch.toString())
                .setIfMissing("spark.ui.killEnabled", "false");
        Matcher cluster = LOCAL_CLUSTER.matcher(conf.get("spark.master"));
        if (cluster.matches()) {
            conf.setIfMissing("spark.executor.memory", cluster.group(3) + "m")
                    .setIfMissing(
                            "spark.cores.max",
                            Long.toString(Long.parseLong(cluster.group(1)) * Long.parseLong(cluster.group(2))));
        }
    }
}
