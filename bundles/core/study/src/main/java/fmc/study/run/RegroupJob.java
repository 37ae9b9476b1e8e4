package fmc.study.run;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.codes.Clusterer;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.run.Regrouping;
import fmc.api.run.Reservation;
import fmc.config.binding.Binder;
import fmc.config.binding.Pipes;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.contracts.charts.Charts;
import fmc.contracts.server.MovedRuns;
import fmc.ingest.table.Table;
import fmc.model.BoundModel;
import fmc.model.ChartInputs;
import fmc.model.ModelContents;
import fmc.model.ModelLoader;
import fmc.model.OpenModel;
import fmc.model.SessionServices;
import fmc.model.files.FileContent;
import fmc.model.labels.ClusterEditor;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a run's folder for a saved model with other clusters. Its experiment says how they were made. */
public final class RegroupJob implements Job {
    private static final String KEY = "clusters";
    private static final String EDITED = "given";
    private static final String DEFAULT = "populations";

    private final SessionServices services;
    private final BoundModel model;
    private final List<String> notes;

    /** The model's experiment, with the data's files where the run found them. */
    private final Experiment experiment;

    /** The result of the run that trained the model; empty for a model alone. */
    private final JsonObject earlier;

    public RegroupJob(Path path, Regrouping change, SessionServices services) {
        this.services = services;
        OpenModel saved = ModelLoader.load(path, List.of(), services);
        if (saved.model().branches().size() > 1) {
            throw new InputException(
                    path.toString(),
                    "has a codebook for each branch, and clusters group one; regroup a model without branches");
        }
        notes = new ArrayList<>(saved.notes());
        Binder.Resolved<Clusterer> stage =
                services.binder().bind(Clusterer.class, stage(saved.model().contents(), change), KEY);
        model = saved.model().regrouped(stage.value(), stage.json());
        Path folder = saved.origin().get(0).toAbsolutePath().resolveSibling("");
        boolean inRun = saved.origin().get(0).endsWith(ModelContents.FILE);
        earlier = new RunFolder(folder).result().filter(result -> inRun).orElseGet(JsonObject::new);
        JsonObject document = model.contents().experiment().deepCopy();
        Path own = folder.resolve(RunFolder.EXPERIMENT);
        if (inRun
                && Files.isRegularFile(own)
                && Json.parseObject(
                                        MovedRuns.followed(
                                                        Experiment.read(
                                                                services.fence().admit(own)),
                                                        services.fence())
                                                .json(),
                                        own.toString())
                                .get("data")
                        instanceof JsonObject data
                && data.has("path")) {
            Stream.of("path", "labels")
                    .filter(data::has)
                    .forEach(key -> document.getAsJsonObject("data").add(key, data.get(key)));
        }
        experiment = new Experiment(ChartInputs.nameOf(saved.origin().get(0)), Json.print(document), folder, List.of());
    }

    /** The clusterer that makes the change, as JSON. */
    private JsonElement stage(ModelContents saved, Regrouping change) {
        if (change instanceof Regrouping.Anew anew) {
            return stage(saved.experiment().get(KEY), anew);
        }
        ClusterEditor editor = new ClusterEditor(saved.codeLabels(), (Regrouping.Edit) change);
        editor.renumbering().ifPresent(notes::add);
        return Json.object("type", EDITED, "codes", editor.clusters(), "names", editor.names());
    }

    private static JsonElement stage(@Nullable JsonElement own, Regrouping.Anew anew) {
        JsonObject stage = own instanceof JsonObject object
                ? object.deepCopy()
                : Json.object("type", Objects.requireNonNullElse(own, Json.of(DEFAULT)));
        JsonObject document =
                Json.object(KEY, Json.of(EDITED).equals(stage.get("type")) ? Json.object("type", DEFAULT) : stage);
        for (String text : anew.settings()) {
            Setting setting = Setting.parse(text);
            if (!setting.root().equals(KEY)) {
                throw new InputException(
                        setting.path(), "cannot change without training; set something under \"clusters\"");
            }
            setting.applyTo(document);
        }
        if (anew.count() != null) {
            new Setting(KEY + ".count", anew.count() == 0 ? JsonNull.INSTANCE : Json.of(anew.count()))
                    .applyTo(document);
        }
        return document.get(KEY);
    }

    @Override
    public int runs() {
        return 1;
    }

