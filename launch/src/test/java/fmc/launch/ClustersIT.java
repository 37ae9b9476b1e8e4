package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default clusters, and how they are scored against labels from another file. */
class ClustersIT {
    private static final String ROWS = "id,size\nr1,0.5\nr2,10.5\nr3,1.5\nr4,11.5\nr5,0.25\n";
    private final TestFolder scratch = new TestFolder();

    /** Normal groups of these sizes, at the origin and at 4 along each axis, with a deviation of a half. */
    private Path mixture(int... sizes) throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("a,b,c,d,label\n");
        for (int group = 0; group < sizes.length; group++) {
            for (int row = 0; row < sizes[group]; row++) {
                for (int c = 1; c <= 4; c++) {
                    csv.append(random.nextGaussian() / 2 + (c == group ? 4 : 0)).append(',');
                }
                csv.append("group").append(group).append('\n');
            }
        }
        return scratch.file("mixture.csv", csv.toString());
    }

    @Test
    void codesBetweenGroupsTakeNoRowsFromThem() throws IOException {
        Path run = scratch.train(mixture(400, 400, 400, 400, 400), "--clusters", 5);
        assertThat(TestFolder.numbers(run.resolve("per-cluster.csv"), "count"))
                .containsExactly(400, 400, 400, 400, 400);
        assertThat(TestFolder.metric(run, "adjustedRandIndex")).isEqualTo(1);
    }

    @Test
    void autoKeepsARarePopulation() throws IOException {
        Path run = scratch.train(mixture(6000, 3000, 900, 40), "--clusters", "auto", "--scale", "shared");
        assertThat(TestFolder.numbers(run.resolve("per-cluster.csv"), "count"))
                .containsExactlyInAnyOrder(6000, 3000, 900, 40);
    }

    private Path train(Path labels, Object data) {
        return scratch.train(data, "--codes", 2, "--clusters", 2, "--labels", labels);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "B cells\nT cells\nB cells\nT cells\nUnlabeled\n",
                "\uFEFFgate\r\n\"B cells\"\r\nT cells\r\nB cells\r\nT cells\r\n\r\n",
                "\"\",\"x\"\n\"1\",\"B cells\"\n\"2\",\"T cells\"\n\"3\",\"B cells\"\n\"4\",\"T cells\"\n\"5\",NA\n\n",
                "cell;gate\nr4;T cells\nr9;NK cells\nr3;B cells\nr2;T cells\nr1;B cells"
            })
    void labelsAreReadInOrderOrById(String labels) throws IOException {
        Path run = train(scratch.file("gates.csv", labels), scratch.file("rows.csv", ROWS));
        assertThat(TestFolder.column(run.resolve("per-label.csv"), "label")).containsExactly("B cells", "T cells");
        assertThat(TestFolder.numbers(run.resolve("per-label.csv"), "weight")).containsExactly(2, 2);
        assertThat(TestFolder.metric(run, "fMeasure")).isEqualTo(1);
    }

    @Test
    void eachFileHasItsOwnLabelsAndTheSavedExperimentFindsThem() throws IOException {
        scratch.file("a.csv", ROWS);
        scratch.file("b.csv", "id,size\nr1,12.5\nr2,0.75\n");
        scratch.file("a.txt", "gate\nB\nT\nB\nT\nB\n");
        scratch.file("b.txt", "T\nB\n");
        Path run = train(scratch.path("*.txt"), scratch.path("*.csv"));
        assertThat(TestFolder.metric(run, "adjustedRandIndex")).isEqualTo(1);
        fmc("run", run.resolve("experiment.json"), "--out", scratch.path("again"))
                .ok();
        assertThat(scratch.path("again/model.fmc")).hasSameBinaryContentAs(run.resolve("model.fmc"));
        assertThat(TestFolder.column(
                        fmc("encode", run, scratch.path("b.csv")).ok().out(), "predicted"))
                .containsExactly("T", "B");
    }

    @Test
    void aModelThatWasTrainedWithoutLabelsIsScoredAgainstThem() throws IOException {
        Path rows = scratch.file("rows.csv", ROWS);
        Path run = scratch.train(rows, "--codes", 2, "--clusters", 2);
        Path labels = scratch.file("gates.txt", "B\nT\nB\nT\nT\n");
        Outcome scored = fmc("evaluate", run, rows, "--labels", labels).ok();
        assertThat(TestFolder.metric(scored, "fMeasure")).isEqualTo(0.8);
        assertThat(scored.out()).contains("\"recall\"");
        fmc("evaluate", run, rows, "--labels", labels, "--out", labels).refused("gates.txt");
        assertThat(Files.readAllLines(labels)).hasSize(5);
    }

    @Test
    void labelsThatCannotBeMatchedToTheRowsAreRefused() throws IOException {
        Path rows = scratch.file("rows.csv", ROWS);
        for (List<String> wrong : List.of(
                List.of("B\nT\nB\nT\n", "has 4 labels, but rows.csv has 5 rows"),
                List.of("B\nT\nB\nT\nB\nT\n", "has 6 labels"),
                List.of(",gate\n0,B\n1,T\n2,B\n3,T\n", "has 4 labels under the header"),
                List.of("r1,B\nr1,T\n", "two labels"),
                List.of("x1,B\nx2,T\n", "none of the ids"),
                List.of("r1,B,T\n", "line 1 has 3 cells"))) {
            fmc("train", rows, "--labels", scratch.file("gates.csv", wrong.get(0)), "--out", scratch.path("run"))
                    .refused("gates.csv", wrong.get(1));
        }
    }
}
