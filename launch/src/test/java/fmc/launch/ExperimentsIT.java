package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.run.Experiment;
import fmc.api.run.Model;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The language of experiments: defaults, faults, sweeps and claims. */
class ExperimentsIT {
    private static final String MAP =
            "{'data': {'path': 'IRIS'}, 'pipeline': {'lattice': {'type': 'hex', 'shape': [3, 4]}}";
    private final TestFolder scratch = new TestFolder();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pipelin=1                                  | pipelin: unknown key            | "pipeline"
            data.label=specie                          | data.label                      | species
            data.columns=species                       | data.columns                    | one-hot
            holdout=0.001                              | holdout                         | no rows
            clusters={"type":"ward","count":13}        | clusters.count                  | 12 codes
            sweep={"optimiser.epochs":[1,-1]}          | optimiser.epochs                | in the run
            expect={"metric":"snr"}                    | expect                          | atLeast
            expect={"metric":"snr","atMost":{"variant":"b"}} | expect.0                  | variant
            """)
    void aFaultNamesItsPlaceAndItsCureAndWritesNothing(String setting, String place, String cure) throws IOException {
        fmc("run", scratch.experiment(MAP + "}"), "--set", setting, "--out", scratch.path("out"))
                .refused(place, cure);
        assertThat(scratch.path("out")).doesNotExist();
    }

    @Test
    void theSavedExperimentHasEveryDefaultAndRepeatsTheRun() throws IOException {
        Path first = scratch.run(MAP + "}", "--set", "pipeline.kernels.0.sigma.to=0.7");
        JsonObject pipeline = Checkout.json(first.resolve("experiment.json")).getAsJsonObject("pipeline");
        assertThat(pipeline.toString()).contains("\"nearest\"", "\"pca\"", "\"gaussian\"", "\"to\":0.7");
        fmc("run", first.resolve("experiment.json"), "--threads", 1, "--out", scratch.path("again"))
                .ok();
        assertThat(scratch.path("again/model.fmc")).hasSameBinaryContentAs(first.resolve("model.fmc"));

        Path plain = scratch.run(MAP + "}", "--set", "pipeline.kernels=[]");
        assertThat(plain.resolve("experiment.json")).content().contains("minimum-distortion");
    }

    @Test
    void everyReferenceInTheSchemaIsDefinedAndEveryStageIsInIt() {
        String schema = fmc("schema").ok().out();
        JsonObject definitions =
                JsonParser.parseString(schema).getAsJsonObject().getAsJsonObject("$defs");
        Arrays.stream(schema.split("#/\\$defs/"))
                .skip(1)
                .forEach(rest -> assertThat(definitions.keySet()).contains(rest.substring(0, rest.indexOf('"'))));
        for (JsonElement entry :
                JsonParser.parseString(fmc("stages", "--json").ok().out()).getAsJsonArray()) {
            JsonObject stage = entry.getAsJsonObject();
            assertThat(stage.keySet()).contains("kind", "type", "bundle", "version", "parameters");
            assertThat(definitions.get(stage.get("kind").getAsString()).toString())
                    .contains("\"const\":" + stage.get("type"));
        }
        assertThat(fmc("stages", "gaussian").ok().out()).contains("sigma", "number above 0; default 1");
    }

    @Test
    void aSweepRunsEveryCombinationAndAClaimMustHoldInAll() throws IOException {
        Path experiment = scratch.experiment("""
                {'data': {'type': 'inline', 'rows': [0, 2, 10, 12]}, 'pipeline': {'lattice': {'type': 'set', 'size': 1}},
                 'variants': {'one': {}, 'two': {'pipeline.lattice.size': 2}}, 'sweep': {'seed': [1, 2, 3]},
                 'expect': [{'metric': 'meanSquaredError', 'variant': 'one', 'near': {'variant': 'two', 'times': 26}, 'within': 1e-9},
                            {'claim': 'small', 'metric': 'meanSquaredError', 'atMost': 2}]}""");
        Outcome outcome = fmc("run", experiment, "--out", scratch.path("out")).exits(3);
        assertThat(outcome.out())
                .contains("FAILS   small [one, seed=2]", "expected at most 2, measured 26", "6 of 9 claims hold");
        assertThat(TestFolder.numbers(scratch.path("out/sweep.csv"), "meanSquaredError"))
                .containsExactly(26, 1, 26, 1, 26, 1);
        assertThat(TestFolder.column(scratch.path("out/sweep.csv"), "seed"))
                .containsExactly("1", "1", "2", "2", "3", "3");

        fmc("run", experiment, "--out", scratch.path("out"), "--force", "--set", "sweep.seed=[1]", "--set", "expect=[]")
                .ok();
        assertThat(scratch.path("out").toFile().list())
                .containsExactlyInAnyOrder(
                        "run-1", "run-2", "sweep.csv", "result.json", "experiment.json", "report.html");
    }

    @Test
    void aClaimAboutAMissingMetricFails() throws IOException {
        Path experiment = scratch.experiment(MAP + ", 'expect': [{'metric': 'snrr', 'atLeast': 0}]}");
        assertThat(fmc("run", experiment, "--out", scratch.path("out")).exits(3).out())
                .contains("did you mean \"snr\"");
    }

    @Test
    void severalExperimentsAreAllCheckedBeforeAnyRuns() throws IOException {
        Path good = scratch.experiment(MAP + "}");
        fmc("run", good, scratch.experiment(MAP + ", 'sed': 1}"), "--out", scratch.path("out"))
                .refused("experiment1.json", "seed");
        assertThat(scratch.path("out")).doesNotExist();
        fmc("run", good, good, "--out", scratch.path("out")).ok();
        assertThat(scratch.path("out").toFile().list()).containsExactlyInAnyOrder("experiment0", "experiment0-2");
    }

    @Test
    void givenVectorsAreInTheDataUnitsAlsoInBranches() throws IOException {
        scratch.file("rows.csv", "a,b\n0.5,100\n1,300\n4,200\n");
        scratch.file("start.csv", "b,a\n150,1\n250,3\n");
        String branch =
                "{'name': '%s', 'columns': '%1$s', 'lattice': {'type': 'set', 'size': 2}, 'init': {'type': 'given', %s}}";
        Path run = scratch.run(
                "{'data': 'rows.csv', 'transforms': 'standardise', 'optimiser': {'epochs': 0}, 'pipeline': {'branches': ["
                        + branch.formatted("a", "'vectors': [1, 3]") + ", "
                        + branch.formatted("b", "'path': 'start.csv'") + "]}}");
        Files.delete(scratch.path("start.csv"));
        assertThat(TestFolder.numbers(run.resolve("codebook.a.csv"), "a"))
                .containsExactly(new double[] {1, 3}, within(1e-9));
        String decoded = fmc("decode", run, scratch.file("codes.csv", "code.b,code.a\n1,0\n"))
                .ok()
                .out();
        assertThat(TestFolder.numbers(decoded, "a")[0]).isCloseTo(1, within(1e-9));
        assertThat(TestFolder.numbers(decoded, "b")[0]).isCloseTo(250, within(1e-9));
    }

    @Test
    void aCodebookStopsAtATransformWithNoInverseAndSaysSo() throws IOException {
        Path run = scratch.run(MAP + ", 'transforms': ['unit-length', 'standardise']}");
        assertThat(TestFolder.result(run).get("codebookSpace").getAsString()).isEqualTo("after transforms.0");
        assertThat(Arrays.stream(TestFolder.numbers(run.resolve("codebook.csv"), "sepal length")))
                .allMatch(x -> x > 0.6 && x < 0.9);
        fmc("encode", run, TestFolder.IRIS, "--impute").refused("transforms.0", "no inverse");
    }

    @Test
    void aProgramTrainsEncodesAndDecodesInMemory() {
        try (Session session =
                Embedded.shared().framework().service(Workbench.class).open()) {
            Experiment experiment = Experiment.of(
                    "{\"transforms\": \"range\", \"pipeline\": {\"lattice\": {\"type\": \"set\", \"size\": 2}}}");
            session.train(experiment, new Matrix(4, 1, new double[] {0, 2, 10, 12}))
                    .save(scratch.path("model.fmc"));
            Model model = session.load(scratch.path("model.fmc"), List.of());
            int[][] codes = model.encode(new Matrix(3, 1, new double[] {9, Double.NaN, 3}))
                    .codes();
            assertThat(codes[0][1]).isEqualTo(-1);
            Matrix decoded = model.decode(codes);
            assertThat(new double[] {decoded.get(0, 0), decoded.get(2, 0)})
                    .containsExactly(new double[] {11, 1}, within(1e-12));
            assertThatThrownBy(() -> model.encode(new Matrix(1, 2))).isInstanceOf(InputException.class);
        }
    }
}