    @Override
    public String experiment() {
        return experiment.json();
    }

    /** The change was checked when this was made, and it needs no rows. */
    @Override
    public void check(Listener listener) {
        notes.forEach(listener::note);
    }

    @Override
    public void checkFolder(Path folder, Reuse reuse) {
        if (reuse == Reuse.RESUME) {
            throw new InputException("regrouping trains nothing, so there is nothing to resume; leave out --resume");
        }
        services.reservations().requireFree(folder);
        new RunFolder(services.fence().admit(folder)).check(reuse, false);
    }

    @Override
    public Outcome run(Path folder, Reuse reuse, Listener listener) {
        Reservation held = services.reservations().reserve(services.fence().admit(folder));
        try (held) {
            checkFolder(folder, reuse);
            check(listener);
            long began = System.nanoTime();
            String name = ChartInputs.nameOf(folder);
            Optional<TrainingData> data = trainingData(listener);
            RunOutput output = data.map(found -> withRows(found, name)).orElseGet(() -> withoutRows(name));
            output.result().add("seconds", Json.object("total", (System.nanoTime() - began) / 1e9));
            new RunFolder(folder)
                    .commit(
                            output.files(),
                            List.of(),
                            output.result(),
                            data.map(found ->
                                            found.trial().plan().data().inputs().toList())
                                    .orElse(List.of()));
            return new Outcome(List.of(ResultJson.outcome("", folder, output.result())), List.of());
        }
    }

    private record TrainingData(Trial trial, Run run) {}

    /** The rows that the model was trained on, read in this process whatever engine trained it. */
    private Optional<TrainingData> trainingData(Listener listener) {
        String problem = "it came through a pipe";
        try {
            if (!readsPipe()) {
                Trial trial = new Study(experiment, services::binder).trials().get(0);
                RunPlan plan = trial.plan();
                Table table =
                        services.reader().forTraining(plan.data(), plan.transforms(), plan.seed(), services.runner());
                Run run = new Run(trial, table, services);
                if (run.provenance()
                        .toJson()
                        .get("digest")
                        .equals(model.contents().provenance().get("digest"))) {
                    return Optional.of(new TrainingData(trial, run));
                }
                problem = "it has changed";
            }
        } catch (InputException e) {
            problem = e.getMessage();
        }
        listener.note("the tables of counts and medians are left out, since the training data cannot be read again ("
                + problem + "); \"fmc encode\" and \"fmc report\" make them from any data");
        return Optional.empty();
    }

    /** Reading it again would wait for input that does not come. */
    private boolean readsPipe() {
        JsonElement paths = Json.parseObject(experiment.json(), RunFolder.EXPERIMENT)
                .getAsJsonObject("data")
                .get("path");
        return (paths instanceof JsonArray list ? list.asList().stream() : Stream.ofNullable(paths))
                .map(Json::plain)
                .anyMatch(path -> path.equals(Pipes.DASH)
                        || Pipes.isPipe(experiment.base().resolve(path)));
    }

    private RunOutput withRows(TrainingData data, String name) {
        RunFiles files = new RunFiles(data.run(), data.run().finishAgain(model, ChartInputs.history(earlier)));
        files.addStages(data.trial().binder().used());
        Charts charts = services.charts();
        if (charts != null && data.trial().plan().report()) {
            files.addReport(charts, name);
        }
        return files.output();
    }

    private RunOutput withoutRows(String name) {
        Map<String, FileContent> files = new LinkedHashMap<>();
        files.put(RunFolder.EXPERIMENT, FileContent.of(Json.parse(experiment.json(), RunFolder.EXPERIMENT)));
        files.put(ModelContents.FILE, model.contents().archive());
        files.put(
                "codebook.csv",
                FileContent.of(model.codebook(0).columns(), model.codebook(0).values()));
        Charts charts = services.charts();
        if (charts != null) {
            String views = charts.views(ChartInputs.withoutRows(name, model));
            files.put(Charts.FILE, out -> charts.writePage(views, out));
        }
        JsonObject result = Json.object(
                "metrics", Map.of(KEY, model.contents().codeLabels().clusterCount()),
                "summary", Map.of(KEY, KeyFigures.CLUSTERS),
                "rows", model.contents().provenance().get("rows"),
                "columns", model.contents().layout().columns(),
                "history", earlier.get("history"));
        return new RunOutput(files, result, List.of());
    }
}
