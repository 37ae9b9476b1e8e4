package fmc.config.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.config.json.Json;
import java.util.List;

/**
 * Reads a matrix as a list of rows. A lone number is a row of one. Only the data may have missing values, written as
 * null.
 */
final class MatrixForm implements JsonForm {
    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        if (!(json instanceof JsonArray rows)
                || rows.isEmpty()
                || cells(rows.get(0)).isEmpty()) {
            throw location.expected("a list of rows of numbers, such as [[1, 2], [3, 4]]", json);
        }
        int width = cells(rows.get(0)).size();
        for (int r = 0; r < rows.size(); r++) {
            if (cells(rows.get(r)).size() != width) {
                throw location.at(r)
                        .fault("has " + cells(rows.get(r)).size() + " values, but the first row has " + width
                                + "; make the rows equally long");
            }
        }
        boolean gaps = location.path().startsWith("data.");
        Matrix matrix = new Matrix(rows.size(), width);
        for (int r = 0; r < rows.size(); r++) {
            List<JsonElement> cells = cells(rows.get(r));
            for (int c = 0; c < width; c++) {
                JsonElement cell = cells.get(c);
                matrix.set(
                        r,
                        c,
                        gaps && cell.isJsonNull()
                                ? Double.NaN
                                : location.at(r).at(c).number(cell, "a number"));
            }
        }
        return BoundValue.fixed(json, matrix);
    }

    private static List<JsonElement> cells(JsonElement row) {
        return row instanceof JsonArray array ? array.asList() : List.of(row);
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        JsonObject cell = range.schema("number");
        cell.add("type", Json.of(List.of("number", "null")));
        JsonObject row = Json.object("anyOf", List.of(Json.object("type", "array", "items", cell), cell));
        return Json.object("type", "array", "minItems", 1, "items", row);
    }

    @Override
    public String words() {
        return "rows of numbers";
    }
}
