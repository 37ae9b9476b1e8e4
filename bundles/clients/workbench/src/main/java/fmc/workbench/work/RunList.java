package fmc.workbench.work;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import fmc.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs under {@code runs}, whoever made them and however they ended. Their folders are all that is known of them. */
public record RunList(ServedFolder folder) {
    static final String TOP = "runs";
    private static final String CHECKPOINT = "checkpoint.fmc";

    /** The files that make a folder a run's. The first that it has decides its state. */
    private static final List<String> MARKS = List.of(RunRecords.RESULT, StoppedRun.FILE, CHECKPOINT);

    /**
     * A line of the list.
     *
     * @param finished in milliseconds since 1970
     * @param state "done", "failed", "cancelled" or "unfinished"
     * @param reason why it is not done, or which runs of a sweep failed
     * @param result null if it has none
     */
    public record Summary(
            String path,
            long finished,
            String state,
            String reason,
            @Nullable Findings result) {}

    /**
     * What the list shows of a result.
     *
     * @param runs how many a sweep holds; 0 for a lone run
     * @param point the variant and swept values of a run in a sweep
     * @param orphan whether it is part of a sweep that has not finished
     */
    public record Findings(
            int runs,
            @Nullable JsonElement point,
            boolean orphan,
            @Nullable JsonElement rows,
            @Nullable JsonElement metrics,
            Map<String, String> stages) {}

    private Stream<String> marks() throws IOException {
        return folder.list(TOP, any -> true).stream()
                .filter(file -> MARKS.contains(file.substring(file.lastIndexOf('/') + 1)));
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** Changes whenever the list does, and reads no file. */
    public int stamp() throws IOException {
        return marks().map(file -> file + folder.root().resolve(file).toFile().lastModified())
                .toList()
                .hashCode();
    }

    /** The latest first. */
    public List<Summary> all() throws IOException {
        List<Summary> all = new ArrayList<>();
        for (String run : marks().map(RunList::parent).distinct().toList()) {
            try {
                all.add(summary(run));
            } catch (InputException | IOException notARunOrJustRemoved) {
                // It is left out.
            }
        }
        all.sort(Comparator.comparingLong(Summary::finished).reversed());
        return all;
    }

    Summary summary(String path) throws IOException {
        RunRecords run = new RunRecords(folder, path);
        String mark = MARKS.stream().filter(run::has).findFirst().orElse(RunRecords.RESULT);
        long time = Files.getLastModifiedTime(run.file(mark)).toMillis();
        if (mark.equals(StoppedRun.FILE)) {
            StoppedRun stopped = StoppedRun.read(run.file(mark));
            return new Summary(path, time, stopped.state(), stopped.reason(), null);
        } else if (mark.equals(CHECKPOINT)) {
            return new Summary(
                    path,
                    time,
                    "unfinished",
                    "it is still training, or was stopped; --resume would go on with it",
                    null);
        }
        JsonObject result = run.result();
        List<JsonElement> runs = result.get("runs") instanceof JsonArray list ? list.asList() : List.of();
        List<String> failures = runs.stream()
                .flatMap(own -> own instanceof JsonObject json && json.get("failure") instanceof JsonPrimitive why
                        ? Stream.of(json.get("folder").getAsString() + ": " + why.getAsString())
                        : Stream.empty())
                .toList();
        Map<String, String> stages = new LinkedHashMap<>();
        if (runs.isEmpty() && run.experiment().get("pipeline") instanceof JsonObject pipeline) {
            pipeline.asMap().forEach((key, stage) -> stages.put(key, typeOf(stage)));
        }
        boolean orphan = result.has("run") && !new RunRecords(folder, parent(path)).has(RunRecords.RESULT);
        return new Summary(
                path,
                time,
                failures.isEmpty() ? "done" : "failed",
                failures.isEmpty()
                        ? ""
                        : failures.size() + " of its " + runs.size() + " runs failed. " + failures.get(0),
                new Findings(
                        runs.size(), result.get("run"), orphan, result.get("rows"), result.get("metrics"), stages));
    }

    private static String typeOf(@Nullable JsonElement stage) {
        if (stage instanceof JsonArray list) {
            return list.asList().stream().map(RunList::typeOf).collect(Collectors.joining(", "));
        } else if (stage instanceof JsonObject object) {
            return typeOf(object.get(object.has("type") ? "type" : "name"));
        }
        return stage != null && stage.isJsonPrimitive() ? stage.getAsString() : "";
    }
}
