package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Map;
import java.util.Set;

/** An experiment as a page may show it. Pages are passed around, so it loses its folders and its tables of values. */
final class ExperimentOutline {
    private static final int LONGEST_LIST = 24;

    /** Keys whose lists can hold rows of data. */
    private static final Set<String> TABLES = Set.of("rows", "weights", "vectors");

    /** Keys whose lists the diagram of the pipeline reads, however long they are. */
    private static final Set<String> DRAWN = Set.of("branches", "kernels");

    private ExperimentOutline() {}

    /** A value under a key, or under a dotted path. */
    static JsonElement of(String path, JsonElement json) {
        String key = path.substring(path.lastIndexOf('.') + 1);
        if (json instanceof JsonObject object) {
            JsonObject outline = new JsonObject();
            for (Map.Entry<String, JsonElement> entry : object.entrySet()) {
                outline.add(entry.getKey(), of(entry.getKey(), entry.getValue()));
            }
            return outline;
        } else if (json instanceof JsonArray array) {
            if ((array.size() > LONGEST_LIST && !DRAWN.contains(key)) || TABLES.contains(key)) {
                return new JsonPrimitive("(a list of " + array.size() + ")");
            }
            JsonArray outline = new JsonArray();
            for (JsonElement item : array) {
                outline.add(of(key, item));
            }
            return outline;
        }
        return key.equals("path") && json.isJsonPrimitive() ? new JsonPrimitive(fileName(json.getAsString())) : json;
    }

    private static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }
}
