package fmc.study.run;

import com.google.gson.JsonObject;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.config.json.Json;
import fmc.config.registry.StageEntry;
import fmc.config.registry.Versions;
import fmc.contracts.charts.Charts;
import fmc.ingest.table.RowChecksum;
import fmc.model.SessionServices;
import fmc.model.files.FileContent;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The folder of a study with several runs: where each run goes, and the files about them all. */
record StudyFolder(String name, Study study, TrialRunner trials, SessionServices services) {
    private int runs() {
        return study.trials().size();
    }

    /**
     * A checksum by which the study is recognised when it is resumed. As for one run, it leaves the engine out. The order
     * of the sweep's paths and of the variants counts, since it decides which run is in which folder.
     */
    String fingerprint() {
        JsonObject document = study.document();
        document.remove("engine");
        List<Set<String>> order = Stream.of("sweep", "variants")
                .map(key -> document.get(key) instanceof JsonObject members ? members.keySet() : Set.<String>of())
                .toList();
        return RowChecksum.of(Json.canonical(Json.object("experiment", document, "order", order)));
    }

    List<StageEntry> stages() {
        return study.trials().stream()
                .flatMap(trial -> trial.binder().used().stream())
                .toList();
    }

    /** Variants go by their names where those are fit for folders; other runs are numbered. */
    List<String> subfolders() {
        List<String> names = study.trials().stream().map(Trial::name).toList();
        boolean usable = names.stream().allMatch(name -> name.matches("\\w[\\w-]{0,63}"))
                && names.stream()
                                .map(name -> name.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        == names.size();
        String format = "run-%0" + Integer.toString(runs()).length() + "d";
        return usable || study.isSingle()
                ? names
                : IntStream.rangeClosed(1, runs())
                        .mapToObj(n -> String.format(Locale.ROOT, format, n))
                        .toList();
    }

    /** The failures are the reasons, by the runs' indices. A study in which a run failed gets no report. */
    void write(Path folder, Outcome outcome, Map<Integer, String> failures, Listener listener) {
        List<String> subfolders = subfolders();
        SweepFiles sweep = new SweepFiles(study, outcome.runs(), subfolders);
        JsonObject result = Json.object(
                "runs",
                sweep.runs(failures),
                "expect",
                ResultJson.verdicts(outcome.verdicts()),
                "fingerprint",
                fingerprint(),
                "stages",
                Versions.of(stages()));
        Map<String, FileContent> files =
                new TreeMap<>(Map.of(RunFolder.EXPERIMENT, FileContent.of(study.document()), "sweep.csv", sweep));
        Charts charts = services.charts();
        if (charts != null && failures.isEmpty() && study.plans().stream().anyMatch(RunPlan::report)) {
            String views = charts.views(overview(result, listener));
            files.put(Charts.FILE, out -> charts.writePage(views, out));
        }
        new RunFolder(folder).commit(files, subfolders, result, trials.inputs());
    }

    /** What the study's own report shows. */
    private JsonObject overview(JsonObject result, Listener listener) {
        List<String> notes = runs() <= TrialRunner.MOST_REPORTS
                ? List.of()
                : List.of("the runs of a study with more than " + TrialRunner.MOST_REPORTS
                        + " have no reports of their own; fmc report makes one from a run's folder");
        notes.forEach(listener::note);

        return Json.object(
                "name",
                name,
                "experiment",
                study.trials().get(0).resolved(),
                "runs",
                result.get("runs"),
                "linked",
                study.trials().stream().map(trials::hasReport).toList(),
                "expect",
                result.get("expect"),
                "notes",
                notes);
    }
}
