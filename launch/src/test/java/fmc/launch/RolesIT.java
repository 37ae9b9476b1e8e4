package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Column roles that only whole commands can show: what {@code encode} writes is not trained on. */
class RolesIT {
    private static final int ROWS = 200;

    private final TestFolder scratch = new TestFolder();
    private final Random random = new Random(1);

    private Path table(String header, IntFunction<String> row) throws IOException {
        return MadeUp.table(scratch.path("table.csv"), header, ROWS, row);
    }

    /** Two measurements, in four groups. */
    private String pair(int row) {
        return (10 * (row % 2) + random.nextGaussian()) + "," + (10 * (row / 2 % 2) + random.nextGaussian());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--map=4x4", "--codes=6"})
    void ourOwnColumnsAreLeftOutAndTheUsersDistanceIsNot(String shape) throws IOException {
        Path data = table("a,b,site,distance", r -> pair(r) + ",s" + r % 2 + "," + random.nextDouble());
        List<String> lines = Files.readAllLines(data);
        List<String> codes = fmc("encode", scratch.train(data, shape, "--clusters", 2), data)
                .ok()
                .out()
                .lines()
                .toList();
        Path joined = table(lines.get(0) + "," + codes.get(0), r -> lines.get(r + 1) + "," + codes.get(r + 1));
        Path run = scratch.train(joined, "--codes", 2);
        assertThat(MadeUp.trainedOn(run)).containsExactly("a", "b", "distance");
        assertThat(Checkout.json(run.resolve("experiment.json"))
                        .getAsJsonObject("data")
                        .get("label")
                        .getAsString())
                .isEqualTo("site");
    }
}
