package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Training as a user runs it: through the start script, in a fresh process. */
class MainJobIT {
    @TempDir
    Path folder;

    @Test
    void theExampleRunsQuietlyAndLeavesNothingTemporary() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Outcome outcome = Script.in(folder)
                .env("JAVA_OPTS", "-XX:+UseSerialGC -Djava.io.tmpdir=" + temporary)
                .run("run", Checkout.EXAMPLES.resolve("iris.json"), "--out", "map")
                .ok();
        assertThat(outcome.out() + outcome.err()).doesNotContainIgnoringCase("warning");
        assertThat(Files.readAllLines(folder.resolve("map/codebook.csv"))).hasSize(1 + 80);
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void memoryDoesNotGrowWithRowsTimesCodes() throws Exception {
        // A byte for each row and code would take 1,250 MB.
        Files.writeString(folder.resolve("many.json"), """
                {"data": {"type": "uniform", "rows": 500000, "dimensions": 2},
                 "pipeline": {"lattice": {"type": "hex", "shape": [50, 50]}}, "optimiser": {"epochs": 2}}""");
        Script.in(folder)
                .env("JAVA_OPTS", "-Xmx160m")
                .run("run", "many.json", "--out", "many")
                .ok();
        assertThat(result("many").get("rows").getAsInt()).isEqualTo(500_000);
    }

    @Test
    void irisWithThreeCodesReachesTheKnownSumOfSquares() throws Exception {
        Script.in(folder)
                .run(
                        "train",
                        Checkout.EXAMPLES.resolve("iris.csv"),
                        "--codes",
                        3,
                        "--scale",
                        "none",
                        "--set",
                        "optimiser.restarts=10",
                        "--out",
                        "run")
                .ok();
        assertThat(150
                        * result("run")
                                .getAsJsonObject("metrics")
                                .get("meanSquaredError")
                                .getAsDouble())
                .isCloseTo(78.8514, within(1e-4));
    }

    @Test
    void aLargeRunUsesSimdAndGivesTheSameBytesOnOneThreadAsOnFour() throws Exception {
        Path data = noise(30_000, 8);
        for (int threads : new int[] {1, 4}) {
            Script.in(folder)
                    .run("train", data, "--map", "10x10", "--threads", threads, "--out", threads)
                    .ok();
        }
        assertThat(folder.resolve("4/codebook.csv")).hasSameBinaryContentAs(folder.resolve("1/codebook.csv"));
        assertThat(folder.resolve("4/model.fmc")).hasSameBinaryContentAs(folder.resolve("1/model.fmc"));
        assertThat(result("4").get("metrics")).isEqualTo(result("1").get("metrics"));
        assertThat(result("4").get("simd").getAsBoolean()).isTrue();
    }

    @Test
    void namesAndOutputAreUtf8UnderAnyLocale() throws Exception {
        Files.writeString(folder.resolve("données.csv"), "größe,σ\n1.5,2\n2.5,1\n3.5,5\n4.5,3\n");
        Script script = Script.in(folder).env("LC_ALL", "C");
        script.run("train", "données.csv", "--codes", 2, "--out", "résultat").ok();
        assertThat(folder.resolve("résultat/model.fmc")).exists();
        script.run("train", "données.csv", "--label", "höhe").refused("höhe", "größe");
    }

    @Test
    void runningOutOfMemoryNamesTheCure() throws Exception {
        Outcome outcome = Script.in(folder)
                .env("JAVA_OPTS", "-Xmx32m")
                .run("train", noise(100, 64), "--map", "300x300", "--out", "run");
        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).contains("memory", "-Xmx").doesNotContain("\tat ");
    }

    private JsonObject result(String run) throws IOException {
        return Checkout.json(folder.resolve(run).resolve("result.json"));
    }

    private Path noise(int rows, int columns) throws IOException {
        Random random = new Random(1);
        return Files.write(
                folder.resolve("noise.csv"),
                IntStream.range(0, rows)
                        .mapToObj(row -> random.doubles(columns)
                                .mapToObj(Double::toString)
                                .collect(Collectors.joining(",")))
                        .toList());
    }
}
