package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import fmc.api.Column;
import fmc.api.MatrixFile;
import fmc.api.Schedule;
import fmc.config.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The forms of single values. */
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
    public BoundValue bind(JsonElement json, JsonLocation site) {
        return switch (this) {
            case BOOLEAN -> {
                if (!(json instanceof JsonPrimitive primitive && primitive.isBoolean())) {
                    throw site.expected(words, json);
                }
                yield BoundValue.fixed(json, json.getAsBoolean());
            }
            case INT -> BoundValue.fixed(json, (int) whole(json, site, Integer.MAX_VALUE));
            case LONG -> BoundValue.fixed(json, whole(json, site, Long.MAX_VALUE));
            case DOUBLE ->
                site.scheduled() && json.isJsonObject()
                        ? Schedules.moving(json, site)
                        : BoundValue.fixed(json, site.number(json, "a number"));
            case SCHEDULE -> Schedules.bind(json, site);
            case STRING -> BoundValue.fixed(json, site.string(json, "text, in quotes"));
            case PATH -> {
                Path path = site.binder().path(json, site);
                yield BoundValue.fixed(Json.of(path), path);
            }
            case MATRIX_FILE -> site.binder().matrixFile(json, site);
            case COLUMN ->
                BoundValue.fixed(
                        json,
                        Json.isNumber(json)
                                ? Column.at((int) whole(json, site, Integer.MAX_VALUE))
                                : Column.named(site.string(json, "a " + words)));
            case ANY -> BoundValue.fixed(json, json);
        };
    }

    private static long whole(JsonElement json, JsonLocation site, long most) {
        double value = site.number(json, "a whole number");
        if (value != Math.rint(value)) {
            throw site.expected("a whole number" + site.range().words(), json);
        }
        if (Math.abs(value) > (double) most) {
            throw site.expected("at most " + most + " in size", json);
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
            case COLUMN -> Json.object("type", List.of("string", "integer"));
            case ANY -> new JsonObject();
        };
    }
}
