package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveSwapIT {
    @TempDir
    Path folder;

    @Test
    void watchRunsAgainAfterEachChangeAndSurvivesBadOnes() throws Exception {
        try (Author author = new Author(folder)) {
            Author.Project project = author.marker("marker", "beyond + 1").drop();
            Path out = folder.resolve("out");
            try (Script.Running watch = Script.in(folder)
                    .env("FMC_PLUGINS", author.plugins)
                    .start("run", project.experiment, "--watch", "--out", out)) {
                assertThat(afterRound(1, watch, out)).isEqualTo(1.25);

                project.edit("beyond + 1", "beyond + 2").drop();
                assertThat(afterRound(2, watch, out)).isEqualTo(2.25);

                Path jar = author.plugins.resolve("marker.jar");
                Files.write(jar, Arrays.copyOf(Files.readAllBytes(jar), 500));
                assertThat(afterRound(3, watch, out)).isEqualTo(2.25);
                assertThat(watch.err()).content().contains("not a whole jar", "last good version");

                String text = Files.readString(project.experiment);
                Files.writeString(project.experiment, "{");
                assertThat(afterRound(4, watch, out)).isEqualTo(2.25);

                Files.writeString(project.experiment, text.replace("\"marker\"", "\"marker\", \"beyond\": 5"));
                assertThat(afterRound(5, watch, out)).isEqualTo(7);
            }
        }
    }

    /** The old version loads a class for the first time after it has been replaced. */
    @Test
    void aRunInProgressFinishesOnTheVersionThatItBeganWith() throws Exception {
        Path began = folder.resolve("began");
        Path gate = folder.resolve("gate");
        String wait = """
                new java.io.File("%s").mkdir();
                while (!new java.io.File("%s").exists()) { java.util.concurrent.locks.LockSupport.parkNanos(1000000); }
                """.formatted(began, gate);
        try (Author author = new Author(folder)) {
            Author.Project project = author.marker("marker", "new Object() { double value = 1; }.value")
                    .edit("double[] farAndAll", wait + "double[] farAndAll")
                    .install();
            Path out = folder.resolve("slow");
            CompletableFuture<Integer> slow = CompletableFuture.supplyAsync(
                    () -> author.framework().run("run", project.experiment.toString(), "--out", out.toString()));
            try {
                await(() -> Files.exists(began));
                project.edit(wait, "").edit("value = 1", "value = 2").install();
                assertThat(author.run(project.experiment).get("marker").getAsDouble())
                        .isEqualTo(2);
            } finally {
                Files.createFile(gate);
            }
            assertThat(slow.get()).isZero();
            assertThat(Author.metrics(out).get("marker").getAsDouble()).isEqualTo(1);
            assertThat(author.framework().context().getBundles())
                    .filteredOn(bundle -> bundle.getSymbolicName().equals("plugin.metric.marker"))
                    .hasSize(1);
        }
    }

    private static double afterRound(int round, Script.Running watch, Path out) throws Exception {
        await(() -> Files.readAllLines(watch.err()).stream()
                        .filter(line -> line.contains("Watching"))
                        .count()
                >= round);
        return Author.metrics(out).get("marker").getAsDouble();
    }

    /** The limit only keeps a fault from hanging the build. */
    private static void await(Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(tries).as("waiting has an end").isLessThan(2400);
            Thread.sleep(50);
        }
    }
}
