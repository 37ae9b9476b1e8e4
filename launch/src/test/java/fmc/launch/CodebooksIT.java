package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Product and residual quantisers, from training to the files that other programs read. */
class CodebooksIT {
    private static final int ROWS = 200;
    private static final int WIDTH = 7;
    private final TestFolder scratch = new TestFolder();
    private final double[] values = new Random(1).doubles(ROWS * WIDTH, 1, 3).toArray();

    private Path table() throws IOException {
        StringBuilder csv = new StringBuilder("a,b,c,d,e,f,g\n");
        for (int i = 0; i < values.length; i++) {
            csv.append(values[i]).append(i % WIDTH == WIDTH - 1 ? "\n" : ",");
        }
        return scratch.file("rows.csv", csv.toString());
    }

    private Path train(String options) throws IOException {
        return scratch.train(
                Stream.concat(Stream.of(table()), Stream.of(options.split(" "))).toArray());
    }

    /** The numbers of an array that a command wrote, once its header is as expected. */
    private ByteBuffer array(String name, String header, Object... command) throws IOException {
        fmc(Stream.concat(Stream.of(command), Stream.of("--out", scratch.path(name)))
                        .toArray())
                .ok();
        byte[] bytes = Files.readAllBytes(scratch.path(name));
        assertThat(new String(bytes, 0, 128, StandardCharsets.ISO_8859_1)).contains(header.split(";"));
        return ByteBuffer.wrap(bytes).position(128).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--product 3x8 --scale none",
                "--product 3x8 --scale standard",
                "--product 3x8 --rotate --scale none",
                "--product 3x8 --rotate --scale standard",
                "--residual 3x8 --scale none",
                "--residual 3x8 --scale standard"
            })
    void theCodesAndTheExportedArrayDecodeAsFmcDoes(String options) throws IOException {
        Path run = train(options);
        boolean adds = options.contains("--r");
        ByteBuffer codes = array("codes.npy", "|u1;(200, 3)", "encode", run, table());
        ByteBuffer decoded = array("rows.npy", "<f8;(200, 7)", "decode", run, scratch.path("codes.npy"));
        ByteBuffer codebooks = array("codebooks.npy", adds ? "(3, 8, 7)" : "(3, 8, 3)", "export", run);
        int width = adds ? WIDTH : 3;
        double error = 0;
        for (int r = 0; r < ROWS; r++) {
            double[] row = new double[WIDTH];
            for (int b = 0, at = 0; b < 3; b++) {
                for (int c = 0; c < width; c++) {
                    double value = codebooks.getDouble(8 * ((b * 8 + codes.get(3 * r + b)) * width + c));
                    if (!Double.isNaN(value)) {
                        row[adds ? c : at++] += value;
                    }
                }
            }
            for (int c = 0; c < WIDTH; c++) {
                assertThat(decoded.getDouble(8 * (r * WIDTH + c))).isCloseTo(row[c], within(1e-12));
                error += Math.pow(row[c] - values[r * WIDTH + c], 2) / ROWS;
            }
        }
        // Each column has a variance of 1/3.
        assertThat(error).isLessThan(0.3 * WIDTH / 3);
        if (options.contains("none")) {
            assertThat(TestFolder.metric(run, "meanSquaredError")).isCloseTo(error, within(1e-12));
            assertThat(TestFolder.metric(fmc("evaluate", run, table()), "distortion"))
                    .isCloseTo(2 * error, within(1e-12));
        }
        assertThat(TestFolder.metric(run, "rate")).isEqualTo(9);
        assertThat(scratch.run(Files.readString(run.resolve("experiment.json"))
                                .replaceFirst("\"[^\"]*rows.csv\"", "\"rows.csv\""))
                        .resolve("codebook.2.csv"))
                .hasSameTextualContentAs(run.resolve("codebook.2.csv"));
    }

    @Test
    void summandsStayBehindALogarithmButRowsAreDecodedThroughIt() throws IOException {
        Path run = train("--product 2x16 --rotate --set transforms=log --scale none");
        assertThat(TestFolder.result(run).get("codebookSpace.0").getAsString()).isEqualTo("after transforms.0");
        array("codes.npy", "(200, 2)", "encode", run, table());
        assertThat(Arrays.stream(TestFolder.numbers(
                                fmc("decode", run, scratch.path("codes.npy"))
                                        .ok()
                                        .out(),
                                "a"))
                        .average()
                        .orElseThrow())
                .isCloseTo(2, within(0.15));
    }

    @Test
    void anEmptyColumnStaysEmptyAndSpoilsNoOther() throws IOException {
        Path data = scratch.file("empty.csv", "a,b,c,d\n" + "1,,2,3\n5,,1,0\n".repeat(5));
        Path run = scratch.train(data, "--product", "2x2", "--rotate", "--scale", "none", "--columns", "a,b,c,d");
        array("codes.npy", "(10, 2)", "encode", run, data);
        String rows = fmc("decode", run, scratch.path("codes.npy")).ok().out();
        assertThat(TestFolder.column(rows, "b")).containsOnly("");
        assertThat(Arrays.copyOf(TestFolder.numbers(rows, "a"), 2)).containsExactly(new double[] {1, 5}, within(1e-9));
    }

    @Test
    void aResidualQuantiserTakesAnotherBeamAndListsItsCheapestTuples() throws IOException {
        Path run = train("--residual 4x8 --scale none");
        assertThat(TestFolder.metric(fmc("evaluate", run, table(), "--set", "pipeline.coupling.beam=1"), "distortion"))
                .isGreaterThan(TestFolder.metric(run, "distortion"));
        String codes = fmc("encode", run, table(), "--top", 2).ok().out();
        assertThat(TestFolder.column(codes, "code1.3")).isEqualTo(TestFolder.column(codes, "code.3"));
        assertThat(TestFolder.numbers(codes, "cost1")[0])
                .isCloseTo(Math.pow(TestFolder.numbers(codes, "distance")[0], 2), within(1e-12))
                .isLessThan(TestFolder.numbers(codes, "cost2")[0]);
        fmc("evaluate", run, table(), "--set", "pipeline.coupling=independent").refused("pipeline");
    }

    @Test
    void whatCannotWorkIsRefusedWithItsCure() throws IOException {
        Path out = scratch.path("refused");
        fmc("train", table(), "--product", "8", "--out", out).refused("--product", "8x256");
        fmc("train", table(), "--product", "8x4", "--out", out).refused("8 codebooks cannot share 7 columns");
        fmc("train", table(), "--rotate", "--out", out).refused("add --product");
        fmc("train", table(), "--product", "2x4", "--codes", 3, "--out", out).refused("give one");
        fmc("train", table(), "--product", "2x3", "--set", "pipeline.kernels=binary-symmetric", "--out", out)
                .refused("pipeline.kernels");
        Path run = train("--product 2x4 --rotate");
        fmc("export", run).refused("--branch", ".npy");
        array("codes.npy", "(200, 3)", "encode", train("--residual 3x4"), table());
        fmc("decode", run, scratch.path("codes.npy")).refused("has 3 where the model has 2");
        fmc("evaluate", run, table(), "--set", "pipeline.coupling=independent").refused("keep the coupling");
        fmc("evaluate", train("--product 2x4"), table(), "--set", "pipeline.coupling=rotation")
                .refused("needs training");
    }
}
