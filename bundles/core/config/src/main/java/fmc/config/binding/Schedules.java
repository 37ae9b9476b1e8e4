package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.Schedule;
import fmc.config.json.Json;
import java.util.List;

/** A real number that may move during training. */
final class Schedules {
    private Schedules() {}

    /** A schedule as it is written. */
    record Written(
            @Param("The value in the first epoch") double from,

            @Param("The value in the last epoch, which the model keeps")
            double to,

            @Param(value = "How it moves between them", otherwise = "\"exponential\"")
            Schedule.Curve curve) {}

    /** A number or a schedule, as a {@link Schedule}. */
    static BoundValue bind(JsonElement json, JsonLocation site) {
        if (!json.isJsonObject()) {
            return BoundValue.fixed(json, Schedule.constant(site.number(json, "a schedule or a number")));
        }
        BoundValue bound = RecordForm.of(Written.class)
                .bind(json, new JsonLocation(site.binder(), site.path(), NumberRange.ANY, false));
        Written written = bound.at(1, Written.class);
        double from = site.at("from").number(Json.of(written.from()), "a number");
        double to = site.at("to").number(Json.of(written.to()), "a number");
        return BoundValue.fixed(
                bound.json(), InputException.under(site.path(), () -> new Schedule(from, to, written.curve())));
    }

    /** A schedule, as the number that it gives at each progress. */
    static BoundValue moving(JsonElement json, JsonLocation site) {
        BoundValue bound = bind(json, site);
        Schedule schedule = bound.at(1, Schedule.class);
        return BoundValue.of(bound.json(), schedule.varies(), schedule::at);
    }

    static JsonObject schema(NumberRange range) {
        JsonObject schedule = RecordForm.of(Written.class).schema(range, false);
        for (String end : List.of("from", "to")) {
            schedule.getAsJsonObject("properties")
                    .getAsJsonObject(end)
                    .asMap()
                    .putAll(range.schema("number").asMap());
        }
        return Json.object("anyOf", List.of(range.schema("number"), schedule));
    }
}
