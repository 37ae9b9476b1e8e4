package fmc.study.run;

import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.run.Outcome;
import fmc.api.train.State;
import fmc.compute.simd.Simd;
import fmc.config.json.Json;
import fmc.config.registry.StageEntry;
import fmc.config.registry.Versions;
import fmc.contracts.charts.Charts;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.BoundModel;
import fmc.model.ChartInputs;
import fmc.model.GroupSummaries;
import fmc.model.GroupTables;
import fmc.model.ModelContents;
import fmc.model.files.FileContent;
import fmc.model.time.TimeTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a finished run leaves in its folder. */
final class RunFiles {
    /** With more rows, the list of a code's members is too long for a cell. */
    private static final int MOST_MEMBERS = 2000;

    private final Map<String, FileContent> files = new LinkedHashMap<>();
    private final List<String> notes;
    private final JsonObject result;
    private final Run.Finished finished;
    private final GroupSummaries summaries;

    RunFiles(Run run, Run.Finished finished) {
        this.finished = finished;
        BoundModel model = finished.model();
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
        files.put(RunFolder.EXPERIMENT, FileContent.of(run.provenance().experiment()));
        files.put(ModelContents.FILE, model.contents().archive());
        for (int b = 0; b < model.branches().size(); b++) {
            addCodebook(model.branches().get(b).qualify("codebook"), model.codebook(b));
        }
        Matrix table = model.chain().state().learned().get(State.TABLE);
        if (table != null) {
            files.put(
                    "encoder.csv",
                    FileContent.of(
                            IntStream.range(0, table.columns())
                                    .mapToObj(k -> "code" + k)
                                    .toList(),
                            table));
        }
        summaries = new GroupSummaries(model, finished.table(), finished.assignments()).amongAll(finished.everyRow());
        GroupTables all =
                Objects.requireNonNullElse(finished.everyRow(), summaries).tables();
        files.put(
                "per-code.csv",
                FileContent.of(all.perCode(
                        finished.table().id() != null && finished.table().rows().rows() <= MOST_MEMBERS)));
        if (finished.metrics().containsKey("clusters")) {
            files.put("per-cluster.csv", FileContent.of(all.medians()));
        }
        finished.agreement()
                .ifPresent(found -> files.put(
                        "per-label.csv",
                        FileContent.of(found.table(model.contents().codeLabels()))));
        if (finished.table().fileColumn() != null) {
            files.put("per-file.csv", FileContent.of(all.counts()));
        }
        summaries.knownTimeTables().ifPresent(this::addTimeTables);
        Simd.Report simd = Simd.report(model.chain().state().codebooks().stream()
                .mapToDouble(codebook ->
                        Simd.searchWork(finished.table().rows().rows(), codebook.rows(), codebook.columns()))
                .max()
                .orElse(0));
        Stream.ofNullable(simd.problem()).forEach(notes::add);
        DeviceUse.of(finished.table().rows()).ifPresent(device -> result.addProperty("device", device.deviceName()));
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
                                finished.history())
                        .asMap());
    }

    private void addTimeTables(TimeTables tables) {
        tables.byFile().forEach((name, table) -> files.put(name, FileContent.of(table)));
        if (tables.statistics().sequence() == null) {
            notes.add(TimeTables.NO_SERIES);
        }
    }

    private void addCodebook(String name, FittedTransforms.Vectors codebook) {
        files.put(name + ".csv", FileContent.of(codebook.columns(), codebook.values()));
        if (codebook.space() > 0) {
            String transform = "transforms." + (codebook.space() - 1);
            result.addProperty(name.replaceFirst("codebook", "codebookSpace"), "after " + transform);
            boolean dated = finished.model()
                    .fittedTransforms()
                    .transforms()
                    .get(codebook.space() - 1)
                    .readsDates();
            notes.add(
                    dated
                            ? name + ".csv holds anomalies, since a code has no date by which to undo " + transform
                            : name + ".csv is in the space just after " + transform
                                    + (finished.model().chain().pipeline().decodesByAdding()
                                            ? ", where the codebooks' vectors add up to a row"
                                            : ", which has no inverse for its columns"));
        }
    }

    void addStages(Collection<StageEntry> used) {
        result.add("stages", Json.of(Versions.of(used)));
    }

    void addSeconds(double load, double total) {
        result.add("seconds", Json.object("load", load, "train", finished.seconds(), "total", total));
    }

    void addVerdicts(List<Outcome.Verdict> verdicts) {
        result.add("expect", ResultJson.verdicts(verdicts));
    }

    void addReport(Charts charts, String name) {
        addReport(charts, name, null);
    }

    /**
     * Adds the report, which shows the result's claims if it has any. Its charts count the rows that the tables do, so
     * with any that were held out.
     *
     * @param study the name of the study that the run is part of, if that has a report
     */
    void addReport(Charts charts, String name, @Nullable String study) {
        JsonObject facts = ChartInputs.facts(name, finished.model(), finished.table());
        facts.add("notes", Json.of(finished.notes()));
        facts.addProperty("study", study);
        ChartInputs.addResult(result, facts);
        String views = charts.views(Objects.requireNonNullElse(finished.everyRow(), summaries)
                .chartInput(facts, finished.forCharts().get()));
        files.put(Charts.FILE, out -> charts.writePage(views, out));
    }

    RunOutput output() {
        return new RunOutput(files, result, notes);
    }
}
