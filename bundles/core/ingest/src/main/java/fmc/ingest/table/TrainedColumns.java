package fmc.ingest.table;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.source.Sheet;
import fmc.config.binding.DataSettings;
import fmc.config.json.Json;
import fmc.formats.sheet.MarkerColumn;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a model was trained on, and how to find them in another table.
 *
 * @param width how many columns the training table had in all
 * @param texts what transforms read as text
 */
public record TrainedColumns(
        boolean named,
        int width,
        List<Field> numbers,
        List<Field> texts,
        @Nullable Field id,
        @Nullable Field label,
        @Nullable Field weight) {
    /** A column's name and position in the training table, and its marker if it had one. */
    public record Field(String name, int position, String marker) {
        public Field(String name, int position) {
            this(name, position, "");
        }

        /** What to call it for a reader, as in CD3 (FL1-A). */
        public String title() {
            return marker.isEmpty() ? name : marker + " (" + name + ")";
        }

        public MarkerColumn marked() {
            return new MarkerColumn(name, marker);
        }
    }

    public List<String> columns() {
        return numbers.stream().map(Field::name).toList();
    }

    /** The same, less some columns of numbers. */
    public TrainedColumns without(List<String> columns) {
        Set<String> unwanted = Set.copyOf(columns);
        return with(numbers.stream()
                .filter(field -> !unwanted.contains(field.name()))
                .toList());
    }

    TrainedColumns with(List<Field> otherNumbers) {
        return new TrainedColumns(named, width, otherNumbers, texts, id, label, weight);
    }

    /** Where a sheet keeps the columns that are needed: by name if both tables have names, or else by position. */
    public int[] require(List<Field> fields, Sheet sheet, int sheetWidth, String place) {
        int[] found = fields.stream()
                .mapToInt(field -> find(field, sheet, sheetWidth))
                .toArray();
        for (int f = 0; f < found.length; f++) {
            if (found[f] >= 0) {
                continue;
            }
            if (byName(sheet)) {
                throw new InputException(
                        place,
                        "has no column \"" + fields.get(f).name()
                                + (fields.get(f).marker().isEmpty()
                                        ? ""
                                        : "\" or \"" + fields.get(f).marker())
                                + "\", which the model was trained on; add it, or correct its name");
            }
            throw new InputException(
                    place,
                    "has " + sheetWidth + " columns, but the model was trained on " + numbers.size()
                            + (width == numbers.size() ? "" : " of " + width)
                            + "; without names on both sides, give the same columns in the same order");
        }
        MarkerColumn.requireDistinct(found, sheet, "the model");
        return found;
    }

    /** Where a sheet keeps a column, or −1. */
    public int find(Field field, Sheet sheet, int sheetWidth) {
        if (byName(sheet)) {
            int own = field.marked().in(sheet, "the model");
            return own >= 0 ? own : sheet.aliases().getOrDefault(field.name(), -1);
        }
        if (sheetWidth == width) {
            return field.position() < width ? field.position() : -1;
        }
        int[] measured = IntStream.range(0, sheetWidth)
                .filter(c -> !sheet.isText(c) && !sheet.isAuxiliary(c))
                .toArray();
        for (int n = 0; n < numbers.size() && measured.length == numbers.size(); n++) {
            if (numbers.get(n).position() == field.position()) {
                return measured[n];
            }
        }
        return -1;
    }

    private boolean byName(Sheet sheet) {
        return sheet.named() && (named || new HashSet<>(sheet.names()).containsAll(columns()));
    }

    /** Spells the roles out in an experiment's {@code data}, so that nothing is left to guess. */
    public void writeRoles(JsonObject data) {
        data.add(
                "columns",
                Json.of(Stream.concat(numbers.stream(), texts.stream())
                        .map(Field::name)
                        .toList()));
        optional().forEach((role, field) -> data.addProperty(role, field.name()));
        // One order, whichever of them were given, so that the saved experiment gives the same bytes.
        DataSettings.Roles.KEYS.stream().filter(data::has).forEach(key -> data.add(key, data.remove(key)));
    }

    private Map<String, Field> optional() {
        Map<String, Field> fields = new TreeMap<>();
        Stream.ofNullable(id).forEach(field -> fields.put("id", field));
        Stream.ofNullable(label).forEach(field -> fields.put("label", field));
        Stream.ofNullable(weight).forEach(field -> fields.put("weight", field));
        return fields;
    }

    public JsonObject toJson() {
        JsonObject json =
                Json.object("named", named, "width", width, "numbers", positions(numbers), "texts", positions(texts));
        optional().forEach((role, field) -> json.add(role, positions(List.of(field))));
        JsonObject markers = new JsonObject();
        numbers.stream()
                .filter(field -> !field.marker().isEmpty())
                .forEach(field -> markers.addProperty(field.name(), field.marker()));
        if (!markers.isEmpty()) {
            json.add("markers", markers);
        }
        return json;
    }

    private static JsonObject positions(List<Field> fields) {
        JsonObject positions = new JsonObject();
        fields.forEach(field -> positions.addProperty(field.name(), field.position()));
        return positions;
    }

    public static TrainedColumns fromJson(JsonObject json) {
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
                json.has("weight") ? fields.apply("weight").get(0) : null);
    }
}
