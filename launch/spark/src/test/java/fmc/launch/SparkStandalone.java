package fmc.launch;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** A standalone master and a worker with two cores, on loopback. Its folder serves as a SPARK_HOME. */
final class SparkStandalone implements AutoCloseable {
    private final Path home;
    private final String master;
    private final List<Process> daemons = new ArrayList<>();

    SparkStandalone(Path home) throws IOException, InterruptedException {
        this.home = home;
        Files.createSymbolicLink(home.resolve("jars"), Checkout.HOME.resolve("spark/jars"));
        Files.writeString(
                Files.createDirectory(home.resolve("conf")).resolve("spark-defaults.conf"),
                "spark.executor.cores 1\nspark.cores.max 2\nspark.executor.memory 512m\n");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        master = "spark://127.0.0.1:" + port;
        daemon("master.Master", "--port", port);
        await("master.Master", "elected leader");
        daemon("worker.Worker", "--cores", 2, "--memory", "1g", master);
        await("worker.Worker", "Successfully registered");
    }

    Path home() {
        return home;
    }

    String master() {
        return master;
    }

    /** One of Spark's own programs, in the environment that its scripts would give it. */
    private ProcessBuilder java(Stream<?> options, String name, Stream<?> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.of(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin/java"),
                                "-cp",
                                home.resolve("jars") + "/*"),
                        Stream.of(JavaModuleOptions.defaultModuleOptionArray()),
                        options,
                        Stream.of("org.apache.spark.deploy." + name),
                        arguments)
                .flatMap(words -> words.map(String::valueOf))
                .toList());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME",
                        "127.0.0.1",
                        "FMC_PLUGINS",
                        Checkout.scratch().toString()));
        builder.environment().remove("FMC_HOME");
        return builder;
    }

    private void daemon(String name, Object... arguments) throws IOException {
        daemons.add(java(
                        Stream.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-Dspark.master.rest.enabled=false"),
                        name,
                        Stream.concat(Stream.of("--host", "127.0.0.1", "--webui-port", 0), Stream.of(arguments)))
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(name).toFile())
                .start());
    }

    private void await(String name, String words) throws IOException, InterruptedException {
        long limit = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
        while (!Files.readString(home.resolve(name)).contains(words)) {
            if (System.nanoTime() > limit || !daemons.stream().allMatch(Process::isAlive)) {
                close();
                throw new AssertionError("Spark did not start: " + Files.readString(home.resolve(name)));
            }
            Thread.sleep(100);
        }
    }

    /** Runs an fmc command through Spark's own SparkSubmit. */
    Outcome submit(Path folder, Object... arguments) throws IOException, InterruptedException {
        Path streams = Checkout.scratch();
        Process process = java(
                        Stream.of("-Dfmc.spark.log=passes"),
                        "SparkSubmit",
                        Stream.concat(
                                Stream.of("--master", master, Checkout.HOME.resolve("spark/fmc-spark.jar")),
                                Stream.of(arguments)))
                .directory(folder.toFile())
                .redirectOutput(streams.resolve("out").toFile())
                .redirectError(streams.resolve("err").toFile())
                .start();
        try (Script.Running running = new Script.Running(process, streams.resolve("out"), streams.resolve("err"))) {
            return running.finish();
        }
    }

    @Override
    public void close() {
        daemons.forEach(Process::destroy);
        daemons.forEach(daemon -> daemon.onExit().join());
    }
}
