import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.launcher.JavaModuleOptions;

/** Runs each side as a process on the same kind of cluster, and times the gaps between the ends of its epochs. */
public final class Compare {
    static final int MEGABYTES = 2048;
    static final String MASTER = "local-cluster[2,1," + MEGABYTES + "]";
    static final int PARTITIONS = 8;
    static final int CODES = 256;
    static final int EPOCHS = 6;

    private static final Pattern BYTES = Pattern.compile("(\\d+) bytes to each executor, (\\d+) bytes back");

    private Compare() {}

    /** Medians over the epochs after the first, and all that the process printed. */
    private record Timing(double seconds, double bytes, List<String> lines) {
        String last(String prefix) {
            return lines.stream().filter(line -> line.startsWith(prefix)).reduce((a, b) -> b).orElseThrow();
        }
    }

    /** Takes fmc's start script and an empty folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path work = Path.of(arguments[1]);
        Path data = work.resolve("rows.npy");
        Mixture.write(data);
        ObjectMapper json = new ObjectMapper();
        json.writeValue(work.resolve("k-means.json").toFile(), experiment(data));
        ProcessBuilder fmc = new ProcessBuilder(arguments[0], "run", "k-means.json", "--out", "run");
        fmc.environment().put("JAVA_OPTS", "-Dfmc.spark.log=passes");
        Timing ours = time(fmc.directory(work.toFile()), "spark: EpochPass");
        // The distortion is twice the squared error; both sides give that of the codebook before the last update.
        double error = json.readTree(work.resolve("run/result.json").toFile())
                        .at("/history/" + (EPOCHS - 1) + "/distortion")
                        .asDouble()
                / 2;

        System.out.printf(
                Locale.ROOT,
                "| %,d × %d, %d codes | s an epoch | over fmc's | kB on loopback an epoch | error / fmc's |%n",
                Mixture.ROWS,
                Mixture.WIDTH,
                CODES);
        System.out.println("|---|---|---|---|---|");
        row("fmc", ours, ours, 1);
        for (String solver : List.of("row", "block")) {
            List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
            command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
            command.addAll(List.of("-cp", System.getProperty("java.class.path"), "Mllib", solver, data.toString()));
            Timing theirs = time(new ProcessBuilder(command).directory(work.toFile()), "epoch");
            double ratio = Double.parseDouble(theirs.last("error ").substring("error ".length())) / error;
            row("MLlib, solver `" + solver + "`", theirs, ours, ratio);
            if (Math.abs(ratio - 1) > (solver.equals("row") ? 1e-4 : 0.05)) {
                throw new IllegalStateException("the errors differ, so the two sides did not do the same work");
            }
        }
        Matcher bytes = BYTES.matcher(ours.lines().stream()
                .filter(line -> line.startsWith("spark: EpochPass"))
                .toList()
                .get(EPOCHS - 1));
        if (bytes.find()) {
            System.out.printf(
                    Locale.ROOT,
                    "%nEach epoch, fmc broadcasts %,d bytes, and its %d partitions send back %,d in all, before compression.%n",
                    Long.parseLong(bytes.group(1)),
                    PARTITIONS,
                    Long.parseLong(bytes.group(2)));
        }
    }

    private static Map<String, Object> experiment(Path data) throws IOException {
        return Map.of(
                "data", Map.of("path", data.toString()),
                "pipeline",
                        Map.of(
                                "lattice", Map.of("type", "set", "size", CODES),
                                "init", Map.of("type", "given", "vectors", Mixture.read(data, 0, CODES))),
                "optimiser", Map.of("type", "batch", "epochs", EPOCHS, "tolerance", 0),
                "engine", Map.of("type", "spark", "master", MASTER, "partitions", PARTITIONS),
                "report", false);
    }

    private static void row(String name, Timing timing, Timing ours, double error) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.1f× | %,.0f | %.4f |%n",
                name,
                timing.seconds(),
                timing.seconds() / ours.seconds(),
                timing.bytes() / 1000,
                error);
    }

    private static Timing time(ProcessBuilder builder, String mark) throws IOException, InterruptedException {
        Process process = builder.redirectErrorStream(true).start();
        List<String> lines = new ArrayList<>();
        List<Double> seconds = new ArrayList<>();
        List<Double> bytes = new ArrayList<>();
        try (BufferedReader output = process.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                lines.add(line);
                if (line.startsWith(mark)) {
                    seconds.add(System.nanoTime() / 1e9);
                    bytes.add(loopbackBytes());
                }
            }
        }
        if (process.waitFor() != 0 || seconds.size() < EPOCHS) {
            throw new IllegalStateException(String.join("\n", lines));
        }
        return new Timing(medianGap(seconds), medianGap(bytes), lines);
    }

    private static double medianGap(List<Double> readings) {
        return IntStream.range(1, EPOCHS)
                .mapToDouble(e -> readings.get(e) - readings.get(e - 1))
                .sorted()
                .toArray()[(EPOCHS - 1) / 2];
    }

    /** All that the machine has sent to itself, which only Linux tells. */
    private static double loopbackBytes() throws IOException {
        Path counter = Path.of("/proc/net/dev");
        return !Files.exists(counter)
                ? Double.NaN
                : Files.readAllLines(counter).stream()
                        .map(line -> line.strip().split("[:\\s]+"))
                        .filter(fields -> fields[0].equals("lo"))
                        .mapToDouble(fields -> Double.parseDouble(fields[1]))
                        .sum();
    }
}
