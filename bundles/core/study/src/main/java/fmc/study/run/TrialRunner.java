package fmc.study.run;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.data.Runner;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.train.Progress;
import fmc.config.json.Json;
import fmc.config.registry.Versions;
import fmc.contracts.charts.Charts;
import fmc.ingest.table.Table;
import fmc.model.SessionServices;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes one of a study's trials from its files to its folder. */
final class TrialRunner {
    /** Each report holds a megabyte of script, so the runs of a larger study have none of their own. */
    static final int MOST_REPORTS = 500;

    private final String name;
    private final Study study;
    private final SessionServices services;

    TrialRunner(String name, Study study, SessionServices services) {
        this.name = name;
        this.study = study;
        this.services = services;
    }

    boolean hasReport(Trial trial) {
        return trial.plan().report() && study.trials().size() <= MOST_REPORTS;
    }

    Outcome.Result run(Trial trial, RunFolder folder, boolean resume, Listener listener) {
        Begun begun = begin(trial, engine(trial));
        Run run = begun.run();
        if (resume && folder.hasFinished()) {
            return kept(trial, folder, run.fingerprint(), listener);
        }
        Checkpoint checkpoint = new Checkpoint(folder.path(), run.fingerprint(), listener);
        Progress progress = resume ? checkpoint.read() : null;
        if (progress != null) {
            listener.note("resuming after " + progress.done() + " of " + progress.total() + " epochs");
        }
        Charts charts = services.charts();
        if (charts != null) {
            listener.previews(latest -> charts.views(run.preview(title(trial), latest)));
        }
        return store(trial, folder, finish(trial, begun, progress, checkpoint.andThen(listener::progressed)), listener);
    }

    /** A run with its rows: the seconds that they took to read, and the clock after that. */
    private record Begun(Run run, double load, long began) {}

    private Begun begin(Trial trial, Runner runner) {
        Table table = read(trial, runner);
        double load = services.reader().takeSeconds();
        long began = System.nanoTime();
        Run run = new Run(trial, table, services);
        if (study.isSingle() && !study.claims().isEmpty()) {
            run.alsoRecord("expect", study.document().get("expect"));
        }
        return new Begun(run, load, began);
    }

    private String title(Trial trial) {
        return study.isSingle() ? name : name + ": " + trial.name();
    }

    static Outcome.Result kept(Trial trial, RunFolder folder, String fingerprint, Listener listener) {
        JsonObject earlier = folder.result().orElseGet(JsonObject::new);
        folder.requireSame(earlier, fingerprint);
        listener.note("a run that had already finished is kept as it is");
        return summary(trial, folder, earlier);
    }

    private RunOutput finish(Trial trial, Begun begun, @Nullable Progress progress, Consumer<Progress> monitor) {
        Run run = begun.run();
        double load = begun.load();
        Run.Finished finished = run.finish(progress, monitor);
        RunFiles files = new RunFiles(run, finished);
        JsonObject result = files.result();
        result.add("stages", Json.of(Versions.of(trial.binder().used())));
        result.add(
                "seconds",
                Json.object(
                        "load",
                        load,
                        "train",
                        finished.seconds(),
                        "total",
                        load + (System.nanoTime() - begun.began()) / 1e9));
        if (study.isSingle() && !study.claims().isEmpty()) {
            result.add("expect", verdicts(study.judge(List.of(finished.metrics()))));
        }
        Charts charts = services.charts();
        if (charts != null && hasReport(trial)) {
            files.addReport(charts, title(trial));
        }
        return new RunOutput(files.files(), result, files.notes());
    }

    Outcome.Result store(Trial trial, RunFolder folder, RunOutput output, Listener listener) {
        folder.commit(output.files(), List.of(), output.result(), inputs());
        listener.saved();
        output.notes().forEach(listener::note);
        return summary(trial, folder, output.result());
    }

    private static Outcome.Result summary(Trial trial, RunFolder folder, JsonObject result) {
        Map<String, String> summary = new LinkedHashMap<>();
        if (result.get("summary") instanceof JsonObject words) {
            words.asMap().forEach((metric, meaning) -> summary.put(metric, Json.plain(meaning)));
        }
        return new Outcome.Result(
                trial.name(),
                folder.path(),
                result.get("rows").getAsLong(),
                result.getAsJsonArray("columns").size(),
                Json.numbers(result.get("metrics")),
                result.getAsJsonObject("seconds").get("total").getAsDouble(),
                summary);
    }

    Runner engine(Trial trial) {
        return services.engines().runner(trial.plan().engine());
    }

    Table read(Trial trial, Runner runner) {
        RunPlan plan = trial.plan();
        return services.reader()
                .forTraining(
                        plan.data(), trial.resolved().getAsJsonObject("data"), plan.transforms(), plan.seed(), runner);
    }

    List<Path> inputs() {
        return study.plans().stream()
                .flatMap(plan -> plan.data().files().stream())
                .distinct()
                .toList();
    }

    /** Does a run on this process's own threads, for a study that was started elsewhere. */
    RemoteTrials.Reply runAway(int index, boolean finished) {
        Trial trial = study.trials().get(index);
        Begun begun = begin(trial, services.runner());
        return new RemoteTrials.Reply(
                index, begun.run().fingerprint(), finished ? null : finish(trial, begun, null, progress -> {}), null);
    }

    static JsonElement verdicts(List<Outcome.Verdict> verdicts) {
        return Json.of(verdicts.stream()
                .map(v -> Json.object(
                        "claim",
                        v.claim(),
                        "run",
                        v.run(),
                        "metric",
                        v.metric(),
                        "expected",
                        v.expected(),
                        "measured",
                        v.measured(),
                        "holds",
                        v.holds()))
                .toList());
    }
}
