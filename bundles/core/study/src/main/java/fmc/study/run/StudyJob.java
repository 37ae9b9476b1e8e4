package fmc.study.run;

import fmc.api.InputException;
import fmc.api.data.Engine;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.run.Reservation;
import fmc.config.binding.DataSettings;
import fmc.config.json.Json;
import fmc.config.registry.DeferredFailures;
import fmc.config.registry.Versions;
import fmc.ingest.table.Table;
import fmc.model.SessionServices;
import fmc.study.plan.EarlyChecks;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a study. A lone run fills the folder; several get a subfolder each, beside a table of them all. */
public final class StudyJob implements Job {
    private final Experiment experiment;
    private final TrialRunner trials;
    private final StudyFolder studyFolder;
    private final Study study;
    private final SessionServices services;

    /** The folder of the earlier run that saved this experiment, if its file is named as a saved one is. */
    private final @Nullable RunFolder origin;

    /** {@code secondsRead} is the time already spent reading the first run's rows, which counts as that run's. */
    public StudyJob(Experiment experiment, Study study, SessionServices services, double secondsRead) {
        this.experiment = experiment;
        String name = experiment.name();
        trials = new TrialRunner(name, study, services, secondsRead);
        studyFolder = new StudyFolder(name, study, trials, services);
        origin = RunFolder.EXPERIMENT.equals(name + ".json") ? new RunFolder(experiment.base()) : null;
        this.study = study;
        this.services = services;
    }

    @Override
    public int runs() {
        return study.trials().size();
    }

    @Override
    public String experiment() {
        return Json.print(study.document());
    }

    @Override
    public void checkSettings() {
        EarlyChecks.check(study, services.trainer());
    }

    @Override
    public boolean isQuickToCheck() {
        return EarlyChecks.isQuick(study);
    }

    @Override
    public void check(Listener listener) {
        checkSettings();
        boolean spreads = spreads();
        for (Trial trial : study.trials()) {
            try {
                Table table = trials.read(trial, spreads ? services.runner() : trials.engine(trial));
                new Run(trial, table, services).checkInitialState();
                table.notes().forEach(listener::note);
            } catch (InputException e) {
                throw Study.inRun(e, trial.name());
            }
        }
    }

    @Override
    public void checkFolder(Path folder, Reuse reuse) {
        RunFolder own = new RunFolder(services.fence().admit(folder));
        services.reservations().requireFree(folder);
        own.check(reuse, !study.isSingle());
        if (!study.isSingle()) {
            studyFolder.subfolders().forEach(name -> services.reservations().requireFree(folder.resolve(name)));
        }
        if (reuse == Reuse.RESUME && !study.isSingle()) {
            own.result().ifPresent(result -> own.requireSame(result, studyFolder.fingerprint()));
        }
    }

    @Override
    public Outcome run(Path folder, Reuse reuse, Listener listener) {
        Reservation held = services.reservations().reserve(services.fence().admit(folder));
        try (held) {
            checkFolder(folder, reuse);
            if (!study.isSingle()) {
                // A fault in the last run shows before the first is trained.
                checkSettings();
            }
            return runAll(folder, reuse, listener);
        }
    }

    private Outcome runAll(Path folder, Reuse reuse, Listener listener) {
        Stream.ofNullable(origin)
                .flatMap(earlier -> earlier.result().stream())
                .forEach(result -> Versions.changes(result.get("stages"), studyFolder.stages())
                        .forEach(listener::note));
        List<RunFolder> folders = studyFolder.subfolders().stream()
                .map(own -> new RunFolder(study.isSingle() ? folder : folder.resolve(own)))
                .toList();
        ResultCollector collector = new ResultCollector(folders, reuse, listener);
        if (spreads()) {
            spread(collector);
        } else {
            IntStream.range(0, runs())
                    .forEach(index -> collector.collect(
                            index, (trial, own) -> trials.run(index, own, reuse == Reuse.RESUME, listener)));
        }
        List<Outcome.Result> results = collector.results;
        Throwable failure = collector.failure;
        Outcome outcome = new Outcome(
                results,
                failure != null
                        ? List.of()
                        : study.judge(
                                results.stream().map(Outcome.Result::metrics).toList()));
        if (!study.isSingle()) {
            studyFolder.write(folder, outcome, collector.reasons, listener);
        }
        if (failure != null) {
            throw DeferredFailures.unchecked(failure);
        }
        return outcome;
    }

