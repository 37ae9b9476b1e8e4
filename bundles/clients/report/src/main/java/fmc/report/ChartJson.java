package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;

/** Compact JSON for charts. */
final class ChartJson {
    private ChartJson() {}

    /** One line, which cannot end or upset a script element. In JSON, "<" can only be inside a string. */
    static String print(JsonObject views) {
        return finite(views).toString().replace("<", "\\u003c");
    }

    /** JSON has no NaN or infinity, and one of either would leave the whole page blank. They become null. */
    private static JsonElement finite(JsonElement json) {
        if (json instanceof JsonObject object) {
            JsonObject copy = new JsonObject();
            object.asMap().forEach((key, value) -> copy.add(key, finite(value)));
            return copy;
        } else if (json instanceof JsonArray array) {
            JsonArray copy = new JsonArray(array.size());
            array.forEach(item -> copy.add(finite(item)));
            return copy;
        }
        return json instanceof JsonPrimitive number && number.isNumber() && !Double.isFinite(number.getAsDouble())
                ? JsonNull.INSTANCE
                : json;
    }

    /** In full, or null if it is not finite. */
    static JsonElement exact(double value) {
        return Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
    }

    static JsonArray exact(double[] values) {
        JsonArray array = new JsonArray(values.length);
        for (double value : values) {
            array.add(exact(value));
        }
        return array;
    }

    /** To seven digits. */
    static JsonElement rounded(double value) {
        float narrow = (float) value;
        if (value == (int) value) {
            return new JsonPrimitive((int) value);
        }
        return Float.isFinite(narrow) && narrow != 0 ? new JsonPrimitive(narrow) : exact(value);
    }

    static JsonArray rounded(double[] values) {
        JsonArray array = new JsonArray(values.length);
        for (double value : values) {
            array.add(rounded(value));
        }
        return array;
    }

    static JsonArray whole(int[] values) {
        JsonArray array = new JsonArray(values.length);
        for (int value : values) {
            array.add(value);
        }
        return array;
    }

    static JsonArray whole(long[] values) {
        JsonArray array = new JsonArray(values.length);
        for (long value : values) {
            array.add(value);
        }
        return array;
    }

    static JsonArray texts(Collection<String> texts) {
        JsonArray array = new JsonArray(texts.size());
        for (String text : texts) {
            array.add(text);
        }
        return array;
    }

    /** At most so many indices below a count, evenly spaced from the first to the last. */
    static int[] evenlySpaced(int count, int most) {
        int[] indices = new int[Math.min(count, most)];
        for (int i = 1; i < indices.length; i++) {
            indices[i] = (int) ((long) i * (count - 1) / (indices.length - 1));
        }
        return indices;
    }
}
