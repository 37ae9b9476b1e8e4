package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands, with the faults that users have met in similar tools. */
class CommandsIT {
    private final TestFolder scratch = new TestFolder();

    private Path quantiser(String csv, String vectors, int epochs, Object... more) throws IOException {
        scratch.file("rows.csv", csv);
        return scratch.run(
                "{'data': 'rows.csv', 'optimiser': {'epochs': " + epochs
                        + "}, 'pipeline': {'lattice': {'type': 'set', 'size': 2},"
                        + " 'init': {'type': 'given', 'vectors': " + vectors + "}}}",
                more);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2x5", "5x2"})
    void encodingTheTrainingFileGivesTheTrainingAssignments(String map) throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--map", map);
        String encoded = fmc("encode", run, TestFolder.IRIS).ok().out();
        double[] counts = new double[10];
        Arrays.stream(TestFolder.numbers(encoded, "code")).forEach(code -> counts[(int) code]++);
        assertThat(TestFolder.numbers(run.resolve("per-code.csv"), "count")).isEqualTo(counts);
        assertThat(Arrays.stream(TestFolder.numbers(encoded, "distance"))
                        .average()
                        .orElseThrow())
                .isCloseTo(TestFolder.metric(run, "quantisationError"), within(1e-9));
        List<String> truth = TestFolder.column(TestFolder.IRIS, "species");
        List<String> predicted = TestFolder.column(encoded, "predicted");
        assertThat(TestFolder.metric(run, "accuracy"))
                .isEqualTo(IntStream.range(0, 150)
                                .filter(r -> truth.get(r).equals(predicted.get(r)))
                                .count()
                        / 150.0);
        assertThat(TestFolder.metric(fmc("evaluate", run, TestFolder.IRIS), "topographicError"))
                .isEqualTo(TestFolder.metric(run, "topographicError"));
    }

    @Test
    void metricsAndCodesAreThoseOfTheSavedCodebook() throws IOException {
        Path run = quantiser("x\n0\n1\n2\n10\n", "[0, 1]", 1);
        assertThat(TestFolder.column(
                        fmc("encode", run, scratch.path("rows.csv")).ok().out(), "code"))
                .containsExactly("0", "0", "0", "1");
        assertThat(TestFolder.metric(run, "meanSquaredError")).isCloseTo((5 + 17.0 / 3 * 17 / 3) / 4, within(1e-9));
    }

    @Test
    void gapsAreNotZerosAndAnEmptyRowKeepsItsLine() throws IOException {
        Path run = quantiser("id,a,b\np,0,0\nq,10,10\n", "[[0, 0], [10, 10]]", 0);
        String encoded = fmc("encode", run, scratch.file("new.csv", "id,a,b\n=1+1,9,NA\nnone,,\n"), "--impute")
                .ok()
                .out();
        assertThat(encoded.lines())
                .containsExactly("id,code,distance,a,b", "'=1+1,1," + Math.sqrt(2) + ",9,10", "none,,,,");
        assertThat(fmc("decode", run, scratch.file("codes.csv", encoded))
                        .ok()
                        .out()
                        .lines())
                .containsExactly("a,b", "10,10", ",");
        fmc("decode", run, scratch.file("bad.csv", "code\n1\n2\n")).refused("row 2", "0 to 1");
    }

    @Test
    void columnsAreMatchedByNameAndByPositionOnlyWithoutNames() throws IOException {
        Path run = quantiser("a,b\n0,9\n9,0\n", "[[0, 9], [9, 0]]", 0);
        assertThat(TestFolder.column(
                        fmc("encode", run, scratch.file("swapped.csv", "b,a\n9,0\n0,9\n"))
                                .ok()
                                .out(),
                        "code"))
                .containsExactly("0", "1");
        assertThat(TestFolder.column(
                        fmc("encode", run, scratch.file("bare.csv", "9,0\n0,9\n"))
                                .ok()
                                .out(),
                        "code"))
                .containsExactly("1", "0");
        fmc("encode", run, scratch.file("other.csv", "a,c\n0,9\n")).refused("other.csv", "\"b\"");
        fmc("encode", run, scratch.file("wide.csv", "1,2,3\n")).refused("wide.csv", "3 columns");
        fmc("encode", run, scratch.file("inf.csv", "a,b\n1,2\nInf,3\n")).refused("inf.csv", "line 3", "column");
    }

    @Test
    void aConstantColumnAndAFillValueDoNoHarm() throws IOException {
        Path constant =
                quantiser("a,b\n0,0.1\n9,0.1\n9,0.1\n", "[[0, 0.1], [9, 0.1]]", 1, "--set", "transforms=standardise");
        assertThat(
                        TestFolder.numbers(
                                fmc("encode", constant, scratch.file("new.csv", "a,b\n9,0.2\n"))
                                        .ok()
                                        .out(),
                                "distance")[0])
                .isCloseTo(0.1, within(1e-9));
        Path filled = quantiser("t\n280.1\n282.3\n9.97e36\n", "[280, 1e36]", 2);
        assertThat(TestFolder.numbers(filled.resolve("codebook.csv"), "t"))
                .containsExactly(new double[] {281.2, 9.97e36}, within(1e-9));
    }

