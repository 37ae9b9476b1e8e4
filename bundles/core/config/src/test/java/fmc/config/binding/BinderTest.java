package fmc.config.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Scheduled;
import fmc.api.chain.Pipeline;
import fmc.api.data.Runner;
import fmc.api.run.Fence;
import fmc.api.train.Optimiser;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.config.registry.StageEntry;
import fmc.config.registry.Stages;
import fmc.data.csv.Csv;
import fmc.data.text.Arff;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Nearest;
import fmc.errors.Euclidean;
import fmc.kernels.Gaussian;
import fmc.lattices.CodeSet;
import fmc.lattices.Hex;
import fmc.optimiser.Batch;
import fmc.optimiser.start.Given;
import fmc.optimiser.start.KMeansPlusPlus;
import fmc.optimiser.start.PcaInitialiser;
import fmc.plugins.BundleOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.framework.Version;

/** JSON becomes stages and settings, and a fault is reported at its place, with its cure. */
class BinderTest {
    private static final String MAP =
            "{'data': 'rows.csv', 'optimiser': {'type': 'batch'}, 'pipeline': {'lattice': {'type': 'hex', 'shape': [3, 4]}}}";

    @TempDir
    Path folder;

    record Plan(DataSettings data, Scheduled<Pipeline> pipeline, Optimiser optimiser) {}

    private static StageEntry builtIn(Kind kind, String type, Class<? extends Record> stage, String... extensions) {
        String bundle = stage.getPackageName().replaceFirst("(fmc\\.\\w+).*", "$1");
        return new StageEntry(
                kind,
                type,
                List.of(extensions),
                bundle,
                new Version("1.0.0"),
                BundleOrigin.BUILT_IN,
                bundle,
                () -> stage);
    }

    private Binder.Resolved<Plan> bind(Fence fence, String... settings) {
        Stages stages = new Stages(
                List.of(
                        builtIn(Kind.SOURCE, "csv", Csv.class, "csv"),
                        builtIn(Kind.SOURCE, "arff", Arff.class, "arff"),
                        builtIn(Kind.LATTICE, "hex", Hex.class),
                        builtIn(Kind.LATTICE, "set", CodeSet.class),
                        builtIn(Kind.KERNEL, "gaussian", Gaussian.class),
                        builtIn(Kind.ENCODER, "nearest", Nearest.class),
                        builtIn(Kind.ENCODER, "minimum-distortion", MinimumDistortion.class),
                        builtIn(Kind.ERROR, "euclidean", Euclidean.class),
                        builtIn(Kind.INITIALISER, "pca", PcaInitialiser.class),
                        builtIn(Kind.INITIALISER, "kmeans++", KMeansPlusPlus.class),
                        builtIn(Kind.INITIALISER, "given", Given.class),
                        builtIn(Kind.OPTIMISER, "batch", Batch.class)),
                () -> {});
        JsonObject document = Json.parseObject(MAP.replace('\'', '"'), "map.json");
        Stream.of(settings).map(Setting::parse).forEach(setting -> setting.applyTo(document));
        return new Binder(stages, Runner.serial(), folder, fence, new Pipes()).bind(Plan.class, document, "");
    }

    private Binder.Resolved<Plan> bind(String... settings) {
        return bind(Fence.NONE, settings);
    }

    private static String saved(Binder.Resolved<Plan> plan, String key) {
        return plan.json()
                .getAsJsonObject()
                .getAsJsonObject("pipeline")
                .get(key)
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pipeline.lattice.shap=3                    | pipeline.lattice.shap           | "shape"
            pipeline.kernels=["gausian"]               | pipeline.kernels.0              | "gaussian"
            data.lable=species                         | data.lable                      | "label"
            pipeline.kernels.0.sigma=-1                | pipeline.kernels.0.sigma        | above 0
            pipeline.kernels.0.sigma.to=0              | pipeline.kernels.0.sigma.to     | above 0
            pipeline.kernels.3.sigma=1                 | pipeline.kernels.3.sigma        | count from 0
            pipeline.lattice.shape=[1000000,1000000]   | pipeline.lattice.shape          | codes
            pipeline.lattice.bundle=other              | pipeline.lattice                | fmc.lattices
            pipeline.lattice.version=[9,10)            | pipeline.lattice                | version
            pipeline.init={"type":"given","vectors":[[1,2],[3]]} | pipeline.init.vectors.1 | equally long
            optimiser.epochs=1.5                       | optimiser.epochs                | whole number
            optimiser.epochs=1e12                      | optimiser.epochs                | at most
            data={"path":["a.csv","b.arff"]}           | data.path                       | one format
            data={"path":"a.doc"}                      | a.doc                           | data.type
            """)
    void aFaultNamesItsPlaceAndItsCure(String setting, String place, String cure) {
        assertThatThrownBy(() -> bind("data={\"path\": \"rows.csv\"}", setting))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(place, cure);
    }

    @Test
    void aMapAloneIsAKohonenMapAndASetIsAQuantiser() {
        Binder.Resolved<Plan> map = bind("pipeline.kernels.0.sigma.to=0.7");
        assertThat(saved(map, "encoder")).contains("nearest");
        assertThat(saved(map, "init")).contains("pca");
        assertThat(saved(map, "kernels")).contains("gaussian", "\"to\":0.7");
        assertThat(saved(bind("pipeline.kernels=[]"), "encoder")).contains("minimum-distortion");

        Binder.Resolved<Plan> set = bind("pipeline.lattice={\"type\": \"set\", \"size\": 5}");
        assertThat(saved(set, "kernels")).isEqualTo("[]");
        assertThat(saved(set, "init")).contains("kmeans++");
    }

    @ParameterizedTest
    @CsvSource({"exponential, 2", "linear, 2.5"})
    void aScheduleRemakesItsStageAtEachProgress(String curve, double halfway) {
        Scheduled<Pipeline> pipeline = bind("pipeline.kernels.0.sigma={\"from\": 4, \"to\": 1, \"curve\": \"" + curve
                        + "\"}")
                .value()
                .pipeline();
        assertThat(Stream.of(0.0, 0.5, 1.0)
                        .mapToDouble(progress -> ((Gaussian) pipeline.at(progress)
                                        .branches()
                                        .get(0)
                                        .kernels()
                                        .get(0))
                                .sigma())
                        .toArray())
                .containsExactly(new double[] {4, halfway, 1}, within(1e-12));
    }

    @Test
    void theResolvedJsonBindsToItself() {
        JsonObject resolved = bind().json().getAsJsonObject();
        String[] whole = resolved.keySet().stream()
                .map(key -> key + "=" + resolved.get(key))
                .toArray(String[]::new);
        assertThat(bind(whole).json()).isEqualTo(resolved);
    }

    @Test
    void aPatternIsRelativeToTheExperimentAndEachFileIsReadOnce() throws IOException {
        Path b = Files.writeString(folder.resolve("b.csv"), "1");
        Path a = Files.writeString(folder.resolve("a.csv"), "1");
        DataSettings data = bind("data=[\"*.csv\", \"a.csv\"]").value().data();
        assertThat(data.files()).containsExactly(a, b);
        assertThat(data.sources()).hasOnlyElementsOfType(Csv.class);
    }

    @Test
    void aPathOutsideTheFenceIsRefused() throws IOException {
        Fence inner = Fence.around(Files.createDirectory(folder.resolve("inner")));
        assertThatThrownBy(() -> bind(inner))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("data.path", "rows.csv");
    }
}
