package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The runs of a study as columns, so that thousands stay small. */
final class StudyViews {
    private static final int MOST_VALUES = 300_000;
    private static final int MOST_VERDICTS = 2000;

    private StudyViews() {}

    static JsonObject of(JsonObject study) {
        List<JsonObject> runs = study.getAsJsonArray("runs").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
        JsonObject sweep = new JsonObject();
        for (String key : List.of("folder", "variant")) {
            sweep.add(
                    key + "s",
                    ChartJson.texts(
                            runs.stream().map(run -> run.get(key).getAsString()).toList()));
        }
        JsonArray settings = new JsonArray();
        for (String path : runs.get(0).getAsJsonObject("point").keySet()) {
            settings.add(setting(
                    path,
                    runs.stream()
                            .map(run -> run.getAsJsonObject("point").get(path))
                            .toList()));
        }
        sweep.add("settings", settings);
        sweep.add(
                "metrics",
                metrics(runs.stream().map(run -> run.getAsJsonObject("metrics")).toList()));
        sweep.add("linked", study.get("linked"));
        sweep.add(
                "failures",
                ChartJson.texts(runs.stream()
                        .map(run -> run.has("failure") ? run.get("failure").getAsString() : "")
                        .toList()));

        JsonObject views = new JsonObject();
        views.add("name", study.get("name"));
        if (study.has("experiment")) {
            views.add("experiment", ExperimentOutline.of("", study.get("experiment")));
        }
        views.add("sweep", sweep);
        views.add("notes", study.get("notes"));
        addVerdicts(study.getAsJsonArray("expect").asList(), views);
        return views;
    }

    /** Its distinct values, and which of them each run has. */
    private static JsonObject setting(String path, List<JsonElement> values) {
        Map<JsonElement, Integer> levels = new LinkedHashMap<>();
        int[] chosen = values.stream()
                .mapToInt(value -> levels.computeIfAbsent(value, v -> levels.size()))
                .toArray();
        JsonArray shown = new JsonArray();
        levels.keySet().forEach(level -> shown.add(ExperimentOutline.of(path, level)));
        JsonObject setting = new JsonObject();
        setting.addProperty("path", path);
        setting.add("levels", shown);
        setting.add("chosen", ChartJson.whole(chosen));
        return setting;
    }

    private static JsonObject metrics(List<JsonObject> runs) {
        JsonObject metrics = new JsonObject();
        runs.stream()
                .flatMap(run -> run.keySet().stream())
                // On training rows a row's own label votes, so pages show leaveOneOutAccuracy instead.
                .filter(name -> !name.equals("accuracy"))
                .distinct()
                .limit(MOST_VALUES / runs.size())
                .forEach(name -> metrics.add(
                        name,
                        ChartJson.exact(runs.stream()
                                .mapToDouble(
                                        run -> run.has(name) && !run.get(name).isJsonNull()
                                                ? run.get(name).getAsDouble()
                                                : Double.NaN)
                                .toArray())));
        return metrics;
    }

    /** Failures come first, so that a long list never hides one behind claims that hold. */
    private static void addVerdicts(List<JsonElement> verdicts, JsonObject views) {
        Predicate<JsonElement> holds =
                verdict -> verdict.getAsJsonObject().get("holds").getAsBoolean();
        JsonArray shown = new JsonArray();
        verdicts.stream()
                .sorted(Comparator.comparing(holds::test))
                .limit(MOST_VERDICTS)
                .forEach(shown::add);
        views.add("expect", shown);
        views.add(
                "verdicts",
                ChartJson.whole(new long[] {verdicts.stream().filter(holds).count(), verdicts.size()}));
    }
}
