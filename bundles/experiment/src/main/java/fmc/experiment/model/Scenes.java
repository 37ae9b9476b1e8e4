package fmc.experiment.model;

import com.google.gson.JsonObject;
import fmc.api.codes.Codebook;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.charts.Scene;
import fmc.experiment.json.Json;
import fmc.experiment.table.Layout;
import fmc.experiment.table.Preparation;
import fmc.experiment.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Presents a fit to the charts. */
public final class Scenes {
    private Scenes() {}

    /** What a page says about some rows. */
    public static JsonObject facts(String name, Fit fit, @Nullable Table table) {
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
        return String.valueOf(file.endsWith(Contents.FILE) && folder != null ? folder : file.getFileName());
    }

    /** A saved model alone. */
    static Scene bare(String name, Fit fit) {
        return of(facts(name, fit, null), fit, Scene.Course.UNKNOWN, null, null);
    }

    /** A saved model, measured on some rows. */
    static Scene scored(String name, Fit fit, Table table, Runner runner) {
        Census census = fit.census(fit.admit(table.rows()));
        JsonObject facts = facts(name, fit, table);
        Scores scores = Scores.of(fit, table, census, runner);
        facts.add("metrics", Json.of(scores.shown()));
        facts.add("notes", Json.of(fit.notes(census.rows())));
        return of(
                facts,
                fit,
                Scene.Course.UNKNOWN,
                rows(fit, table.rows(), census.rows()),
                new Summaries(fit, table, census));
    }

    public static Scene of(
            JsonObject facts,
            Fit fit,
            Scene.Course course,
            Scene.@Nullable Rows rows,
            Scene.@Nullable Tallies tallies) {
        List<Codebook> codebooks = new ArrayList<>();
        List<double[]> purities = new ArrayList<>();
        boolean inDataUnits = true;
        for (int b = 0; b < fit.branches().size(); b++) {
            Preparation.Vectors vectors = fit.codebook(b);
            codebooks.add(fit.labelled(b, vectors));
            inDataUnits &= fit.preparation().inDataUnits(vectors.space());
            if (fit.marks().hasLabels()) {
                purities.add(fit.marks().labels().get(b).transpose().row(1));
            }
        }
        return new Scene(
                facts,
                fit.chain(),
                fit.preparation().columns(),
                codebooks,
                inDataUnits,
                vectors -> fit.preparation()
                        .back(fit.preparation().columns(), vectors)
                        .values(),
                fit.contents().layout().numbers().stream()
                        .collect(Collectors.toMap(Layout.Field::name, Layout.Field::title)),
                purities,
                fit.marks().clusters(),
                course,
                rows,
                tallies);
    }

    public static Scene.Rows rows(Fit fit, Dataset raw, Dataset transformed) {
        return new Scene.Rows(raw, transformed, fit.preparation()::apply);
    }
}
