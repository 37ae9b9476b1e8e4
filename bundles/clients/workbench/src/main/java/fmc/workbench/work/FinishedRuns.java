package fmc.workbench.work;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import fmc.api.InputException;
import fmc.api.run.Experiment;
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
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The finished runs under {@code runs}, whoever made them. Their folders are all that is known of them. */
public record FinishedRuns(SessionFactory sessions, Charts charts) {
    static final String TOP = "runs";
    static final String RESULT = "result.json";
    private static final String EXPERIMENT = "experiment.json";
    private static final int PAGE = 100;

    /**
     * A line of the list.
     *
     * @param finished in milliseconds since 1970
     * @param runs how many a sweep holds; 0 for a lone run
     */
    public record Summary(
            String path,
            long finished,
            int runs,
            @Nullable JsonElement rows,
            @Nullable JsonElement metrics,
            Map<String, String> stages) {}

    /**
     * One run.
     *
     * @param views JSON for the charts; empty for a sweep without a report
     */
    public record Detail(Summary summary, List<String> files, String views) {}

    /** The latest first. */
    public List<Summary> list() throws IOException {
        List<Summary> all = new ArrayList<>();
        for (String file : sessions.folder().list(TOP, folder -> true)) {
            if (file.endsWith("/" + RESULT)) {
                summaryIfComplete(file.substring(0, file.lastIndexOf('/'))).ifPresent(all::add);
            }
        }
        all.sort(Comparator.comparingLong(Summary::finished).reversed());
        return all;
    }

    private Optional<Summary> summaryIfComplete(String run) throws IOException {
        try {
            return Optional.of(summary(run));
        } catch (InputException notARun) {
            return Optional.empty();
        }
    }

    private Summary summary(String run) throws IOException {
        JsonObject result = json(run, RESULT);
        JsonObject experiment = json(run, EXPERIMENT);
        Map<String, String> stages = new LinkedHashMap<>();
        if (experiment.get("pipeline") instanceof JsonObject pipeline) {
            pipeline.asMap().forEach((key, stage) -> stages.put(key, typeOf(stage)));
        }
        return new Summary(
                run,
                Files.getLastModifiedTime(file(run, RESULT)).toMillis(),
                result.get("runs") instanceof JsonArray runs ? runs.size() : 0,
                result.get("rows"),
                result.get("metrics"),
                stages);
    }

    private static String typeOf(@Nullable JsonElement stage) {
        if (stage instanceof JsonArray list) {
            return list.asList().stream().map(FinishedRuns::typeOf).collect(Collectors.joining(", "));
        } else if (stage instanceof JsonObject object) {
            return typeOf(object.get(object.has("type") ? "type" : "name"));
        }
        return stage != null && stage.isJsonPrimitive() ? stage.getAsString() : "";
    }

    public Detail detail(String run) throws IOException {
        Summary summary = summary(run);
        List<String> files = sessions.folder().list(run, folder -> false).stream()
                .map(name -> name.substring(name.lastIndexOf('/') + 1))
                .toList();
        Optional<String> reported =
                files.contains(Charts.FILE) ? charts.viewsIn(file(run, Charts.FILE)) : Optional.empty();
        if (reported.isPresent() || summary.runs() > 0) {
            return new Detail(summary, files, reported.orElse(""));
        }
        return new Detail(summary, files, sessions.use(session -> views(model(session, run), data(run))));
    }

    /** The model alone is still worth seeing when its data has gone. */
    private String views(Model model, List<Path> data) {
        boolean present =
                data.stream().allMatch(file -> sessions.folder().fence().admits(file) && Files.exists(file));
        return model.views(present ? data : List.of());
    }

    /** A page of one reference vector's rows, from the data as it is now. */
    public Members members(String run, int branch, int vector, int skip) throws IOException {
        return sessions.use(session -> model(session, run).members(data(run), branch, vector, skip, PAGE));
    }

    /** Writes a run again with other clusters, into a new folder, and gives that folder's path. */
    public String regroup(String run, Regrouping change) throws IOException {
        Path source = file(run, RESULT).resolveSibling("");
        return sessions.use(session -> {
            Job job = session.regroup(source, change);
            Path folder = RunFolders.claim(sessions.folder().resolve(TOP), RunFolders.stem(source));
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
        Path file = sessions.folder().file(name);
        if (!file.startsWith(sessions.folder().resolve(TOP))) {
            throw new InputException(name, "is not one of a run's files");
        }
        return file;
    }

    private Path file(String run, String name) {
        return file(run + "/" + name);
    }

    private Model model(Session session, String run) {
        return session.load(sessions.folder().resolve(run), List.of());
    }

    /** The files that a run read; none if its rows were inline or synthetic. */
    private List<Path> data(String run) throws IOException {
        JsonElement paths = json(run, EXPERIMENT).get("data") instanceof JsonObject data ? data.get("path") : null;
        Path base = sessions.folder().resolve(run);
        return (paths instanceof JsonArray list ? list.asList().stream() : Stream.ofNullable(paths))
                .map(path -> base.resolve(path.getAsString()))
                .toList();
    }

    private JsonObject json(String run, String name) throws IOException {
        try {
            return JsonParser.parseString(Experiment.read(file(run, name)).json())
                    .getAsJsonObject();
        } catch (JsonParseException | IllegalStateException e) {
            throw new InputException(run + "/" + name, "is damaged; run the experiment again");
        }
    }
}
