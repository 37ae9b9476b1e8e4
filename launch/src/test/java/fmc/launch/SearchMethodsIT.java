package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Data on which the planner takes each method of search, in a fresh process. That is where the vector loops are compiled as users
 * get them, and where a fault of the compiler or a boxed vector would show.
 */
class SearchMethodsIT {
    private final TestFolder scratch = new TestFolder();

    /** Rows round so many centres, whose columns shrink by a factor each. */
    private void write(int rows, int width, int centres, double shrink) throws Exception {
        Random random = new Random(1);
        double[][] means = IntStream.range(0, centres)
                .mapToObj(k -> random.doubles(width).toArray())
                .toArray(double[][]::new);
        MadeUp.array(scratch.path("rows.npy"), rows, r -> {
            double[] mean = means[random.nextInt(centres)];
            return IntStream.range(0, width)
                    .mapToDouble(c -> Math.pow(shrink, c) * (mean[c] + 0.3 * random.nextGaussian()))
                    .toArray();
        });
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "integers and kept bounds, 30000, 150, 900, 1, 700, 16",
        "kept axes, 20000, 120, 50, 0.9, 300, 8",
        "boxes, 400000, 3, 5, 1, 500, 4"
    })
    void theFastestMethodGivesTheModelOfASearchThatKeepsNothing(
            String name, int rows, int width, int centres, double shrink, int codes, int epochs) throws Exception {
        write(rows, width, centres, shrink);
        Path experiment = scratch.experiment("""
                {'data': {'path': 'rows.npy'}, 'report': false, 'optimiser': {'epochs': %d, 'tolerance': 0},
                 'pipeline': {'lattice': {'type': 'set', 'size': %d}, 'init': 'sample'}}""".formatted(epochs, codes));
        Script.in(scratch.path(""))
                .env("JAVA_OPTS", "-Xlog:gc:file=gc.log")
                .run("run", experiment, "--out", "fast")
                .ok();
        assertThat(Files.readAllLines(scratch.path("gc.log")))
                .as("boxed vectors would fill the young generation hundreds of times")
                .hasSizeLessThan(40);

        // On disk and in so small a heap, nothing is kept between epochs, and blocks come one at a time.
        Script.in(scratch.path(""))
                .env("JAVA_OPTS", "-Xmx40m -XX:MaxVectorSize=16")
                .run("run", experiment, "--out", "plain")
                .ok();
        assertThat(scratch.path("fast/codebook.csv")).hasSameTextualContentAs(scratch.path("plain/codebook.csv"));
    }
}
