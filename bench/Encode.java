import fmc.api.Matrix;
import fmc.api.run.Experiment;
import fmc.api.run.Model;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.launch.Fmc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Prints the least seconds that the Java API takes to encode a float32 .npy to so many codes: Encode FILE CODES. */
class Encode {
    public static void main(String[] arguments) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(Path.of(arguments[0]))).order(ByteOrder.LITTLE_ENDIAN);
        FloatBuffer values = file.position(10 + file.getShort(8)).asFloatBuffer();
        String header = new String(file.array(), 10, file.getShort(8), StandardCharsets.US_ASCII);
        int width = Integer.parseInt(header.replaceFirst("(?s).*\\(\\d+, (\\d+)\\).*", "$1"));
        Matrix rows = new Matrix(values.remaining() / width, width);
        Arrays.setAll(rows.values(), values::get);
        String json = """
                {"pipeline": {"lattice": {"type": "set", "size": %s}, "init": "sample"},
                 "optimiser": {"type": "batch", "epochs": 5}}""".formatted(arguments[1]);
        try (Fmc fmc = Fmc.start();
                Session session = fmc.service(Workbench.class).open()) {
            Model model = session.train(Experiment.of(json), rows);
            long least = Long.MAX_VALUE;
            for (int repeat = 0; repeat < 8; repeat++) {
                long begin = System.nanoTime();
                model.encode(rows);
                least = Math.min(least, System.nanoTime() - begin);
            }
            System.out.println(least / 1e9);
        }
    }
}
