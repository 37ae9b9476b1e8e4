package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static fmc.launch.MadeUp.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code train} scales. With one code, the mean squared error is the sum of the scaled columns' variances. */
class ScalesIT {
    private static final int ROWS = 64;

    private final TestFolder scratch = new TestFolder();
    private final Random random = new Random(1);

    private Path table(String header, IntFunction<String> row) throws IOException {
        return MadeUp.table(scratch.path("table.csv"), header, ROWS, row);
    }

    /** Its mean is 0 and its variance 1. The bits of a row's number give columns that are not correlated. */
    private static int sign(int row, int column) {
        return 2 * (row >> column % 6 & 1) - 1;
    }

    private void assertVariance(double expected, Path data, Object... more) throws IOException {
        Path run = scratch.train(Stream.concat(Stream.of(data, "--codes", 1, "--set", "report=false"), Stream.of(more))
                .toArray());
        assertThat(TestFolder.metric(run, "meanSquaredError")).isCloseTo(expected, within(1e-6 * expected));
    }

    @Test
    void anArrayHasOneUnit() throws IOException {
        Path array = MadeUp.array(scratch.path("a.npy"), ROWS, r -> new double[] {100 * sign(r, 0), sign(r, 1)});
        assertVariance(100 * 100 + 1, array);
        Path map = scratch.train(array, "--map", "1x2", "--set", "pipeline.kernels=[]");
        // One scale, the root mean variance, leaves the narrow column next to nothing.
        assertThat(TestFolder.metric(map, "meanSquaredError")).isCloseTo(1 / 5000.5, within(1e-9));
    }

    @Test
    void anEmbeddingInATableHasOneUnitAndAPriceBesideItHasItsOwn() throws IOException {
        IntFunction<String> vector = r -> cells(20, c -> (c == 3 ? 12.5 : 0.25) * sign(r, c));
        assertVariance(12.5 * 12.5 + 19 / 16.0, table(cells(20, c -> "x" + c), vector));
        Path mixed = table(cells(20, c -> "x" + c) + ",price", r -> vector.apply(r) + "," + (500.5 + 400 * sign(r, 5)));
        assertVariance(21, mixed);
        // Two codes take the wide dimension away, with the three that follow the same bit.
        assertThat(TestFolder.metric(scratch.train(mixed, "--codes", 2), "meanSquaredError"))
                .isCloseTo(1 + 17 / 16.0 / ((12.5 * 12.5 + 19 / 16.0) / 20), within(1e-9));
    }

    @Test
    void aListGoesByItsNameAndHasOneUnit() throws IOException {
        Path lists = Checkout.ROOT.resolve("bundles/formats/parquet/src/test/resources/polars.parquet");
        Path quantiser = scratch.train(lists, "--columns", "array", "--codes", 1);
        assertThat(MadeUp.trainedOn(quantiser)).containsExactly("array.0", "array.1");
        assertThat(quantiser.resolve("experiment.json")).content().doesNotContain("standardise");
        assertThat(scratch.train(lists, "--columns", "array").resolve("experiment.json"))
                .content()
                .contains("\"shared\": true");
    }

    @Test
    void wordsHaveOneUnit() throws IOException {
        String words = cells(ROWS, c -> "w" + (char) ('a' + c % 26) + (char) ('a' + c / 26));
        double variance = 63.0 / 64 / 64;
        assertVariance(ROWS * variance, table(words, r -> cells(ROWS, c -> c == r ? 1 : 0)));
        assertVariance((4 * 81 + 60) * variance, table(words, r -> cells(ROWS, c -> c != r ? 0 : c < 4 ? 9 : 1)));
    }

    @Test
    void transformedMarkersHaveOneUnitAndCountsOfCellsDoNot() throws IOException {
        assertVariance(
                4 + 1 + 1 / 16.0,
                table(
                        "CD3,CD4,pSTAT5",
                        r -> (2.5 + 2 * sign(r, 0)) + "," + (2.5 + sign(r, 1)) + "," + sign(r, 2) / 4.0));
        assertVariance(
                (9 + 16 + 25) * 1e4, table("CD3,CD4,CCR7", r -> cells(3, c -> 2000.5 + 100 * (3 + c) * sign(r, c))));
        assertVariance(3, table("age,cd4,cd8", r -> cells(3, c -> 900 + Math.pow(9, c + 1) * sign(r, c))));
    }

