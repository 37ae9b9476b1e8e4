package fmc.experiment.run;

import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.train.State;
import fmc.charts.Charts;
import fmc.charts.Scene;
import fmc.compute.Simd;
import fmc.experiment.files.Content;
import fmc.experiment.json.Json;
import fmc.experiment.model.Classes;
import fmc.experiment.model.Contents;
import fmc.experiment.model.Fit;
import fmc.experiment.model.GroupTables;
import fmc.experiment.model.Scenes;
import fmc.experiment.model.Summaries;
import fmc.experiment.table.Preparation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What a finished run leaves in its folder. */
final class RunFiles {
    /** With more rows, the list of a code's members is too long for a cell. */
    private static final int MOST_MEMBERS = 2000;

    private final Map<String, Content> files = new LinkedHashMap<>();
    private final List<String> notes;
    private final JsonObject result;
    private final Run.Finished finished;
    private final Summaries summaries;

    RunFiles(Run run, Run.Finished finished) {
        this.finished = finished;
        Fit fit = finished.fit();
        notes = new ArrayList<>(finished.notes());
        result = Json.object(
                "metrics",
                finished.metrics(),
                "summary",
                finished.summary(),
                "rows",
                finished.table().rows().rows(),
                "columns",
                finished.table().rows().columns());
        files.put(RunFolder.EXPERIMENT, Content.of(run.experiment()));
        files.put(Contents.FILE, fit.contents().archive());
        for (int b = 0; b < fit.branches().size(); b++) {
            addCodebook(fit.branches().get(b).qualify("codebook"), fit.codebook(b));
        }
        Matrix table = fit.chain().state().learned().get(State.TABLE);
        if (table != null) {
            files.put(
                    "encoder.csv",
                    Content.of(
                            IntStream.range(0, table.columns())
                                    .mapToObj(k -> "code" + k)
                                    .toList(),
                            table));
        }
        summaries = new Summaries(fit, finished.table(), finished.census());
        GroupTables all =
                Objects.requireNonNullElse(finished.everyRow(), summaries).tables();
        files.put(
                "per-code.csv",
                all.perCode(
                        finished.table().id() != null && finished.table().rows().rows() <= MOST_MEMBERS));
        if (finished.metrics().containsKey("clusters")) {
            files.put("per-cluster.csv", all.medians());
        }
        if (finished.table().fileColumn() != null) {
            files.put("per-file.csv", all.counts());
        }
        Simd.problem().ifPresent(notes::add);
        Simd.Report simd = Simd.report();
        result.asMap()
                .putAll(Json.object(
                                "simd",
                                simd.used(),
                                "arithmetic",
                                simd.backend(),
                                "notes",
                                notes,
                                "fingerprint",
                                run.fingerprint(),
                                "history",
                                finished.course().history())
                        .asMap());
    }

    private void addCodebook(String name, Preparation.Vectors codebook) {
        files.put(name + ".csv", Content.of(codebook.columns(), codebook.values()));
        if (codebook.space() > 0) {
            String transform = "transforms." + (codebook.space() - 1);
            result.addProperty(name.replaceFirst("codebook", "codebookSpace"), "after " + transform);
            notes.add(name + ".csv is in the space just after " + transform + ", which has no inverse for its columns");
        }
    }

    /** Adds the report, which shows the result's claims if it has any. */
    void addReport(Charts charts, String name) {
        Fit fit = finished.fit();
        JsonObject facts = Scenes.facts(name, fit, finished.table());
        facts.add("metrics", Json.of(Classes.shown(finished.metrics())));
        facts.add("notes", Json.of(finished.notes()));
        facts.add("expect", result.get("expect"));
        Scene.Rows rows =
                Scenes.rows(fit, finished.table().rows(), finished.census().rows());
        String views = charts.views(Scenes.of(facts, fit, finished.course(), rows, summaries));
        files.put(Charts.FILE, out -> charts.writePage(views, out));
    }

    Map<String, Content> files() {
        return files;
    }

    List<String> notes() {
        return notes;
    }

    JsonObject result() {
        return result;
    }
}
