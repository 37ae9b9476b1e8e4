package fmc.workbench.work;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Members;
import fmc.api.run.Model;
import fmc.api.run.Regrouping;
import fmc.api.run.Session;
import fmc.contracts.charts.Charts;
import fmc.contracts.server.RunFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What can be seen of, and done with, a run that has ended. Every figure comes from its own {@code result.json}. */
public record FinishedRuns(SessionFactory sessions, Charts charts) {
    private static final int PAGE = 100;

    /**
     * One run.
     *
     * @param views JSON for the charts; empty if it has no result
     * @param notes what has happened to its data or its stages since
     */
    public record Detail(RunList.Summary summary, List<String> files, String views, List<String> notes) {}

    public Detail detail(String path) throws IOException {
        RunList.Summary summary = new RunList(sessions.folder()).summary(path);
        List<String> files = sessions.folder().list(path, folder -> false).stream()
                .map(name -> name.substring(name.lastIndexOf('/') + 1))
                .toList();
        if (summary.result() == null) {
            return new Detail(summary, files, "", List.of());
        }
        List<String> notes = new ArrayList<>();
        String views = views(records(path), summary.finished(), notes);
        return new Detail(summary, files, views, notes);
    }

    private String views(RunRecords run, long finished, List<String> notes) throws IOException {
        JsonObject result = run.result();
        if (result.get("runs") instanceof JsonArray runs) {
            return charts.views(overview(run, result, runs));
        }
        List<Path> data = data(run);
        boolean present =
                data.stream().allMatch(file -> sessions.folder().fence().admits(file) && Files.exists(file));
        data.stream()
                .filter(file -> present && file.toFile().lastModified() > finished)
                .findFirst()
                .ifPresent(
                        file -> notes.add(
                                file.getFileName()
                                        + " is newer than this run. Rows are listed from it as it is now, and counted so if the run has no report."));
        // "fmc report" may have put a page about other rows in the place of the run's own.
        Optional<String> reported = (run.has(Charts.FILE)
                        ? charts.viewsIn(run.file(Charts.FILE))
                        : Optional.<String>empty())
                .filter(views ->
                        result.has("fingerprint") && views.contains("\"fingerprint\":" + result.get("fingerprint")));
        if (reported.isPresent()) {
            return reported.get();
        }
        try {
            // The model alone is still worth seeing when its data has gone.
            return sessions.use(session -> model(session, run).views(present ? data : List.of(), result.toString()));
        } catch (InputException e) {
            notes.add("The model's charts cannot be drawn: " + e.getMessage());
            return findings(run, result);
        }
    }

    /** The metrics and claims, which need neither the model nor its data. */
    private static String findings(RunRecords run, JsonObject result) {
        JsonObject views = new JsonObject();
        views.addProperty("name", run.path());
        Stream.of("metrics", "expect").forEach(key -> views.add(key, result.get(key)));
        return views.toString();
    }

    /** A sweep's result, with the settings of the first of its runs that finished. */
    private JsonObject overview(RunRecords sweep, JsonObject result, JsonArray runs) {
        JsonObject study = result.deepCopy();
        study.addProperty("name", sweep.path());
        runs.asList().stream()
                .map(run -> records(
                        sweep.path() + "/" + run.getAsJsonObject().get("folder").getAsString()))
                .filter(run -> run.has(RunRecords.EXPERIMENT))
                .findFirst()
                .ifPresent(run -> study.add("experiment", run.experiment()));
        return study;
    }

    /** How two runs were made differently: for each difference, its place and the two values. */
    public List<List<String>> differences(String first, String second) {
        return RunDifferences.of(records(first), records(second));
    }

    /** A page of one code's rows, from the data as it is now. */
    public Members members(String path, int branch, int code, int skip) throws IOException {
        RunRecords run = records(path);
        return sessions.use(session -> model(session, run).members(data(run), branch, code, skip, PAGE));
    }

    /** Writes a run again with other clusters, into a new folder, and gives that folder's path. */
    public String regroup(String path, Regrouping change) throws IOException {
        Path source = records(path).file(RunRecords.RESULT).resolveSibling("");
        return sessions.use(session -> {
            Job job = session.regroup(source, change);
            Path folder = RunFolders.claim(sessions.folder().resolve(RunList.TOP), RunFolders.stem(source));
            try {
                job.run(folder, Job.Reuse.REFUSE, Listener.SILENT);
            } finally {
                // This removes the folder only if it is empty.
                folder.toFile().delete();
            }
            return sessions.folder().nameOf(folder);
        });
    }

    /** One of the files in a run's folder. */
    public Path file(String name) {
        return RunRecords.file(sessions.folder(), name);
    }

    private RunRecords records(String path) {
        return new RunRecords(sessions.folder(), path);
    }

    private Model model(Session session, RunRecords run) {
        return session.load(sessions.folder().resolve(run.path()), List.of());
    }

    /** The files that a run read; none if its rows were inline or synthetic. */
    private List<Path> data(RunRecords run) {
        JsonElement paths = run.currentExperiment().get("data") instanceof JsonObject data ? data.get("path") : null;
        Path base = sessions.folder().resolve(run.path());
        return (paths instanceof JsonArray list ? list.asList().stream() : Stream.ofNullable(paths))
                .map(path -> base.resolve(path.getAsString()))
                .toList();
    }
}
