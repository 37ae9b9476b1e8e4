package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.Schedule;
import fmc.config.json.Json;
import java.util.List;

/** Reads schedules: real numbers that change from the first epoch to the last. */
final class Schedules {
    private Schedules() {}

    /** A schedule as it is written. */
    record ScheduleSettings(
            @Param("The value in the first epoch") double from,

            @Param("The value in the last epoch, which the model keeps")
            double to,

            @Param(value = "How it moves between them", otherwise = "\"exponential\"")
            Schedule.Curve curve) {}

    /** A number or a schedule, as a {@link Schedule}. */
    static BoundValue bind(JsonElement json, JsonLocation location) {
        if (!json.isJsonObject()) {
            return BoundValue.fixed(json, Schedule.constant(location.number(json, "a schedule or a number")));
        }
        BoundValue bound = RecordForm.of(ScheduleSettings.class)
                .bind(json, new JsonLocation(location.binder(), location.path(), NumberRange.ANY, false));
        ScheduleSettings written = bound.at(1, ScheduleSettings.class);
        double from = location.at("from").number(Json.of(written.from()), "a number");
        double to = location.at("to").number(Json.of(written.to()), "a number");
        return BoundValue.fixed(
                bound.json(), InputException.under(location.path(), () -> new Schedule(from, to, written.curve())));
    }

    /** A schedule, as the number that it gives at each progress. */
    static BoundValue asNumber(JsonElement json, JsonLocation location) {
        BoundValue bound = bind(json, location);
        Schedule schedule = bound.at(1, Schedule.class);
        return BoundValue.of(bound.json(), schedule.varies(), schedule::at);
    }

    static JsonObject schema(NumberRange range) {
        JsonObject schedule = RecordForm.of(ScheduleSettings.class).schema(range, false);
        for (String end : List.of("from", "to")) {
            schedule.getAsJsonObject("properties")
                    .getAsJsonObject(end)
                    .asMap()
                    .putAll(range.schema("number").asMap());
        }
        return Json.object("anyOf", List.of(range.schema("number"), schedule));
    }
}
