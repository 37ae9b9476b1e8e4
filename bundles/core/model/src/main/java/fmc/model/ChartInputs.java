package fmc.model;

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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Presents a fit to the charts. */
public final class ChartInputs {
    private ChartInputs() {}

    /** What a page says about some rows. */
    public static JsonObject facts(String name, BoundModel fit, @Nullable Table table) {
        JsonObject facts =
                Json.object("name", name, "experiment", fit.contents().experiment());
        if (table != null) {
            facts.add("files", Json.of(table.files()));
            facts.addProperty("rows", table.rows().rows());
        }
        return facts;
    }

    /** A model goes by its file's name, or by its folder's if the file has the usual one. */
    static String nameOf(Path model) {
        Path file = model.toAbsolutePath().normalize();
        Path folder = file.resolveSibling("").getFileName();
        return String.valueOf(file.endsWith(ModelContents.FILE) && folder != null ? folder : file.getFileName());
    }

    /** A saved model alone. */
    static ChartInput bare(String name, BoundModel fit) {
        return of(facts(name, fit, null), fit, ChartInput.TrainingHistory.UNKNOWN, null, null);
    }

    /** A saved model, measured on some rows. */
    static ChartInput scored(String name, BoundModel fit, Table table, Runner runner) {
        Assignments assignments = fit.assignments(fit.admit(table.rows()));
        JsonObject facts = facts(name, fit, table);
        ModelMetrics scores = ModelMetrics.of(fit, table, assignments, runner);
        facts.add("metrics", Json.of(scores.shown()));
        facts.add("notes", Json.of(fit.notes(assignments.rows())));
        return of(
                facts,
                fit,
                ChartInput.TrainingHistory.UNKNOWN,
                rows(fit, table.rows(), assignments.rows()),
                new GroupSummaries(fit, table, assignments));
    }

    public static ChartInput of(
            JsonObject facts,
            BoundModel fit,
            ChartInput.TrainingHistory training,
            ChartInput.@Nullable Rows rows,
            ChartInput.@Nullable GroupStatistics groups) {
        List<Codebook> codebooks = new ArrayList<>();
        List<double[]> purities = new ArrayList<>();
        boolean inDataUnits = true;
        for (int b = 0; b < fit.branches().size(); b++) {
            FittedTransforms.Vectors vectors = fit.codebook(b);
            codebooks.add(fit.labelled(b, vectors));
            inDataUnits &= fit.preparation().inDataUnits(vectors.space());
            if (fit.codeLabels().hasLabels()) {
                purities.add(fit.codeLabels().labels().get(b).transpose().row(1));
            }
        }
        return new ChartInput(
                facts,
                fit.chain(),
                fit.preparation().columns(),
                codebooks,
                inDataUnits,
                vectors -> fit.preparation()
                        .back(fit.preparation().columns(), vectors)
                        .values(),
                fit.contents().layout().numbers().stream()
                        .collect(Collectors.toMap(TrainedColumns.Field::name, TrainedColumns.Field::title)),
                purities,
                fit.codeLabels().clusters(),
                training,
                rows,
                groups);
    }

    public static ChartInput.Rows rows(BoundModel fit, Dataset raw, Dataset transformed) {
        return new ChartInput.Rows(raw, transformed, fit.preparation()::apply);
    }
}
