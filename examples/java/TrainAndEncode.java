import fmc.api.Matrix;
import fmc.api.run.Experiment;
import fmc.api.run.Model;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.launch.Fmc;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;

/**
 * Designs a four-level quantiser for a Gaussian, encodes three values with it, and saves it for "fmc encode".
 *
 * <pre>java -cp lib/fmc.jar examples/java/TrainAndEncode.java</pre>
 */
public class TrainAndEncode {
    public static void main(String[] arguments) {
        Random random = new Random(1);
        double[] values = new double[1_000_000];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextGaussian();
        }
        Experiment experiment = Experiment.of("""
                {"pipeline": {"lattice": {"type": "set", "size": 4}}, "optimiser": {"epochs": 50, "tolerance": 0}}""");

        try (Fmc fmc = Fmc.start();
                Session session = fmc.service(Workbench.class).open()) {
            Model model = session.train(experiment, new Matrix(values.length, 1, values));

            double[] fresh = {-2, 0.3, 1.2};
            int[][] codes = model.encode(new Matrix(fresh.length, 1, fresh)).codes();
            Matrix restored = model.decode(codes);
            for (int row = 0; row < fresh.length; row++) {
                System.out.printf(
                        Locale.ROOT, "%.1f -> code %d -> %.3f%n", fresh[row], codes[0][row], restored.get(row, 0));
            }
            model.save(Path.of("gaussian.fmc"));
        }
    }
}
