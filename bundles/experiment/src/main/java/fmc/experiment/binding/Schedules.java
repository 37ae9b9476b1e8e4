package fmc.experiment.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.Schedule;
import fmc.experiment.json.Json;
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
    static Bound bind(JsonElement json, Site site) {
        if (!json.isJsonObject()) {
            return Bound.fixed(json, Schedule.constant(site.number(json, "a schedule or a number")));
        }
        Bound bound = RecordForm.of(Written.class).bind(json, new Site(site.binder(), site.path(), Range.ANY, false));
        Written written = bound.at(1, Written.class);
        double from = site.at("from").number(Json.of(written.from()), "a number");
        double to = site.at("to").number(Json.of(written.to()), "a number");
        return Bound.fixed(
                bound.json(), InputException.under(site.path(), () -> new Schedule(from, to, written.curve())));
    }

    /** A schedule, as the number that it gives at each progress. */
    static Bound moving(JsonElement json, Site site) {
        Bound bound = bind(json, site);
        Schedule schedule = bound.at(1, Schedule.class);
        return Bound.of(bound.json(), schedule.varies(), schedule::at);
    }

    static JsonObject schema(Range range) {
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
