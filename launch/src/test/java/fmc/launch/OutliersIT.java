package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Made-up rows with long tails, and with a few wild ones. */
class OutliersIT {
    private static final Path DATA = Checkout.ROOT.resolve("launch/src/test/resources/outliers");
    private final TestFolder scratch = new TestFolder();

    @ParameterizedTest
    @CsvSource({
        "bubble, batch, euclidean",
        "triangle, batch, euclidean",
        "bubble, online, euclidean",
        "bubble, batch, manhattan"
    })
    void noCodeStaysOutsideTheData(String kernel, String optimiser, String error) throws IOException {
        Path run = scratch.train(
                DATA.resolve("skew.csv"),
                "--map",
                "10x10",
                "--set",
                "pipeline.kernels=" + kernel,
                "--set",
                "optimiser.type=" + optimiser,
                "--set",
                "pipeline.error=" + error);
        for (String column : new String[] {"alpha", "beta", "gamma"}) {
            double[] rows = TestFolder.numbers(DATA.resolve("skew.csv"), column);
            double least = Arrays.stream(rows).min().orElseThrow();
            assertThat(Arrays.stream(TestFolder.numbers(run.resolve("codebook.csv"), column))
                            .boxed())
                    .allMatch(value -> value >= least - 1e-9);
        }
    }

    @Test
    void wildRowsTakeNoClusters() throws IOException {
        Path run = scratch.train(DATA.resolve("wild.csv"), "--map", "10x10", "--clusters", 5);
        assertThat(Arrays.stream(TestFolder.numbers(run.resolve("per-cluster.csv"), "count"))
                        .boxed())
                .hasSize(5)
                .allMatch(count -> count >= 395 && count <= 408);
    }

    @Test
    void wildValuesInOneColumnDoNotHideWhatItParts() throws IOException {
        List<String> lines =
                new ArrayList<>(Files.readAllLines(DATA.resolve("wild.csv")).subList(0, 2001));
        lines.addAll(List.of("2712.5,0,0,0", "1530.25,0,4,0", "864.75,4,0,0"));
        Path run = scratch.train(Files.write(scratch.path("slips.csv"), lines), "--map", "10x10", "--clusters", 5);
        // The five groups lie at the origin and at 4 along each axis. A median of 400 rows has a standard error of
        // 0.03.
        for (String column : new String[] {"alpha", "beta", "gamma", "delta"}) {
            double[] medians = TestFolder.numbers(run.resolve("per-cluster.csv"), column);
            Arrays.sort(medians);
            assertThat(medians).containsExactly(new double[] {0, 0, 0, 0, 4}, within(0.12));
        }
    }
}
