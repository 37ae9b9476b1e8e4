package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.config.json.Json;
import fmc.config.json.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads an enum's constant, which is written in lower case with hyphens. */
record EnumForm(Class<?> type) implements JsonForm {
    private List<String> names() {
        List<String> names = new ArrayList<>();
        for (Object constant : type.getEnumConstants()) {
            names.add(((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'));
        }
        return names;
    }

    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        int index = names().indexOf(Json.plain(json));
        if (index < 0) {
            throw location.fault(Spelling.unknown("value", Json.plain(json), names()));
        }
        return BoundValue.fixed(json, type.getEnumConstants()[index]);
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        return Json.object("enum", names());
    }

    @Override
    public String words() {
        return String.join(" | ", names());
    }
}
