package fmc.config.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.config.json.Json;
import java.util.ArrayList;
import java.util.List;

/** Reads a list. A single value stands for a list of one. */
record ListForm(JsonForm item) implements JsonForm {
    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        List<BoundValue> items = new ArrayList<>();
        JsonArray resolved = new JsonArray();
        for (JsonElement given : json instanceof JsonArray array ? array.asList() : List.of(json)) {
            BoundValue bound = item.bind(given, json.isJsonArray() ? location.at(items.size()) : location);
            items.add(bound);
            resolved.add(bound.json());
        }
        boolean single = json.isJsonPrimitive() && resolved.get(0).isJsonPrimitive();
        return BoundValue.of(single ? resolved.get(0) : resolved, items, values -> List.of(values));
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        JsonObject one = item.schema(range, scheduled);
        return Json.object("anyOf", List.of(Json.object("type", "array", "items", one), one));
    }

    @Override
    public String words() {
        return "list of " + item.words();
    }
}
