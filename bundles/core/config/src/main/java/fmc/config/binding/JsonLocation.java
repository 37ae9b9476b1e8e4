package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.config.json.Json;

/**
 * A path in a JSON document, with the rules for the numbers there. It makes the errors that name that path.
 *
 * @param scheduled whether a real number may be a schedule
 */
record JsonLocation(Binder binder, String path, NumberRange range, boolean scheduled) {
    JsonLocation at(Object key) {
        return at(key, range);
    }

    JsonLocation at(Object key, NumberRange inner) {
        return new JsonLocation(binder, path.isEmpty() ? key.toString() : path + "." + key, inner, scheduled);
    }

    InputException fault(String problem) {
        return new InputException(path, problem);
    }

    /** Puts this path in front of the place that a stage's error names. */
    InputException prefixed(InputException failure) {
        return path.isEmpty() ? failure : failure.under(path);
    }

    InputException expected(String wanted, JsonElement found) {
        String text = found.toString();
        return fault("must be " + wanted + ", not " + (text.length() > 60 ? text.substring(0, 60) + "..." : text));
    }

    /** A shallow copy of a value that must be an object. The caller may add and remove keys. */
    JsonObject object(JsonElement json, String wanted) {
        if (!(json instanceof JsonObject given)) {
            throw expected(wanted, json);
        }
        JsonObject copy = new JsonObject();
        copy.asMap().putAll(given.asMap());
        return copy;
    }

    double number(JsonElement json, String wanted) {
        if (!Json.isNumber(json) || !range.allows(json.getAsDouble())) {
            throw expected(wanted + range.words(), json);
        }
        return json.getAsDouble();
    }

    String string(JsonElement json, String wanted) {
        if (!Json.isString(json)) {
            throw expected(wanted, json);
        }
        return json.getAsString();
    }
}