    /** The runs' results as they come in. */
    private final class ResultCollector {
        final List<RunFolder> folders;
        final Reuse reuse;
        final Listener listener;
        final List<Outcome.Result> results = new ArrayList<>();

        /** Why each run that failed did, by its index. */
        final Map<Integer, String> reasons = new HashMap<>();

        @Nullable
        Throwable failure;

        ResultCollector(List<RunFolder> folders, Reuse reuse, Listener listener) {
            this.folders = folders;
            this.reuse = reuse;
            this.listener = listener;
        }

        void collect(int index, BiFunction<Trial, RunFolder, Outcome.Result> run) {
            Trial trial = study.trials().get(index);
            listener.started(trial.name(), index, runs());
            RunFolder own = folders.get(index);
            try {
                Reservation held =
                        services.reservations().reserve(services.fence().admit(own.path()));
                try (held) {
                    own.check(reuse, false);
                    results.add(run.apply(trial, own));
                }
            } catch (InputException e) {
                throw Study.inRun(e, trial.name());
            } catch (RuntimeException | Error e) {
                // A faulty stage fails only its own run, whose line in the table has no metrics.
                Optional<String> reason = services.stages().blame(e);
                if (study.isSingle() || reason.isEmpty() || e instanceof CancellationException) {
                    throw e;
                }
                reasons.put(index, reason.get());
                listener.note("the run " + trial.name() + " failed; the others go on");
                if (failure == null) {
                    failure = e;
                } else if (!failure.equals(e)) {
                    failure.addSuppressed(e);
                }
                results.add(new Outcome.Result(trial.name(), own.path(), 0, 0, Map.of(), 0));
            }
        }
    }

    /** Whether all the runs have one engine, and it prefers to distribute whole runs instead of rows. */
    private boolean spreads() {
        Engine engine = study.plans().get(0).engine();
        long bytes = study.plans().stream()
                .map(RunPlan::data)
                .distinct()
                .mapToLong(DataSettings::bytes)
                .max()
                .orElse(0);
        return engine.spreads(runs(), bytes)
                && study.plans().stream()
                        .allMatch(plan -> plan.engine().equals(engine)
                                && !plan.data().isPiped()
                                && !plan.data().isHeld());
    }

    private void spread(ResultCollector collector) {
        boolean resume = collector.reuse == Reuse.RESUME;
        Set<Integer> finished = IntStream.range(0, runs())
                .filter(index -> resume && collector.folders.get(index).hasFinished())
                .boxed()
                .collect(Collectors.toSet());
        // A file that is missing here too must not be blamed on the executors.
        List<Path> files = trials.inputs().stream().filter(Files::isReadable).toList();
        services.engines()
                .runner(study.plans().get(0).engine())
                .spread(
                        runs(),
                        new RemoteTrials(experiment, services.fence(), files, finished),
                        reply -> collector.collect(reply.index(), (trial, folder) -> {
                            if (reply.failure() != null) {
                                throw DeferredFailures.unchecked(reply.failure());
                            } else if (reply.output() == null) {
                                return TrialRunner.keepFinished(trial, folder, reply.fingerprint(), collector.listener);
                            } else if (resume) {
                                // It refuses another experiment's checkpoint.
                                new Checkpoint(folder.path(), reply.fingerprint(), collector.listener).read();
                            }
                            return trials.store(trial, folder, reply.output(), collector.listener);
                        }));
    }

    TrialRunner trials() {
        return trials;
    }
}
