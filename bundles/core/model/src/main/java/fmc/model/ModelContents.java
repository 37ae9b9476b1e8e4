package fmc.model;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.codes.CodeStatistics;
import fmc.api.source.Transform;
import fmc.api.train.State;
import fmc.config.json.Json;
import fmc.ingest.table.TrainedColumns;
import fmc.ingest.table.TrainedColumnsJson;
import fmc.model.files.ModelArchive;
import fmc.model.labels.CodeLabels;
import fmc.model.labels.StatisticsArrays;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a model's file holds.
 *
 * @param experiment the resolved experiment
 * @param constants the columns that did not vary in training
 * @param empty the columns that had no value in training
 * @param branches their names; one empty name if there are none
 * @param matrices the numbers of the files that the experiment names
 * @param statistics what the training rows say about the first branch's codes; null if the model does not keep it
 * @param provenance the stages' bundles, and the data's digest
 */
public record ModelContents(
        JsonObject experiment,
        TrainedColumns layout,
        List<String> constants,
        List<String> empty,
        List<Transform.Learned> transforms,
        List<String> branches,
        State state,
        Map<String, MatrixFile> matrices,
        CodeLabels codeLabels,
        @Nullable CodeStatistics statistics,
        JsonObject provenance)
        implements Serializable {
    private static final String KIND = "model";

    /** The name of a model in a run's folder. */
    public static final String FILE = KIND + ".fmc";

    ModelContents with(CodeLabels other) {
        return new ModelContents(
                experiment,
                layout,
                constants,
                empty,
                transforms,
                branches,
                state,
                matrices,
                other,
                statistics,
                provenance);
    }

    ModelContents withSetting(String key, JsonElement value) {
        JsonObject changed = experiment.deepCopy();
        changed.add(key, value);
        return new ModelContents(
                changed,
                layout,
                constants,
                empty,
                transforms,
                branches,
                state,
                matrices,
                codeLabels,
                statistics,
                provenance);
    }

    ModelContents with(CodeStatistics other) {
        return new ModelContents(
                experiment,
                layout,
                constants,
                empty,
                transforms,
                branches,
                state,
                matrices,
                codeLabels,
                other,
                provenance);
    }

    /** The experiment, the statistics and the provenance are for the file, and stay behind when a model goes to a cluster's rows. */
    private Object writeReplace() {
        return new PortableContents(layout, constants, empty, transforms, branches, state, codeLabels);
    }

    private record PortableContents(
            TrainedColumns layout,
            List<String> constants,
            List<String> empty,
            List<Transform.Learned> transforms,
            List<String> branches,
            State state,
            CodeLabels codeLabels)
            implements Serializable {
        private Object readResolve() {
            return new ModelContents(
                    new JsonObject(),
                    layout,
                    constants,
                    empty,
                    transforms,
                    branches,
                    state,
                    Map.of(),
                    codeLabels,
                    null,
                    new JsonObject());
        }
    }

    public ModelArchive archive() {
        ModelArchive archive = new ModelArchive(KIND);
        JsonObject document = archive.document();
        document.add("experiment", experiment);
        document.add("columns", TrainedColumnsJson.write(layout));
        document.add("constants", Json.of(constants));
        document.add("empty", Json.of(empty));
        document.add("branches", Json.of(branches));
        for (int b = 0; b < branches.size(); b++) {
            archive.put(
                    qualified("codebook", branches.get(b)), state.codebooks().get(b));
        }
        archive.putAll("learned/", state.learned());
        JsonArray words = new JsonArray();
        for (Transform.Learned learned : transforms) {
            archive.putAll("transforms/" + words.size() + "/", learned.numbers());
            words.add(Json.of(new TreeMap<>(learned.words())));
        }
        document.add("transforms", words);
        JsonArray files = new JsonArray();
        matrices.forEach((path, matrix) -> {
            archive.put("files/" + files.size(), matrix.values());
            files.add(Json.object("path", path, "columns", matrix.columns(), "rows", matrix.rows()));
        });
        document.add("files", files);
        document.add("classes", Json.of(codeLabels.classes()));
        for (int b = 0; b < codeLabels.labels().size(); b++) {
            archive.put(
                    qualified("labels", branches.get(b)), codeLabels.labels().get(b));
        }
        if (codeLabels.hasClusters()) {
            archive.put(
                    "clusters",
                    new Matrix(
                            codeLabels.clusters().length,
                            1,
                            Arrays.stream(codeLabels.clusters())
                                    .asDoubleStream()
                                    .toArray()));
        }
        if (statistics != null) {
            StatisticsArrays.put(statistics, archive);
        }
        if (codeLabels.hasNames()) {
            document.add("clusterNames", Json.of(codeLabels.names()));
        }
        document.add("provenance", provenance);
        return archive;
    }

    static ModelContents read(Path file) {
        return ModelArchive.read(file, KIND, ModelContents::of);
    }

    static ModelContents read(byte[] bytes) {
        return ModelArchive.read(bytes, KIND, ModelContents::of);
    }

    private static ModelContents of(ModelArchive archive) {
        JsonObject document = archive.document();
        List<String> branches = Json.strings(document.get("branches"));
        Function<String, List<Matrix>> perBranch = name -> branches.stream()
                .map(branch -> archive.array(qualified(name, branch)))
                .toList();
        List<Transform.Learned> transforms = new ArrayList<>();
        for (JsonElement fitted : document.getAsJsonArray("transforms")) {
            Map<String, List<String>> words = new TreeMap<>();
            fitted.getAsJsonObject().asMap().forEach((name, list) -> words.put(name, Json.strings(list)));
            transforms.add(new Transform.Learned(archive.under("transforms/" + transforms.size() + "/"), words));
        }
        Map<String, MatrixFile> matrices = new TreeMap<>();
        for (JsonElement entry : document.getAsJsonArray("files")) {
            JsonObject file = entry.getAsJsonObject();
            matrices.put(
                    file.get("path").getAsString(),
                    new MatrixFile(
                            Json.strings(file.get("columns")),
                            archive.array("files/" + matrices.size()),
                            file.has("rows") ? Json.strings(file.get("rows")) : List.of()));
        }
        List<String> classes = Json.strings(document.get("classes"));
        int[] clusters = archive.under("clusters").isEmpty()
                ? new int[0]
                : Arrays.stream(archive.array("clusters").values())
                        .mapToInt(c -> (int) c)
                        .toArray();
        return new ModelContents(
                document.get("experiment").getAsJsonObject(),
                TrainedColumnsJson.read(document.getAsJsonObject("columns")),
                document.has("constants") ? Json.strings(document.get("constants")) : List.of(),
                document.has("empty") ? Json.strings(document.get("empty")) : List.of(),
                transforms,
                branches,
                new State(perBranch.apply("codebook"), archive.under("learned/")),
                matrices,
                new CodeLabels(
                        classes,
                        classes.isEmpty() ? List.of() : perBranch.apply("labels"),
                        clusters,
                        document.has("clusterNames") ? Json.strings(document.get("clusterNames")) : List.of()),
                StatisticsArrays.read(archive),
                document.get("provenance").getAsJsonObject());
    }

    private static String qualified(String thing, String branch) {
        return branch.isEmpty() ? thing : thing + "." + branch;
    }
}
