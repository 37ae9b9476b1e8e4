package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Scheduled;

/** Reads a value in which any real number may be a schedule. */
record ScheduledForm(JsonForm inner) implements JsonForm {
    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        BoundValue bound =
                inner.bind(json, new JsonLocation(location.binder(), location.path(), location.range(), true));
        return BoundValue.fixed(bound.json(), new Scheduled<Object>() {
            @Override
            public Object at(double progress) {
                return bound.at(progress, Object.class);
            }

            @Override
            public boolean varies() {
                return bound.varies();
            }
        });
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        return inner.schema(range, true);
    }

    @Override
    public String words() {
        return inner.words();
    }
}
