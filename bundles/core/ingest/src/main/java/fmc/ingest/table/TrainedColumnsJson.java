package fmc.ingest.table;

import com.google.gson.JsonObject;
import fmc.config.binding.DataSettings;
import fmc.config.json.Json;
import fmc.ingest.table.TrainedColumns.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@link TrainedColumns} as a model's file and a saved experiment hold them. */
public final class TrainedColumnsJson {
    private TrainedColumnsJson() {}

    /** Spells the roles out in an experiment's {@code data}, so that nothing is left to guess. */
    public static void writeRoles(TrainedColumns columns, JsonObject data) {
        data.add("columns", Json.of(columns.inputs()));
        optional(columns.withLabel(columns.labelColumn()))
                .forEach((role, field) -> data.addProperty(role, field.name()));
        // One order, whichever of them were given, so that the saved experiment gives the same bytes.
        DataSettings.Roles.KEYS.stream().filter(data::has).forEach(key -> data.add(key, data.remove(key)));
    }

    private static Map<String, Field> optional(TrainedColumns columns) {
        Map<String, Field> fields = new TreeMap<>();
        Stream.ofNullable(columns.id()).forEach(field -> fields.put("id", field));
        Stream.ofNullable(columns.label()).forEach(field -> fields.put("label", field));
        Stream.ofNullable(columns.weight()).forEach(field -> fields.put("weight", field));
        Stream.ofNullable(columns.times().column()).forEach(field -> fields.put("time", field));
        return fields;
    }

    public static JsonObject write(TrainedColumns columns) {
        JsonObject json = Json.object(
                "named",
                columns.named(),
                "width",
                columns.width(),
                "numbers",
                positions(columns.numbers()),
                "texts",
                positions(columns.texts()));
        optional(columns).forEach((role, field) -> json.add(role, positions(List.of(field))));
        JsonObject markers = new JsonObject();
        columns.numbers().stream()
                .filter(field -> !field.marker().isEmpty())
                .forEach(field -> markers.addProperty(field.name(), field.marker()));
        if (!markers.isEmpty()) {
            json.add("markers", markers);
        }
        if (!columns.grids().isEmpty()) {
            json.add(
                    "fields",
                    Json.of(columns.grids().stream().map(GridFieldJson::write).toList()));
        }
        if (columns.times().ordered()) {
            json.addProperty("ordered", true);
        }
        return json;
    }

    private static JsonObject positions(List<Field> fields) {
        JsonObject positions = new JsonObject();
        fields.forEach(field -> positions.addProperty(field.name(), field.position()));
        return positions;
    }

    public static TrainedColumns read(JsonObject json) {
        JsonObject markers = json.has("markers") ? json.getAsJsonObject("markers") : new JsonObject();
        Function<String, List<Field>> fields = role -> json.getAsJsonObject(role).entrySet().stream()
                .map(entry -> new Field(
                        entry.getKey(),
                        entry.getValue().getAsInt(),
                        markers.has(entry.getKey())
                                ? markers.get(entry.getKey()).getAsString()
                                : ""))
                .toList();
        return new TrainedColumns(
                json.get("named").getAsBoolean(),
                json.get("width").getAsInt(),
                fields.apply("numbers"),
                fields.apply("texts"),
                json.has("id") ? fields.apply("id").get(0) : null,
                json.has("label") ? fields.apply("label").get(0) : null,
                json.has("weight") ? fields.apply("weight").get(0) : null,
                json.has("fields")
                        ? json.getAsJsonArray("fields").asList().stream()
                                .map(GridFieldJson::read)
                                .toList()
                        : List.of(),
                new RowTimes(
                        json.has("time") ? fields.apply("time").get(0) : null,
                        json.has("ordered"),
                        RowTimes.UNKNOWN.calendar()));
    }
}
