package fmc.experiment.run;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.charts.Charts;
import fmc.experiment.files.Content;
import fmc.experiment.json.Json;
import fmc.experiment.model.Classes;
import fmc.experiment.model.Workshop;
import fmc.experiment.plan.Plan;
import fmc.experiment.plan.Study;
import fmc.experiment.plan.Trial;
import fmc.experiment.registry.StageEntry;
import fmc.experiment.registry.Versions;
import fmc.experiment.table.Digest;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The folder of a study with several runs: where each run goes, and the files about them all. */
record StudyFolder(String name, Study study, Trials trials, Workshop workshop) {
    private int runs() {
        return study.trials().size();
    }

    String fingerprint() {
        return Digest.of(study.document().toString());
    }

    List<StageEntry> stages() {
        return study.trials().stream()
                .flatMap(trial -> trial.binder().used().stream())
                .toList();
    }

    /** Variants go by their names where those are fit for folders; other runs are numbered. */
    List<String> subfolders() {
        List<String> names = study.trials().stream().map(Trial::name).toList();
        boolean fit = names.stream().allMatch(name -> name.matches("\\w[\\w-]{0,63}"))
                && names.stream()
                                .map(name -> name.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        == names.size();
        String format = "run-%0" + Integer.toString(runs()).length() + "d";
        return fit || study.isSingle()
                ? names
                : IntStream.rangeClosed(1, runs())
                        .mapToObj(n -> String.format(Locale.ROOT, format, n))
                        .toList();
    }

    /** A study in which a run failed gets no report. */
    void write(Path folder, Outcome outcome, boolean whole, Listener listener) {
        List<String> subfolders = subfolders();
        SweepFiles sweep = new SweepFiles(study, outcome.runs(), subfolders);
        JsonObject result = Json.object(
                "runs",
                sweep.runs(),
                "expect",
                Trials.verdicts(outcome.verdicts()),
                "fingerprint",
                fingerprint(),
                "stages",
                Versions.of(stages()));
        Map<String, Content> files =
                new TreeMap<>(Map.of(RunFolder.EXPERIMENT, Content.of(study.document()), "sweep.csv", sweep));
        Charts charts = workshop.charts();
        if (charts != null && whole && study.plans().stream().anyMatch(Plan::report)) {
            String views = charts.views(overview(result, listener));
            files.put(Charts.FILE, out -> charts.writePage(views, out));
        }
        new RunFolder(folder).commit(files, subfolders, result, trials.inputs());
    }

    /** What the study's own report shows. */
    private JsonObject overview(JsonObject result, Listener listener) {
        List<String> notes = runs() <= Trials.MOST_REPORTS
                ? List.of()
                : List.of("the runs of a study with more than " + Trials.MOST_REPORTS
                        + " have no reports of their own; fmc report makes one from a run's folder");
        notes.forEach(listener::note);
        JsonArray runs = result.getAsJsonArray("runs").deepCopy();
        runs.forEach(run -> run.getAsJsonObject().getAsJsonObject("metrics").remove(Classes.ACCURACY));
        return Json.object(
                "name",
                name,
                "experiment",
                study.trials().get(0).resolved(),
                "runs",
                runs,
                "linked",
                study.trials().stream().map(trials::hasReport).toList(),
                "expect",
                result.get("expect"),
                "notes",
                notes);
    }
}
