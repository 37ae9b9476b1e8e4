package fmc.spark.link;

import fmc.contracts.memory.MemoryBudget;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spark's driver in a process of its own, spoken to over its standard streams. Spark wants one application to a JVM, its
 * own environment, and the console. The process ends when its input does, so it cannot outlive this one.
 */
final class GatewayProcess implements Function<List<?>, Object>, AutoCloseable {
    private static final String LOOPBACK_MASTER = "local.*|spark://(localhost|127\\.0\\.0\\.1):\\d+";

    private final Process process;

    /** Open from the start, since the process removes the file as it ends. */
    private final InputStream errorLog;

    private final ObjectOutputStream calls;
    private @Nullable ObjectInputStream replies;

    GatewayProcess(Installation spark, String master, Path scratch) throws IOException {
        Path log = Files.createFile(scratch.resolve("spark.log"));
        errorLog = Files.newInputStream(log);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + spark.home().resolve("lib/jvm.options"),
                "--add-modules=jdk.incubator.vector",
                "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                "-Xmx" + Math.max(MemoryBudget.current().heapBytes(), 1L << 30),
                "-XX:InitialRAMPercentage=1",
                "-XX:NewRatio=2"));
        // The child inherits the variables, and the files of options, that may have given this JVM another collector.
        if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.matches(".*\\+Use(Serial|G1|Z|Shenandoah|Epsilon)GC"))) {
            command.add("-XX:-UseParallelGC");
        }
        ProcessBuilder builder = new ProcessBuilder(command);
        Map<String, String> environment = builder.environment();
        environment.putIfAbsent("SPARK_CONF_DIR", spark.spark().resolve("conf").toString());
        environment.put("SPARK_HOME", spark.spark().toString());
        environment.put("SPARK_SCALA_VERSION", "2.13");
        if (master.matches(LOOPBACK_MASTER)) {
            environment.put("SPARK_LOCAL_IP", "127.0.0.1");
            environment.put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
        }
        if (master.startsWith("local-cluster")) {
            // Its workers write under SPARK_HOME, and never clear up.
            Files.createSymbolicLink(scratch.resolve("jars"), spark.spark().resolve("jars"));
            environment.put("SPARK_HOME", scratch.toString());
        }
        String classPath = Stream.concat(
                        Stream.of(spark.jar().toString(), spark.spark().resolve("jars") + File.separator + "*"),
                        Stream.of("SPARK_CONF_DIR", "HADOOP_CONF_DIR", "YARN_CONF_DIR", "SPARK_DIST_CLASSPATH")
                                .map(environment::get)
                                .filter(Objects::nonNull))
                .collect(Collectors.joining(File.pathSeparator));
        command.addAll(List.of("-cp", classPath, "fmc.launch.spark.GatewayMain", scratch.toString()));
        process = builder.command(command)
                .redirectError(
                        LogLevel.chosen() == LogLevel.ALL
                                ? ProcessBuilder.Redirect.INHERIT
                                : ProcessBuilder.Redirect.to(log.toFile()))
                .start();
        calls = new ObjectOutputStream(process.getOutputStream());
        // Settings may hold secrets, and so stay off the command line.
        Map<String, String> settings = new HashMap<>(Map.of("spark.master", master));
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("spark.") || name.equals(LogLevel.PROPERTY))
                .forEach(name -> settings.putIfAbsent(name, System.getProperty(name)));
        send(settings);
    }

    private void send(Object call) throws IOException {
        calls.writeObject(call);
        calls.reset();
        calls.flush();
    }

    @Override
    @SuppressWarnings("BanSerializableRead") // It is this process's own child.
    public Object apply(List<?> call) {
        Object reply;
        try {
            send(call);
            if (replies == null) {
                replies = new ObjectInputStream(process.getInputStream());
            }
            reply = replies.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("its driver's process ended" + lastError(), e);
        }
        if (reply instanceof IllegalStateException failure) {
            throw failure;
        }
        return reply;
    }

    private String lastError() {
        try {
            return new String(errorLog.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.matches("(\\S.*)?(Error|Exception).*"))
                    .reduce((earlier, later) -> later)
                    .map(line -> ": " + line.replaceFirst("^Exception in thread \\S+ \\S+: ", ""))
                    .orElse("");
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public void close() {
        try (errorLog) {
            process.getOutputStream().close();
            if (process.waitFor(30, TimeUnit.SECONDS)) {
                return;
            }
        } catch (IOException e) {
            process.destroy();
        } catch (InterruptedException e) {
            // It is ending by itself.
            Thread.currentThread().interrupt();
            return;
        }
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
