package fmc.model;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.codes.Codebook;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.config.json.Json;
import fmc.contracts.charts.ChartInput;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.labels.Assignments;
import fmc.model.labels.ClassLabels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what the charts need of a model: its codebooks, its labels and, if there are any, its rows. */
public final class ChartInputs {
    private ChartInputs() {}

    /** What a page says about some rows. */
    public static JsonObject facts(String name, BoundModel model, @Nullable Table table) {
        JsonObject facts =
                Json.object("name", name, "experiment", model.contents().experiment());
        if (model.contents().provenance().has("sparse")) {
            facts.addProperty("sparse", true);
        }
        if (table != null) {
            facts.add("files", Json.of(table.files()));
            facts.addProperty("rows", table.rows().rows());
        }
        return facts;
    }

    /** A model goes by its file's name, or by its folder's if the file has the usual one. */
    public static String nameOf(Path path) {
        Path file = path.toAbsolutePath().normalize();
        Path folder = file.resolveSibling("").getFileName();
        return String.valueOf(file.endsWith(ModelContents.FILE) && folder != null ? folder : file.getFileName());
    }

    /** A saved model alone. */
    public static ChartInput withoutRows(String name, BoundModel model) {
        return of(facts(name, model, null), model, ChartInput.TrainingHistory.UNKNOWN, null, null);
    }

    /** A saved model, measured on some rows. */
    static ChartInput withRows(String name, BoundModel model, Table table, Runner runner) {
        Assignments assignments = model.assignments(model.transformAndCheck(table.rows()));
        JsonObject facts = facts(name, model, table);
        ModelMetrics scores = ModelMetrics.of(model, table, assignments, runner);
        facts.add("metrics", Json.of(scores.shown()));
        facts.add("notes", Json.of(model.notes(assignments.rows())));
        return new GroupSummaries(model, table, assignments).chartInput(facts, ChartInput.TrainingHistory.UNKNOWN);
    }

    /** A saved model with its run's own result, over any rows, which are not scored. */
    static ChartInput withResult(String name, BoundModel model, @Nullable Table table, JsonObject result) {
        JsonObject facts = facts(name, model, table);
        addResult(result, facts);
        facts.add("notes", Objects.requireNonNullElseGet(result.get("notes"), JsonArray::new));
        ChartInput.TrainingHistory training = new ChartInput.TrainingHistory(history(result), List.of());
        return table == null
                ? of(facts, model, training, null, null)
                : new GroupSummaries(model, table, model.assignments(model.transformAndCheck(table.rows())))
                        .chartInput(facts, training);
    }

    /** Copies what a page shows of a run's result into its facts. The fingerprint says which result that was. */
    public static void addResult(JsonObject result, JsonObject facts) {
        Stream.of("rows", "expect", "fingerprint").forEach(key -> facts.add(key, result.get(key)));
        facts.add("metrics", Json.of(ClassLabels.shown(Json.numbers(result.get("metrics")))));
    }

    /** The measures of each epoch in a run's result. */
    public static List<Map<String, Double>> history(JsonObject result) {
        return result.get("history") instanceof JsonArray epochs
                ? epochs.asList().stream().map(Json::numbers).toList()
                : List.of();
    }

    public static ChartInput of(
            JsonObject facts,
            BoundModel model,
            ChartInput.TrainingHistory training,
            ChartInput.@Nullable Rows rows,
            ChartInput.@Nullable GroupStatistics groups) {
        List<Codebook> codebooks = new ArrayList<>();
        List<double[]> purities = new ArrayList<>();
        boolean inDataUnits = true;
        for (int b = 0; b < model.branches().size(); b++) {
            FittedTransforms.Vectors vectors = model.codebook(b);
            codebooks.add(model.labelledCodebook(b, vectors));
            inDataUnits &= model.fittedTransforms().inDataUnits(vectors.space());
            if (model.codeLabels().hasLabels()) {
                purities.add(model.codeLabels().labels().get(b).transpose().row(1));
            }
        }
        return new ChartInput(
                facts,
                model.chain(),
                model.fittedTransforms().columns(),
                codebooks,
                inDataUnits,
                vectors -> model.fittedTransforms()
                        .back(model.fittedTransforms().columns(), vectors)
                        .values(),
                model.contents().layout().numbers().stream()
                        .collect(Collectors.toMap(TrainedColumns.Field::name, TrainedColumns.Field::title)),
                purities,
                model.codeLabels().clusters(),
                model.codeLabels().names(),
                training,
                rows,
                groups);
    }

    public static ChartInput.Rows rows(BoundModel model, Dataset raw, Dataset transformed) {
        return new ChartInput.Rows(raw, transformed, model.fittedTransforms()::apply);
    }
}
