package fmc.study.run;

import fmc.api.data.Runner;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.run.RunStep;
import fmc.api.train.Progress;
import fmc.contracts.charts.Charts;
import fmc.ingest.table.Table;
import fmc.model.SessionServices;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one of a study's trials: it reads the rows, trains, and writes the trial's folder. */
final class TrialRunner {
    /** Each report holds a megabyte of script, so the runs of a larger study have none of their own. */
    static final int MOST_REPORTS = 500;

    private final String name;
    private final Study study;
    private final SessionServices services;

    /** The time that was spent reading the first trial's rows before the study was bound. */
    private final double secondsRead;

    TrialRunner(String name, Study study, SessionServices services, double secondsRead) {
        this.secondsRead = secondsRead;
        this.name = name;
        this.study = study;
        this.services = services;
    }

    boolean hasReport(Trial trial) {
        return trial.plan().report() && study.trials().size() <= MOST_REPORTS;
    }

    Outcome.Result run(int index, RunFolder folder, boolean resume, Listener listener) {
        Trial trial = study.trials().get(index);
        StartedRun started = begin(index, engine(trial), listener);
        Run run = started.run();
        if (resume && folder.hasFinished()) {
            return keepFinished(trial, folder, run.fingerprint(), listener);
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
        return store(
                trial,
                folder,
                finish(trial, started, progress, checkpoint.andThen(listener::progressed), listener),
                listener);
    }

    /**
     * A run whose rows have been read.
     *
     * @param load the seconds that reading took
     * @param began the value of {@link System#nanoTime} after reading
     */
    private record StartedRun(Run run, double load, long began) {}

    private StartedRun begin(int index, Runner runner, Listener listener) {
        listener.entered(RunStep.READING);
        Trial trial = study.trials().get(index);
        long beforeReading = System.nanoTime();
        Table table = read(trial, runner);
        long began = System.nanoTime();
        double load = (began - beforeReading) / 1e9 + (index == 0 ? secondsRead : 0);
        return new StartedRun(new Run(trial, table, services, listener::entered), load, began);
    }

    private String title(Trial trial) {
        return study.isSingle() ? name : name + ": " + trial.name();
    }

    static Outcome.Result keepFinished(Trial trial, RunFolder folder, String fingerprint, Listener listener) {
        Outcome.Result earlier = ResultJson.outcome(trial.name(), folder.path(), folder.resultOf(fingerprint));
        listener.note("a run that had already finished is kept as it is");
        return earlier;
    }

    private RunOutput finish(
            Trial trial,
            StartedRun started,
            @Nullable Progress progress,
            Consumer<Progress> monitor,
            Listener listener) {
        Run run = started.run();
        double load = started.load();
        Run.Finished finished = run.finish(progress, monitor);
        listener.entered(RunStep.SUMMARISING);
        RunFiles files = new RunFiles(run, finished);
        files.addStages(trial.binder().used());
        files.addSeconds(load, load + (System.nanoTime() - started.began()) / 1e9);
        if (study.isSingle() && !study.claims().isEmpty()) {
            files.addVerdicts(study.judge(List.of(finished.metrics())));
        }
        Charts charts = services.charts();
        if (charts != null && hasReport(trial)) {
            files.addReport(charts, title(trial), study.isSingle() ? null : name);
        }
        return files.output();
    }

    Outcome.Result store(Trial trial, RunFolder folder, RunOutput output, Listener listener) {
        listener.entered(RunStep.SAVING);
        if (!study.isSingle()) {
            output.result().addProperty("run", trial.name());
        }
        folder.commit(output.files(), List.of(), output.result(), inputs());
        listener.saved();
        output.notes().forEach(listener::note);
        return ResultJson.outcome(trial.name(), folder.path(), output.result());
    }

    Runner engine(Trial trial) {
        return services.engines().runner(trial.plan().engine());
    }

    Table read(Trial trial, Runner runner) {
        RunPlan plan = trial.plan();
        return services.reader().forTraining(plan.data(), plan.transforms(), plan.seed(), runner);
    }

    List<Path> inputs() {
        return study.plans().stream()
                .flatMap(plan -> plan.data().inputs())
                .distinct()
                .toList();
    }

    /** Does a run on this process's own threads, for a study that was started elsewhere. */
    RemoteTrials.Reply runOnExecutor(int index, boolean finished) {
        Trial trial = study.trials().get(index);
        StartedRun started = begin(index, services.runner(), Listener.SILENT);
        return new RemoteTrials.Reply(
                index,
                started.run().fingerprint(),
                finished ? null : finish(trial, started, null, progress -> {}, Listener.SILENT),
                null);
    }
}