    @Test
    void fewerDistinctRowsThanCodesGivesNoErrorAndANote() throws IOException {
        Path run = scratch.train(scratch.file("few.csv", "x\n1\n1\n2\n2\n"), "--codes", 3);
        assertThat(TestFolder.metric(run, "meanSquaredError")).isZero();
        assertThat(TestFolder.result(run).get("notes").toString()).contains("1 of the 3 codes are unused");
    }

    @Test
    void aCodebookAmongSeveralMayLackDistinctRowsThoughThereIsAnError() throws IOException {
        Path run = scratch.train(scratch.file("few.csv", "x,y\n1,.5\n1,.9\n2,.2\n2,.7\n1,.1\n"), "--product", "2x3");
        assertThat(TestFolder.metric(run, "meanSquaredError")).isPositive();
        assertThat(TestFolder.result(run).get("notes").toString())
                .contains("1 of the 3 codes are unused", "fewer distinct rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"patient_id", "serial"})
    void idsClassesAndTextAreKeptOutOfTraining(String id) throws IOException {
        Random random = new Random(1);
        Path data = scratch.file(
                "rows.csv",
                id + ",a,colour,b,target\n"
                        + IntStream.range(0, 30)
                                .mapToObj(r -> (100 + r * 7 % 30) + "," + random.nextDouble() + ",c" + r % 3 + ","
                                        + random.nextDouble() + "," + r % 2 + "\n")
                                .collect(Collectors.joining()));
        Path run = scratch.train(data);
        assertThat(TestFolder.result(run).get("columns").toString()).isEqualTo("[\"a\",\"b\"]");
        assertThat(fmc("encode", run, data).ok().out())
                .startsWith(id + ",code,row,column,mapX,mapY,distance,predicted\n100,");
        assertThat(TestFolder.result(scratch.train(data, "--columns", id + ",a"))
                        .get("columns")
                        .toString())
                .contains(id);
    }

    @Test
    void aColumnWithNoValuesStaysMissing() throws IOException {
        Path run = scratch.train(scratch.file("rows.csv", "a,blank,b\n1,,2\n3,NA,5\n"), "--codes", 1);
        assertThat(TestFolder.column(run.resolve("codebook.csv"), "blank")).containsExactly("");
    }

    @Test
    void aSmallQuantiserGetsEnoughStartsToReachTheOptimum() throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--codes", 3, "--scale", "none");
        assertThat(150 * TestFolder.metric(run, "meanSquaredError")).isCloseTo(78.8514, within(1e-4));
    }

    @Test
    void pixelsShareOneScaleAndPredictHeldOutDigits() throws IOException {
        Path run = scratch.train(Checkout.EXAMPLES.resolve("digits.csv"), "--label", "digit", "--holdout", 0.2);
        assertThat(run.resolve("experiment.json")).content().contains("\"shared\": true");
        assertThat(TestFolder.result(run).get("rows").getAsInt()).isEqualTo(1797 - 359);
        assertThat(TestFolder.metric(run, "holdout.accuracy")).isGreaterThan(0.9);
        assertThat(TestFolder.metric(run, "holdout.meanSquaredError"))
                .isGreaterThan(TestFolder.metric(run, "meanSquaredError"));
    }

    @Test
    void supervisionFollowsTheLabelAndNeverSeesItInNewRows() throws IOException {
        Random random = new Random(1);
        Path data = scratch.file(
                "rows.csv",
                "wide,narrow,class\n"
                        + IntStream.range(0, 400)
                                .mapToObj(r -> 3 * random.nextGaussian() + ","
                                        + (r % 2 * 2 + 0.1 * random.nextGaussian()) + "," + r % 2 + "\n")
                                .collect(Collectors.joining()));
        Path plain = scratch.train(data, "--codes", 2, "--scale", "none", "--holdout", 0.25);
        Path guided =
                scratch.train(data, "--codes", 2, "--scale", "none", "--holdout", 0.25, "--set", "supervision=0.9");
        assertThat(TestFolder.metric(plain, "holdout.accuracy")).isLessThan(0.7);
        assertThat(TestFolder.metric(guided, "holdout.accuracy")).isGreaterThan(0.85);
        String encoded = fmc("encode", guided, scratch.file("new.csv", "wide,narrow,class\n0,2,0\n0,0,1\n"))
                .ok()
                .out();
        assertThat(TestFolder.column(encoded, "predicted")).containsExactly("1", "0");
    }

    @Test
    void clustersRepeatForASeed() {
        Object[] arguments = {
            TestFolder.IRIS, "--set", "clusters={\"type\": \"consensus\", \"resamples\": 5, \"count\": 6}"
        };
        assertThat(scratch.train(arguments).resolve("per-code.csv"))
                .hasSameTextualContentAs(scratch.train(arguments).resolve("per-code.csv"));
    }

    @Test
    void mediansAreWeighted() throws IOException {
        Path run = quantiser("x,w\n1,1\n2,1\n3,5\n10,2\n20,2\n", "[2, 15]", 0, "--set", "data.weight=w");
        assertThat(fmc("encode", run, scratch.path("rows.csv"), "--medians")
                        .ok()
                        .out()
                        .lines())
                .containsExactly("code,count,x", "0,3,3", "1,2,15");
    }

    @Test
    void trustworthinessMatchesAWorkedCase() throws IOException {
        // Rows 0, 1, 3, 7 on codes 0, 3, 1, 2: the map's neighbours cost 1, 2, (1 + 2) / 2 and (0 + 1) / 2 ranks.
        Path run = scratch.run("""
                {'data': {'type': 'inline', 'rows': [0, 1, 3, 7]}, 'optimiser': {'epochs': 0}, 'metrics': {'type': 'trustworthiness', 'neighbours': 1},
                 'pipeline': {'lattice': {'type': 'grid', 'shape': 4}, 'init': {'type': 'given', 'vectors': [0, 3, 7, 1]}}}""");
        assertThat(TestFolder.metric(run, "trustworthiness")).isCloseTo(1 - 2 * 5.0 / (4 * 4), within(1e-12));
    }

    @Test
    void aModelWorksOverAnotherChannel() throws IOException {
        Path run = scratch.run("""
                {'data': {'type': 'inline', 'rows': [-1, 1]}, 'pipeline': {'lattice': {'type': 'set', 'size': 2},
                 'kernels': {'type': 'binary-symmetric', 'flip': 0}}}""");
        String noisy = "pipeline.kernels.0.flip=0.25";
        assertThat(TestFolder.metric(fmc("evaluate", run, "--set", noisy), "distortion"))
                .isCloseTo(2 * 0.25 * 4, within(1e-12));
        String sent = fmc("encode", run, scratch.file("ones.csv", "1\n".repeat(4000)), "--transmit", "--set", noisy)
                .ok()
                .out();
        double[] decoded = TestFolder.numbers(
                fmc("decode", run, scratch.file("sent.csv", sent)).ok().out(), "x0");
        assertThat(Arrays.stream(decoded).average().orElseThrow()).isCloseTo(0.5, within(0.05));
        // Row and returned row differ with probability 2 x 0.25 x 0.75, and then by 2.
        for (String how : List.of("--gibbs=turn", "--count=4000")) {
            double[] errors = TestFolder.numbers(
                    fmc("sample", run, "--set", noisy, how).ok().out(), "error");
            assertThat(Arrays.stream(errors).average().orElseThrow()).isCloseTo(1.5, within(0.2));
        }
        fmc("evaluate", run, "--set", "pipeline.lattice.size=4").refused("pipeline");
    }

    @Test
    void aTableIsWrittenAndKnowsOnlyItsOwnRows() throws IOException {
        Path run = scratch.run(
                "{'data': {'type': 'inline', 'rows': [0, 1, 9]}, 'pipeline': {'lattice': {'type': 'set', 'size': 2}, 'encoder': 'table'}}");
        assertThat(Files.readAllLines(run.resolve("encoder.csv"))).hasSize(4).startsWith("code0,code1");
        List<String> codes = TestFolder.column(fmc("encode", run).ok().out(), "code");
        assertThat(codes.get(0)).isEqualTo(codes.get(1)).isNotEqualTo(codes.get(2));
        fmc("encode", run, scratch.file("new.csv", "0\n1\n8\n")).refused("table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cod", "npy", "csv"})
    void anExportedCodebookIsAGivenStart(String extension) throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--map", "2x3");
        Path file = scratch.path("map." + extension);
        fmc("export", run, "--out", file).ok();
        Path again = scratch.train(
                TestFolder.IRIS,
                "--map",
                "2x3",
                "--set",
                "optimiser.epochs=0",
                "--set",
                "pipeline.init=given",
                "--set",
                "pipeline.init.path=" + file);
        assertThat(TestFolder.metric(again, "distortion"))
                .isCloseTo(TestFolder.metric(run, "distortion"), within(1e-9));
        assertThat(fmc("export", run, "--format", "som-pak").ok().out()).startsWith("4 hexa 3 2 gaussian\n");
        assertThat(fmc("export", run, "--format", "esom").ok().out())
                .startsWith("%2 3\n%4\n")
                .hasLineCount(8);
    }

    @Test
    void aMissingModelIsRefused() {
        fmc("encode", scratch.path("none.fmc"), TestFolder.IRIS).refused("none.fmc");
    }
}
