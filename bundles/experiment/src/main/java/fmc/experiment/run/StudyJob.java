package fmc.experiment.run;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.data.Engine;
import fmc.api.data.Runner;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Outcome;
import fmc.api.train.Progress;
import fmc.charts.Charts;
import fmc.experiment.files.Content;
import fmc.experiment.json.Json;
import fmc.experiment.model.Workshop;
import fmc.experiment.plan.Plan;
import fmc.experiment.plan.Study;
import fmc.experiment.plan.Trial;
import fmc.experiment.registry.StageEntry;
import fmc.experiment.registry.Versions;
import fmc.experiment.table.Digest;
import fmc.experiment.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a study. A lone run fills the folder; several get a subfolder each, beside a table of them all. */
public final class StudyJob implements Job {
    /** Each report holds a megabyte of script, so the runs of a larger study have none of their own. */
    private static final int MOST_REPORTS = 500;

    private final Experiment experiment;
    private final String name;
    private final Study study;
    private final Workshop workshop;

    /** The run that the experiment may have been saved by. */
    private final @Nullable RunFolder origin;

    public StudyJob(Experiment experiment, Study study, Workshop workshop) {
        this.experiment = experiment;
        name = experiment.name();
        origin = RunFolder.EXPERIMENT.equals(name + ".json") ? new RunFolder(experiment.base()) : null;
        this.study = study;
        this.workshop = workshop;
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
                Table table = read(trial, spreads ? workshop.runner() : engine(trial));
                new Run(trial, table, workshop).rehearse();
                table.notes().forEach(listener::note);
            } catch (InputException e) {
                throw Study.inRun(e, trial.name());
            }
        }
    }

    @Override
    public void checkFolder(Path folder, Reuse reuse) {
        RunFolder top = new RunFolder(workshop.fence().admit(folder));
        top.check(reuse, !study.isSingle());
        if (reuse == Reuse.RESUME && !study.isSingle()) {
            top.result().ifPresent(result -> requireSame(result, fingerprint(), top));
        }
    }

    private String fingerprint() {
        return Digest.of(study.document().toString());
    }

    private static void requireSame(JsonObject result, String fingerprint, RunFolder folder) {
        if (!Json.of(fingerprint).equals(result.get("fingerprint"))) {
            throw Checkpoint.another(folder.path().resolve(RunFolder.RESULT));
        }
    }

    @Override
    public Outcome run(Path folder, Reuse reuse, Listener listener) {
        checkFolder(folder, reuse);
        Stream.ofNullable(origin)
                .flatMap(earlier -> earlier.result().stream())
                .forEach(result ->
                        Versions.changes(result.get("stages"), stages()).forEach(listener::note));
        List<String> subfolders = subfolders();
        List<RunFolder> folders = subfolders.stream()
                .map(own -> new RunFolder(study.isSingle() ? folder : folder.resolve(own)))
                .toList();
        Course course = new Course(folders, reuse, listener);
        if (spreads()) {
            spread(course);
        } else {
            for (int index = 0; index < runs(); index++) {
                course.take(index, (trial, own) -> run(trial, own, reuse == Reuse.RESUME, listener));
            }
        }
        List<Outcome.Result> results = course.results;
        RuntimeException failure = course.failure;
        Outcome outcome = new Outcome(
                results,
                failure != null
                        ? List.of()
                        : study.judge(
                                results.stream().map(Outcome.Result::metrics).toList()));
        if (!study.isSingle()) {
            SweepFiles sweep = new SweepFiles(study, results, subfolders);
            JsonObject result = Json.object(
                    "runs",
                    sweep.runs(),
                    "expect",
                    verdicts(outcome.verdicts()),
                    "fingerprint",
                    fingerprint(),
                    "stages",
                    Versions.of(stages()));
            Map<String, Content> files =
                    new TreeMap<>(Map.of(RunFolder.EXPERIMENT, Content.of(study.document()), "sweep.csv", sweep));
            Charts charts = workshop.charts();
            if (charts != null
                    && failure == null
                    && study.trials().stream().anyMatch(trial -> trial.plan().report())) {
                String views = charts.views(overview(result, listener));
                files.put(Charts.FILE, out -> charts.writePage(views, out));
            }
            new RunFolder(folder).commit(files, subfolders, result, inputs());
        }
        if (failure != null) {
            throw failure;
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
        RuntimeException failure;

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
                workshop.fence().admit(own.path());
                own.check(reuse, false);
                results.add(run.apply(trial, own));
            } catch (InputException e) {
                throw Study.inRun(e, trial.name());
            } catch (RuntimeException e) {
                // A faulty stage fails only its own run, whose line in the table has no metrics.
                if (study.isSingle() || workshop.stages().blame(e).isEmpty()) {
                    throw e;
                }
                listener.note("the run " + trial.name() + " failed; the others go on");
                failure = failure == null ? e : failure;
                results.add(new Outcome.Result(trial.name(), own.path(), 0, 0, Map.of(), 0));
            }
        }
    }

    /** Whether the runs have one engine, which would rather deal them out than their rows. */
    private boolean spreads() {
        Engine engine = study.trials().get(0).plan().engine();
        long bytes = study.trials().stream()
                .map(trial -> trial.plan().data().files())
                .distinct()
                .mapToLong(files ->
                        files.stream().mapToLong(file -> file.toFile().length()).sum())
                .max()
                .orElse(0);
        return engine.spreads(runs(), bytes)
                && study.trials().stream()
                        .allMatch(trial -> trial.plan().engine().equals(engine));
    }

    private void spread(Course course) {
        boolean resume = course.reuse == Reuse.RESUME;
        Set<Integer> finished = IntStream.range(0, runs())
                .filter(index -> resume && course.folders.get(index).hasFinished())
                .boxed()
                .collect(Collectors.toSet());
        // A file that is missing here too is no fault of the executors'.
        List<Path> files = inputs().stream().filter(Files::isReadable).toList();
        engine(study.trials().get(0))
                .spread(
                        runs(),
                        new Errand(experiment, workshop.fence(), files, finished),
                        reply -> course.take(reply.index(), (trial, folder) -> {
                            if (reply.failure() != null) {
                                throw reply.failure();
                            } else if (reply.harvest() == null) {
                                return kept(trial, folder, reply.fingerprint(), course.listener);
                            } else if (resume) {
                                // It refuses another experiment's checkpoint.
                                new Checkpoint(folder.path(), reply.fingerprint()).read();
                            }
                            return store(trial, folder, reply.harvest(), course.listener);
                        }));
    }

    /** Does a run on this process's own threads, for a study that was started elsewhere. */
    Errand.Reply runAway(int index, boolean finished) {
        Trial trial = study.trials().get(index);
        Begun begun = begin(trial, workshop.runner());
        return new Errand.Reply(
                index, begun.run().fingerprint(), finished ? null : finish(trial, begun, null, progress -> {}), null);
    }

    private List<StageEntry> stages() {
        return study.trials().stream()
                .flatMap(trial -> trial.binder().used().stream())
                .toList();
    }

    /** What the study's own report shows. */
    private JsonObject overview(JsonObject result, Listener listener) {
        List<String> notes = runs() <= MOST_REPORTS
                ? List.of()
                : List.of("the runs of a study with more than " + MOST_REPORTS
                        + " have no reports of their own; fmc report makes one from a run's folder");
        notes.forEach(listener::note);
        return Json.object(
                "name", name,
                "experiment", study.trials().get(0).resolved(),
                "runs", result.get("runs"),
                "linked", study.trials().stream().map(this::hasReport).toList(),
                "expect", result.get("expect"),
                "notes", notes);
    }

    private boolean hasReport(Trial trial) {
        return trial.plan().report() && runs() <= MOST_REPORTS;
    }

    private Outcome.Result run(Trial trial, RunFolder folder, boolean resume, Listener listener) {
        Begun begun = begin(trial, engine(trial));
        Run run = begun.run();
        if (resume && folder.hasFinished()) {
            return kept(trial, folder, run.fingerprint(), listener);
        }
        Checkpoint checkpoint = new Checkpoint(folder.path(), run.fingerprint());
        Progress progress = resume ? checkpoint.read() : null;
        if (progress != null) {
            listener.note("resuming after " + progress.done() + " of " + progress.total() + " epochs");
        }
        Charts charts = workshop.charts();
        if (charts != null) {
            listener.previews(latest -> charts.views(run.preview(title(trial), latest)));
        }
        return store(trial, folder, finish(trial, begun, progress, checkpoint.andThen(listener::progressed)), listener);
    }

    /** A run with its rows: the seconds that they took to read, and the clock after that. */
    private record Begun(Run run, double load, long began) {}

    private Begun begin(Trial trial, Runner runner) {
        Table table = read(trial, runner);
        double load = workshop.reader().takeSeconds();
        long began = System.nanoTime();
        Run run = new Run(trial, table, workshop);
        if (study.isSingle() && !study.claims().isEmpty()) {
            run.alsoRecord("expect", study.document().get("expect"));
        }
        return new Begun(run, load, began);
    }

    private String title(Trial trial) {
        return study.isSingle() ? name : name + ": " + trial.name();
    }

    private static Outcome.Result kept(Trial trial, RunFolder folder, String fingerprint, Listener listener) {
        JsonObject earlier = folder.result().orElseGet(JsonObject::new);
        requireSame(earlier, fingerprint, folder);
        listener.note("a run that had already finished is kept as it is");
        return summary(trial, folder, earlier);
    }

    private Harvest finish(Trial trial, Begun begun, @Nullable Progress progress, Consumer<Progress> monitor) {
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
        Charts charts = workshop.charts();
        if (charts != null && hasReport(trial)) {
            files.addReport(charts, title(trial));
        }
        return new Harvest(files.files(), result, files.notes());
    }

    private Outcome.Result store(Trial trial, RunFolder folder, Harvest harvest, Listener listener) {
        folder.commit(harvest.files(), List.of(), harvest.result(), inputs());
        harvest.notes().forEach(listener::note);
        return summary(trial, folder, harvest.result());
    }

    private static Outcome.Result summary(Trial trial, RunFolder folder, JsonObject result) {
        return new Outcome.Result(
                trial.name(),
                folder.path(),
                result.get("rows").getAsLong(),
                result.getAsJsonArray("columns").size(),
                Json.numbers(result.get("metrics")),
                result.getAsJsonObject("seconds").get("total").getAsDouble());
    }

    private Runner engine(Trial trial) {
        return workshop.engines().runner(trial.plan().engine());
    }

    private Table read(Trial trial, Runner runner) {
        Plan plan = trial.plan();
        return workshop.reader()
                .forTraining(
                        plan.data(), trial.resolved().getAsJsonObject("data"), plan.transforms(), plan.seed(), runner);
    }

    private List<Path> inputs() {
        return study.trials().stream()
                .flatMap(trial -> trial.plan().data().files().stream())
                .distinct()
                .toList();
    }

    /** Variants go by their names where those are fit for folders; other runs are numbered. */
    private List<String> subfolders() {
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

    private static JsonElement verdicts(List<Outcome.Verdict> verdicts) {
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
