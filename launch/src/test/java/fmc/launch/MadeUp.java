package fmc.launch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tables and arrays that tests make up, and the columns that a run made of them. */
final class MadeUp {
    private MadeUp() {}

    static Path table(Path file, String header, int rows, IntFunction<String> row) throws IOException {
        return Files.writeString(
                file, IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    /** So many cells of a line. */
    static String cells(int count, IntFunction<Object> cell) {
        return IntStream.range(0, count).mapToObj(cell).map(String::valueOf).collect(Collectors.joining(","));
    }

    /** A NumPy file of float64. */
    static Path array(Path file, int rows, IntFunction<double[]> row) throws IOException {
        return array(file, rows, Double.BYTES, row);
    }

    /** The same with values of 4 or 8 bytes. */
    static Path array(Path file, int rows, int size, IntFunction<double[]> row) throws IOException {
        List<double[]> all = IntStream.range(0, rows).mapToObj(row).toList();
        int width = all.get(0).length;
        String header = "%-117s\n"
                .formatted("{'descr': '<f" + size + "', 'fortran_order': False, 'shape': (" + rows + ", " + width
                        + "), }");
        ByteBuffer bytes = ByteBuffer.allocate(128 + size * rows * width).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(("\u0093NUMPY\1\0v\0" + header).getBytes(StandardCharsets.ISO_8859_1));
        all.stream()
                .flatMapToDouble(Arrays::stream)
                .forEach(size == Double.BYTES ? bytes::putDouble : value -> bytes.putFloat((float) value));
        return Files.write(file, bytes.array());
    }

    static List<String> trainedOn(Path run) throws IOException {
        return TestFolder.result(run).getAsJsonArray("columns").asList().stream()
                .map(name -> name.getAsString())
                .toList();
    }
}
