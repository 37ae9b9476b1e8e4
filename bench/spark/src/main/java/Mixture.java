import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The data: 40 overlapping round Gaussians, as a float32 .npy file. */
final class Mixture {
    static final int ROWS = 1_000_000;
    static final int WIDTH = 50;
    private static final int HEADER = 128;

    private Mixture() {}

    static void write(Path file) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        double[][] means = new double[40][WIDTH];
        for (double[] mean : means) {
            Arrays.setAll(mean, c -> random.nextGaussian());
        }
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            String header = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + ROWS + ", " + WIDTH + "), }";
            out.write(("\u0093NUMPY\1\0" + (char) (HEADER - 10) + "\0" + "%-117s\n".formatted(header))
                    .getBytes(StandardCharsets.ISO_8859_1));
            ByteBuffer row = ByteBuffer.allocate(Float.BYTES * WIDTH).order(ByteOrder.LITTLE_ENDIAN);
            for (int r = 0; r < ROWS; r++) {
                row.clear();
                for (double centre : means[random.nextInt(means.length)]) {
                    row.putFloat((float) (centre + random.nextGaussian()));
                }
                out.write(row.array());
            }
        }
    }

    static List<double[]> read(Path file, int first, int count) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long bytes = (long) Float.BYTES * WIDTH;
            ByteBuffer values = channel.map(FileChannel.MapMode.READ_ONLY, HEADER + first * bytes, count * bytes)
                    .order(ByteOrder.LITTLE_ENDIAN);
            List<double[]> rows = new ArrayList<>();
            for (int r = 0; r < count; r++) {
                double[] row = new double[WIDTH];
                for (int c = 0; c < WIDTH; c++) {
                    row[c] = values.getFloat();
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
