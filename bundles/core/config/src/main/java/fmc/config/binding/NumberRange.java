package fmc.config.binding;

import com.google.gson.JsonObject;
import fmc.config.json.Json;
import fmc.formats.cells.Cells;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The bounds on the numbers in a parameter. */
record NumberRange(double min, double max, double above, double below) {
    static final NumberRange ANY = new NumberRange(
            Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    boolean allows(double value) {
        return value >= min && value <= max && value > above && value < below;
    }

    /** As in " above 0 and at most 1"; empty if there is no bound. */
    String words() {
        List<String> words = new ArrayList<>();
        bounds(" of at least ", " above ", " at most ", " below ")
                .forEach((word, bound) -> words.add(word + Cells.of(bound)));
        return String.join(" and", words);
    }

    JsonObject schema(String type) {
        JsonObject schema = Json.object("type", type);
        bounds("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum").forEach(schema::addProperty);
        return schema;
    }

    private Map<String, Double> bounds(String... names) {
        double[] values = {min, above, max, below};
        Map<String, Double> bounds = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            if (Double.isFinite(values[i])) {
                bounds.put(names[i], values[i]);
            }
        }
        return bounds;
    }
}
