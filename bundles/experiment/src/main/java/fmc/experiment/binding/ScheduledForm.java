package fmc.experiment.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Scheduled;

/** Something in which any real number may be a schedule. */
record ScheduledForm(Form inner) implements Form {
    @Override
    public Bound bind(JsonElement json, Site site) {
        Bound bound = inner.bind(json, new Site(site.binder(), site.path(), site.range(), true));
        return Bound.fixed(bound.json(), new Scheduled<Object>() {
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
    public JsonObject schema(Range range, boolean scheduled) {
        return inner.schema(range, true);
    }

    @Override
    public String words() {
        return inner.words();
    }
}
