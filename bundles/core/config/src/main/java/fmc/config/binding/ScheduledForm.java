package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Scheduled;

/** Something in which any real number may be a schedule. */
record ScheduledForm(JsonForm inner) implements JsonForm {
    @Override
    public BoundValue bind(JsonElement json, JsonLocation site) {
        BoundValue bound = inner.bind(json, new JsonLocation(site.binder(), site.path(), site.range(), true));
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
