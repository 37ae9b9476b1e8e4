package fmc.study.plan;

import com.google.gson.JsonObject;
import fmc.config.binding.Binder;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One run of a study, bound to its stages.
 *
 * @param variant empty if there are none
 * @param point the swept values
 * @param bound gives the plan, or throws what a faulty stage threw as it was made
 * @param resolved the plan with every default filled in
 */
public record Trial(String variant, List<Setting> point, Supplier<RunPlan> bound, JsonObject resolved, Binder binder) {
    public RunPlan plan() {
        return bound.get();
    }

    /** The same run with an empty {@code data} in what it saves, for rows that came from memory. */
    public Trial withoutData() {
        JsonObject changed = resolved.deepCopy();
        changed.add("data", new JsonObject());
        return new Trial(variant, point, bound, changed, binder);
    }

    /** Its variant and swept values; empty for a lone run. */
    public String name() {
        return name(variant, point);
    }

    static String name(String variant, List<Setting> point) {
        List<String> parts = new ArrayList<>(variant.isEmpty() ? List.of() : List.of(variant));
        point.forEach(setting -> parts.add(setting.path() + "=" + Json.plain(setting.value())));
        return String.join(", ", parts);
    }
}
