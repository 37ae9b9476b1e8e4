package fmc.study.run;

import fmc.api.InputException;
import fmc.api.data.Engine;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.run.Reservation;
import fmc.config.binding.DataSettings;
import fmc.config.registry.DeferredFailures;
import fmc.config.registry.Versions;
import fmc.ingest.table.Table;
import fmc.model.SessionServices;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a study. A lone run fills the folder; several get a subfolder each, beside a table of them all. */
public final class StudyJob implements Job {
    private final Experiment experiment;
    private final TrialRunner trials;
    private final StudyFolder top;
    private final Study study;
    private final SessionServices services;

    /** The run that the experiment may have been saved by. */
    private final @Nullable RunFolder origin;

    /** {@code secondsRead} is the time already spent reading the first run's rows, which counts as that run's. */
    public StudyJob(Experiment experiment, Study study, SessionServices services, double secondsRead) {
        this.experiment = experiment;
        String name = experiment.name();
        trials = new TrialRunner(name, study, services, secondsRead);
        top = new StudyFolder(name, study, trials, services);
        origin = RunFolder.EXPERIMENT.equals(name + ".json") ? new RunFolder(experiment.base()) : null;
        this.study = study;
        this.services = services;
    }

    @Override
    public int runs() {
        return study.trials().size();
    }

    @Override
    public void check(Listener listener) {
        boolean spreads = spreads();
        for (Trial trial : study.trials()) {
            try {
                Table table = trials.read(trial, spreads ? services.runner() : trials.engine(trial));
                new Run(trial, table, services).rehearse();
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
            top.subfolders().forEach(name -> services.reservations().requireFree(folder.resolve(name)));
        }
        if (reuse == Reuse.RESUME && !study.isSingle()) {
            own.result().ifPresent(result -> own.requireSame(result, top.fingerprint()));
        }
    }

    @Override
    public Outcome run(Path folder, Reuse reuse, Listener listener) {
        Reservation held = services.reservations().reserve(services.fence().admit(folder));
        try (held) {
            checkFolder(folder, reuse);
            return fill(folder, reuse, listener);
        }
    }

    private Outcome fill(Path folder, Reuse reuse, Listener listener) {
        Stream.ofNullable(origin)
                .flatMap(earlier -> earlier.result().stream())
                .forEach(result ->
                        Versions.changes(result.get("stages"), top.stages()).forEach(listener::note));
        List<RunFolder> folders = top.subfolders().stream()
                .map(own -> new RunFolder(study.isSingle() ? folder : folder.resolve(own)))
                .toList();
        Course course = new Course(folders, reuse, listener);
        if (spreads()) {
            spread(course);
        } else {
            IntStream.range(0, runs())
                    .forEach(index -> course.take(
                            index, (trial, own) -> trials.run(index, own, reuse == Reuse.RESUME, listener)));
        }
        List<Outcome.Result> results = course.results;
        Throwable failure = course.failure;
        Outcome outcome = new Outcome(
                results,
                failure != null
                        ? List.of()
                        : study.judge(
                                results.stream().map(Outcome.Result::metrics).toList()));
        if (!study.isSingle()) {
            top.write(folder, outcome, failure == null, listener);
        }
        if (failure != null) {
            throw DeferredFailures.unchecked(failure);
        }
        return outcome;
    }

    /** The runs' results as they come in. */
    private final class Course {
        final List<RunFolder> folders;
        final Reuse reuse;
        final Listener listener;
        final List<Outcome.Result> results = new ArrayList<>();

        @Nullable
        Throwable failure;

        Course(List<RunFolder> folders, Reuse reuse, Listener listener) {
            this.folders = folders;
            this.reuse = reuse;
            this.listener = listener;
        }

        void take(int index, BiFunction<Trial, RunFolder, Outcome.Result> run) {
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
                if (study.isSingle() || services.stages().blame(e).isEmpty()) {
                    throw e;
                }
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

    /** Whether the runs have one engine, which would rather deal them out than their rows. */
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
                        .allMatch(plan ->
                                plan.engine().equals(engine) && !plan.data().isPiped());
    }

    private void spread(Course course) {
        boolean resume = course.reuse == Reuse.RESUME;
        Set<Integer> finished = IntStream.range(0, runs())
                .filter(index -> resume && course.folders.get(index).hasFinished())
                .boxed()
                .collect(Collectors.toSet());
        // A file that is missing here too is no fault of the executors'.
        List<Path> files = trials.inputs().stream().filter(Files::isReadable).toList();
        services.engines()
                .runner(study.plans().get(0).engine())
                .spread(
                        runs(),
                        new RemoteTrials(experiment, services.fence(), files, finished),
                        reply -> course.take(reply.index(), (trial, folder) -> {
                            if (reply.failure() != null) {
                                throw DeferredFailures.unchecked(reply.failure());
                            } else if (reply.output() == null) {
                                return TrialRunner.kept(trial, folder, reply.fingerprint(), course.listener);
                            } else if (resume) {
                                // It refuses another experiment's checkpoint.
                                new Checkpoint(folder.path(), reply.fingerprint(), course.listener).read();
                            }
                            return trials.store(trial, folder, reply.output(), course.listener);
                        }));
    }

    TrialRunner trials() {
        return trials;
    }
}
