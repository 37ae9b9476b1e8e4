package fmc.ingest.table;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.source.GridField;
import fmc.api.source.GridField.Coordinate;
import fmc.api.source.GridField.Dimension;
import fmc.config.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A {@link GridField} as a model's file holds it. */
final class GridFieldJson {
    private GridFieldJson() {}

    static JsonObject write(GridField field) {
        JsonObject dimensions = new JsonObject();
        field.dimensions().forEach(axis -> dimensions.addProperty(axis.name(), axis.size()));
        List<JsonObject> coordinates = field.coordinates().stream()
                .map(c -> Json.object(
                        "name",
                        c.name(),
                        "attributes",
                        new TreeMap<>(c.attributes()),
                        "dimensions",
                        c.dimensions(),
                        "values",
                        Arrays.stream(c.values()).boxed().toList()))
                .toList();
        return Json.object(
                "name",
                field.name(),
                "attributes",
                new TreeMap<>(field.attributes()),
                "dimensions",
                dimensions,
                "coordinates",
                coordinates,
                "columns",
                field.columns());
    }

    static GridField read(JsonElement element) {
        JsonObject json = element.getAsJsonObject();
        return new GridField(
                json.get("name").getAsString(),
                attributes(json),
                json.getAsJsonObject("dimensions").entrySet().stream()
                        .map(axis ->
                                new Dimension(axis.getKey(), axis.getValue().getAsInt()))
                        .toList(),
                json.getAsJsonArray("coordinates").asList().stream()
                        .map(c -> coordinate(c.getAsJsonObject()))
                        .toList(),
                Json.strings(json.get("columns")));
    }

    private static Coordinate coordinate(JsonObject json) {
        return new Coordinate(
                json.get("name").getAsString(),
                attributes(json),
                Json.strings(json.get("dimensions")),
                json.getAsJsonArray("values").asList().stream()
                        .mapToDouble(value -> value.isJsonNull() ? Double.NaN : value.getAsDouble())
                        .toArray());
    }

    private static Map<String, String> attributes(JsonObject owner) {
        Map<String, String> attributes = new TreeMap<>();
        owner.getAsJsonObject("attributes").asMap().forEach((name, value) -> attributes.put(name, value.getAsString()));
        return attributes;
    }
}
