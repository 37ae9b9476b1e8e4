package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import fmc.api.Column;
import fmc.api.MatrixFile;
import fmc.api.NameOrIndex;
import fmc.api.Schedule;
import fmc.config.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads single values, such as numbers, text and paths. */
enum ScalarForm implements JsonForm {
    BOOLEAN("true or false"),
    INT("whole number"),
    LONG("whole number"),
    DOUBLE("number"),
    SCHEDULE("number or schedule"),
    STRING("text"),
    PATH("path"),
    MATRIX_FILE("path of a file of numbers"),
    COLUMN("column's name or index"),
    NAME_OR_INDEX("name or index"),
    ANY("JSON value");

    private static final Map<Class<?>, ScalarForm> BY_TYPE = Map.ofEntries(
            Map.entry(boolean.class, BOOLEAN),
            Map.entry(Boolean.class, BOOLEAN),
            Map.entry(int.class, INT),
            Map.entry(Integer.class, INT),
            Map.entry(long.class, LONG),
            Map.entry(Long.class, LONG),
            Map.entry(double.class, DOUBLE),
            Map.entry(Double.class, DOUBLE),
            Map.entry(Schedule.class, SCHEDULE),
            Map.entry(String.class, STRING),
            Map.entry(Path.class, PATH),
            Map.entry(MatrixFile.class, MATRIX_FILE),
            Map.entry(Column.class, COLUMN),
            Map.entry(NameOrIndex.class, NAME_OR_INDEX),
            Map.entry(JsonElement.class, ANY));

    private final String words;

    ScalarForm(String words) {
        this.words = words;
    }

    static @Nullable JsonForm of(Class<?> type) {
        return BY_TYPE.get(type);
    }

    @Override
    public String words() {
        return words;
    }

    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        return switch (this) {
            case BOOLEAN -> {
                if (!(json instanceof JsonPrimitive primitive && primitive.isBoolean())) {
                    throw location.expected(words, json);
                }
                yield BoundValue.fixed(json, json.getAsBoolean());
            }
            case INT -> BoundValue.fixed(json, (int) whole(json, location, Integer.MAX_VALUE));
            case LONG -> BoundValue.fixed(json, whole(json, location, Long.MAX_VALUE));
            case DOUBLE ->
                location.scheduled() && json.isJsonObject()
                        ? Schedules.asNumber(json, location)
                        : BoundValue.fixed(json, location.number(json, "a number"));
            case SCHEDULE -> Schedules.bind(json, location);
            case STRING -> BoundValue.fixed(json, location.string(json, "text, in quotes"));
            case PATH -> {
                Path path = location.binder().path(json, location);
                yield BoundValue.fixed(Json.of(path), path);
            }
            case MATRIX_FILE -> location.binder().matrixFile(json, location);
            case COLUMN ->
                BoundValue.fixed(
                        json,
                        Json.isNumber(json)
                                ? Column.at((int) whole(json, location, Integer.MAX_VALUE))
                                : Column.named(location.string(json, "a " + words)));
            case NAME_OR_INDEX ->
                BoundValue.fixed(
                        json,
                        Json.isNumber(json)
                                ? new NameOrIndex(null, (int) whole(json, location, Integer.MAX_VALUE))
                                : new NameOrIndex(location.string(json, "a " + words), -1));
            case ANY -> BoundValue.fixed(json, json);
        };
    }

    private static long whole(JsonElement json, JsonLocation location, long most) {
        double value = location.number(json, "a whole number");
        if (value != Math.rint(value)) {
            throw location.expected("a whole number" + location.range().words(), json);
        }
        if (Math.abs(value) > (double) most) {
            throw location.expected("at most " + most + " in size", json);
        }
        return json.getAsLong();
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        return switch (this) {
            case BOOLEAN -> Json.object("type", "boolean");
            case INT, LONG -> range.schema("integer");
            case DOUBLE -> scheduled ? Schedules.schema(range) : range.schema("number");
            case SCHEDULE -> Schedules.schema(range);
            case STRING, PATH, MATRIX_FILE -> Json.object("type", "string");
            case COLUMN, NAME_OR_INDEX -> Json.object("type", List.of("string", "integer"));
            case ANY -> new JsonObject();
        };
    }
}