    @Test
    void listedTextIsOneHotAndTheNumbersAreScaledAndComeBack() throws IOException {
        Path data = table("a,colour", r -> (1000 + 50 * sign(r, 0)) + "," + (sign(r, 1) > 0 ? "red" : "blue"));
        assertVariance(1 + 2 / 4.0, data, "--columns", "a,colour");
        assertVariance(1 + 2 / 4.0, data, "--columns", "a,colour", "--scale", "standard");
        assertVariance(2 / 4.0, data, "--columns", "colour");
        String oneHot = "transforms={\"type\": \"one-hot\", \"columns\": [\"colour\"]}";
        assertVariance(1 + 2 / 4.0, data, "--set", oneHot);
        assertVariance(2500 + 2 / 4.0, data, "--set", oneHot, "--scale", "none");
        Path run = scratch.train(data, "--columns", "a,colour", "--codes", 1);
        assertThat(run.resolve("codebook.csv"))
                .content()
                .isEqualToIgnoringNewLines("a,colour=blue,colour=red1000,0.5,0.5");
        Path gap = scratch.file("gap.csv", "a,colour\n,red\n3,blue\n");
        assertThat(TestFolder.numbers(fmc("encode", run, gap, "--impute").ok().out(), "a"))
                .containsExactly(1000, 3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "log | 2 | is standardised",
                "range | 0.5 | set the scale",
                "[\"log\", \"range\"] | 0.5 | set the scale",
                "[] | 104 | nothing is scaled",
                "{\"type\": \"column-weights\", \"weights\": [1, 9]} | 136 | set the scale"
            })
    void givenTransformsAreScaledUnlessTheySetTheScale(String transforms, double variance, String note)
            throws IOException {
        Path data = table("a,b", r -> (20 + 10 * sign(r, 0)) + "," + (5 + 2 * sign(r, 1)));
        assertVariance(variance, data, "--set", "transforms=" + transforms);
        assertThat(fmc("train", data, "--set", "transforms=" + transforms, "--out", scratch.path("out"))
                        .ok()
                        .err())
                .contains(note);
    }

    @Test
    void standardisingDoesNotUndoWeights() throws IOException {
        Path data = table("a,b", r -> (20 + 10 * sign(r, 0)) + "," + (5 + 2 * sign(r, 1)));
        assertVariance(
                1 + 9,
                data,
                "--scale",
                "standard",
                "--set",
                "transforms={\"type\": \"column-weights\", \"weights\": [1, 9]}");
    }

    @Test
    void markersOnASmallScaleShapeTheMapAndPulseWidthsDoNot() throws IOException {
        int cells = 400;
        String text = "/$MODE/L/$DATATYPE/F/$BYTEORD/4,3,2,1/$PAR/3/$TOT/" + cells
                + "/$P1N/SSC-A/$P1B/32/$P2N/FL1-A/$P2B/32/$P3N/FL1-W/$P3B/32/";
        int start = 58 + text.length();
        int end = start + 12 * cells;
        String header = String.format(Locale.ROOT, "FCS3.0    %8d%8d%8d%8d%8d%8d", 58, start - 1, start, end - 1, 0, 0);
        ByteBuffer bytes = ByteBuffer.allocate(end).put((header + text).getBytes(StandardCharsets.US_ASCII));
        for (int cell = 0; cell < cells; cell++) {
            // Scatter has a long tail, and every other cell is stained.
            bytes.putFloat((float) (cell % 40 < 2 ? 400 : 2 + random.nextDouble()))
                    .putFloat((float) (15 * (cell % 2) + 0.4 * random.nextGaussian()))
                    .putFloat((float) (900 * random.nextGaussian()));
        }
        Path tube = Files.write(scratch.path("tube.fcs"), bytes.array());
        Path run = scratch.train(tube, "--codes", 2);
        assertThat(MadeUp.trainedOn(run)).containsExactly("SSC-A", "FL1-A");
        double[] stains = TestFolder.numbers(run.resolve("codebook.csv"), "FL1-A");
        Arrays.sort(stains);
        assertThat(stains).containsExactly(new double[] {0, 15}, within(0.2));
        assertThat(MadeUp.trainedOn(scratch.train(tube, "--columns", "FL1-*"))).containsExactly("FL1-A", "FL1-W");
    }
}
