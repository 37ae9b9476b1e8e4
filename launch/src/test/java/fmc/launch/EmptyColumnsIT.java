package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A column that is always missing keeps its place, stays missing, and changes nothing else. */
class EmptyColumnsIT {
    private static final int ROWS = 40;

    private final TestFolder scratch = new TestFolder();

    private static double[] cells(int row) {
        return new double[] {2.5 + 9 * (row % 2) + row / 64.0, Double.NaN, 12.5 - 9 * (row % 2) + row % 3, 1.5 + row % 5
        };
    }

    private Path table(boolean masked) throws IOException {
        return MadeUp.table(
                scratch.path(masked + ".csv"),
                masked ? "a,land,b,c" : "a,b,c",
                ROWS,
                r -> cells(r)[0] + (masked ? ",," : ",") + cells(r)[2] + "," + cells(r)[3]);
    }

    private Path train(Path data, String settings) {
        return scratch.train(Stream.concat(
                        Stream.of(data, "--map=1x2", "--set=report=false"),
                        Stream.of(settings.split(" ")).map(setting -> "--set=" + setting))
                .toArray());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "transforms=[]",
                "transforms=log",
                "transforms=asinh",
                "transforms=range",
                "transforms=unit-length",
                "transforms=pca",
                "pipeline.error=cosine",
                "pipeline.error=manhattan",
                "pipeline.error=itakura-saito",
                "pipeline.error=kullback-leibler",
                "pipeline.init=sample",
                "pipeline.init=split",
                "pipeline.init=kmeans++",
                "pipeline.encoder=soft pipeline.encoder.beta=2",
                "optimiser=online",
                "holdout=0.25"
            })
    void theOtherColumnsComeOutAsWithoutIt(String settings) throws IOException {
        Path masked = train(table(true), settings);
        Path plain = train(table(false), settings);
        assertThat(TestFolder.column(masked.resolve("codebook.csv"), "land")).containsExactly("", "");
        for (String column : List.of("a", "b", "c")) {
            assertThat(TestFolder.numbers(masked.resolve("codebook.csv"), column))
                    .containsExactly(TestFolder.numbers(plain.resolve("codebook.csv"), column), within(1e-6));
        }
        assertThat(TestFolder.metric(fmc("evaluate", masked, table(true)), "distortion"))
                .isCloseTo(TestFolder.metric(fmc("evaluate", plain, table(false)), "distortion"), within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pipeline.encoder=table", "pipeline.kernels=[] pipeline.encoder=sigmoid"})
    void stagesThatTakeNoGapsTakeIt(String settings) throws IOException {
        Path run = train(table(true), settings + " optimiser.epochs=5");
        assertThat(TestFolder.column(run.resolve("codebook.csv"), "land")).containsExactly("", "");
        assertThat(TestFolder.metric(fmc("evaluate", run, table(true)), "distortion"))
                .isCloseTo(TestFolder.metric(run, "distortion"), within(1e-6));
    }

    @Test
    void aMaskedCellTakesAWeightAndIsMissingInEveryOutput() throws IOException {
        Path field = MadeUp.array(scratch.path("field.npy"), 2, r -> new double[] {2 * r, Double.NaN, 4 * r, 6 * r});
        String weights =
                "{\"type\": \"column-weights\", \"path\": \"" + scratch.file("area.csv", "0.25\n7\n1\n4\n") + "\"}";
        Path run = scratch.train(field, "--codes", 1, "--set", "transforms=" + weights);
        assertThat(TestFolder.metric(run, "meanSquaredError")).isEqualTo(0.25 * 1 + 4 + 4 * 9);
        List<String> codebook = List.of("x0,x1,x2,x3", "1,,2,3");
        assertThat(Files.readAllLines(run.resolve("codebook.csv"))).isEqualTo(codebook);
        assertThat(fmc("decode", run, scratch.file("codes.csv", "code\n0\n"))
                        .ok()
                        .out()
                        .lines())
                .isEqualTo(codebook);
        assertThat(fmc("export", run, "--format", "som-pak").ok().out()).contains("1 x 2 3");
        assertThat(fmc("export", run, "--format", "esom").ok().out()).contains("1\tNaN\t2\t3");
        fmc("export", run, "--out", scratch.path("codebook.npy")).ok();
        assertThat(lastFour(Files.readAllBytes(scratch.path("codebook.npy")))).containsExactly(1, Double.NaN, 2, 3);
        try (ZipFile model = new ZipFile(run.resolve("model.fmc").toFile())) {
            assertThat(lastFour(
                            model.getInputStream(model.getEntry("codebook.npy")).readAllBytes()))
                    .containsExactly(0.5, Double.NaN, 2, 6);
        }
        assertThat(TestFolder.column(fmc("encode", run, field, "--impute").ok().out(), "x1"))
                .containsExactly("", "");
        assertThat(fmc("report", run, field, "--out", scratch.path("report.html"))
                        .ok()
                        .err())
                .isEmpty();
        assertThat(scratch.path("report.html")).content().contains("\"centres\":[1.0,null,2.0,3.0]");
    }

    private static double[] lastFour(byte[] bytes) {
        double[] values = new double[4];
        ByteBuffer.wrap(bytes, bytes.length - 32, 32)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(values);
        return values;
    }

    @Test
    void whatNewDataHasThereChangesNoDistance() throws IOException {
        Path run = train(table(true), "transforms=unit-length");
        List<String> distance = TestFolder.column(
                fmc("encode", run, scratch.file("0.csv", "a,land,b,c\n3,,12,2\n,,,\n"))
                        .ok()
                        .out(),
                "distance");
        assertThat(distance.get(1)).isEmpty();
        for (String text :
                List.of("a,b,c\n3,12,2\n,,\n", "a,land,b,c\n3,dry,12,2\n,wet,,\n", "a,land,b,c\n3,99,12,2\n,5,,\n")) {
            assertThat(TestFolder.column(
                            fmc("encode", run, scratch.file("new.csv", text))
                                    .ok()
                                    .out(),
                            "distance"))
                    .isEqualTo(distance);
        }
        assertThat(TestFolder.column(
                        fmc("encode", train(table(true), "seed=1"), scratch.path("new.csv"), "--impute")
                                .ok()
                                .out(),
                        "land"))
                .containsExactly("99", "5");
    }

    @Test
    void aCodebookWithItIsAStartAndBranchesCountIt() throws IOException {
        Path codebook = train(table(true), "seed=1").resolve("codebook.csv");
        Path again = train(table(true), "pipeline.init=given pipeline.init.path=" + codebook + " optimiser.epochs=0");
        assertThat(TestFolder.numbers(again.resolve("codebook.csv"), "b"))
                .containsExactly(TestFolder.numbers(codebook, "b"), within(1e-9));
        Path run = scratch.run("{'data': '" + table(true) + "', 'pipeline': {'branches': ["
                + "{'name': 'p', 'columns': [0, 1], 'lattice': {'type': 'set', 'size': 2}},"
                + "{'name': 'q', 'columns': [2, 3], 'lattice': {'type': 'set', 'size': 2}}]}}");
        assertThat(TestFolder.column(run.resolve("codebook.p.csv"), "land")).containsExactly("", "");
        assertThat(TestFolder.metric(fmc("evaluate", run, table(true)), "distortion"))
                .isEqualTo(TestFolder.metric(run, "distortion"));
    }
}
