package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Inputs for the Spark tests, and the comparison of two runs. */
final class SparkFiles {
    private SparkFiles() {}

    /** Four clusters in four columns, with gaps, an id and a label. */
    static void csv(Path file, int rows) throws IOException {
        Random random = new Random(rows);
        StringBuilder text = new StringBuilder("id,a,b,c,d,kind\n");
        for (int r = 0; r < rows; r++) {
            int kind = random.nextInt(4);
            text.append("r").append(rows).append('-').append(r);
            for (int c = 1; c <= 4; c++) {
                text.append(',').append(random.nextInt(50) == 0 ? "" : (float) (kind * c + random.nextGaussian()));
            }
            text.append(",k").append(kind).append('\n');
        }
        Files.writeString(file, text);
    }

    static void npy(Path file, int rows, int width) throws IOException {
        String header = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + rows + ", " + width + "), }";
        ByteBuffer bytes = ByteBuffer.allocate(128 + 4 * rows * width).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1)).putShort((short) 118);
        bytes.put(("%-117s\n".formatted(header)).getBytes(StandardCharsets.US_ASCII));
        for (Random random = new Random(1); bytes.hasRemaining(); ) {
            bytes.putFloat((float) random.nextGaussian() + random.nextInt(3));
        }
        Files.write(file, bytes.array());
    }

    /** JSON with single quotes. */
    static void json(Path file, String text) throws IOException {
        Files.writeString(file, text.replace('\'', '"'));
    }

    static List<Path> list(Path folder, String pattern) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .sorted()
                    .toList();
        }
    }

    /** The same files, and the same codebooks and metrics within 10⁻⁶. */
    static void assertSameRun(Path found, Path expected) throws IOException {
        assertThat(list(found, ".*"))
                .map(Path::getFileName)
                .isEqualTo(list(expected, ".*").stream().map(Path::getFileName).toList());
        assertThat(list(expected, "codebook.*")).isNotEmpty();
        for (Path codebook : list(expected, "codebook.*")) {
            assertThat(numbers(found.resolve(codebook.getFileName())))
                    .as("%s", codebook)
                    .containsExactly(numbers(codebook), within(1e-6));
        }
        JsonObject result = Checkout.json(found.resolve("result.json"));
        JsonObject local = Checkout.json(expected.resolve("result.json"));
        assertThat(result.get("rows")).isEqualTo(local.get("rows"));
        JsonObject metrics = result.getAsJsonObject("metrics");
        assertThat(metrics.keySet()).isEqualTo(local.getAsJsonObject("metrics").keySet());
        local.getAsJsonObject("metrics")
                .asMap()
                .forEach((name, value) -> assertThat(metrics.get(name).getAsDouble())
                        .as("%s of %s", name, found)
                        .isCloseTo(value.getAsDouble(), within(1e-6)));
    }

    private static double[] numbers(Path codebook) throws IOException {
        return Files.readAllLines(codebook).stream()
                .skip(1)
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
