package fmc.config.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A change to a document, at a path such as {@code pipeline.kernels.0.sigma}. */
public record Setting(String path, JsonElement value) {
    /** Reads {@code PATH=VALUE}. */
    public static Setting parse(String text) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw new InputException("--set " + text, "write PATH=VALUE, as in optimiser.epochs=50");
        }
        return new Setting(text.substring(0, equals).strip(), Json.typed(text.substring(equals + 1)));
    }

    /** The first key of the path. */
    public String root() {
        return path.split("\\.", 2)[0];
    }

    /** Makes the change. Missing objects and lists on the way are made, and a stage given by its type is spelled out. */
    public void applyTo(JsonObject document) {
        String[] keys = path.split("\\.", -1);
        if (keys.length > Json.DEPTH || Arrays.asList(keys).contains("")) {
            throw new InputException(
                    path, "is not a path; join keys and indices with dots, as in pipeline.kernels.0.sigma");
        }
        put(document, keys, 0);
    }

    private JsonElement put(@Nullable JsonElement old, String[] keys, int at) {
        if (at == keys.length) {
            return value.deepCopy();
        }
        String key = keys[at];
        boolean absent = old == null || old.isJsonNull();
        if (at > 0 && key.matches("\\d{1,9}")) {
            JsonArray list = old instanceof JsonArray array ? array : new JsonArray();
            if (!absent && !(old instanceof JsonArray)) {
                list.add(old);
            }
            int index = Integer.parseInt(key);
            if (index > list.size()) {
                throw new InputException(
                        path, "there is no item " + index + " in a list of " + list.size() + "; count from 0");
            }
            if (index == list.size()) {
                list.add(JsonNull.INSTANCE);
            }
            list.set(index, put(list.get(index), keys, at + 1));
            return list;
        }
        if (old instanceof JsonArray) {
            throw new InputException(
                    path,
                    "\"" + keys[at - 1] + "\" is a list; put an index after it, as in " + keys[at - 1] + ".0." + key);
        }
        JsonObject object = old instanceof JsonObject given
                ? given
                : Json.isString(old) ? Json.object("type", old) : new JsonObject();
        object.add(key, put(object.get(key), keys, at + 1));
        return object;
    }
}
