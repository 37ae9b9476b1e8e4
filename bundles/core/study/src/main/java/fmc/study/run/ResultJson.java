package fmc.study.run;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.run.Outcome;
import fmc.config.json.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts between a {@code result.json} and the {@link Outcome} that a job returns. */
final class ResultJson {
    private ResultJson() {}

    /** Reads one run's result. */
    static Outcome.Result outcome(String name, Path folder, JsonObject result) {
        Map<String, String> summary = new LinkedHashMap<>();
        if (result.get("summary") instanceof JsonObject words) {
            words.asMap().forEach((metric, meaning) -> summary.put(metric, Json.plain(meaning)));
        }
        return new Outcome.Result(
                name,
                folder,
                result.get("rows").getAsLong(),
                result.getAsJsonArray("columns").size(),
                Json.numbers(result.get("metrics")),
                result.getAsJsonObject("seconds").get("total").getAsDouble(),
                summary);
    }

    /** Writes what stands under {@code expect}. */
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
                        v.holds(),
                        "target",
                        target(v.target())))
                .toList());
    }

    /** An open end is left out. */
    private static JsonObject target(Outcome.Target target) {
        JsonObject json = Json.object("least", target.least(), "greatest", target.greatest());
        json.entrySet().removeIf(end -> Double.isInfinite(end.getValue().getAsDouble()));
        json.add(
                "references",
                Json.of(target.references().stream()
                        .map(other -> Json.object(
                                "metric", other.metric(), "variant", other.variant(), "value", other.value()))
                        .toList()));
        return json;
    }
}
