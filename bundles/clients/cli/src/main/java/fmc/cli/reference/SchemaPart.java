package fmc.cli.reference;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A part of an experiment's JSON Schema, and the words for what it allows. */
record SchemaPart(JsonObject json) {
    private static final List<String> SCHEDULE = List.of("from", "to", "curve");

    SchemaPart at(String key) {
        return new SchemaPart(json.getAsJsonObject(key));
    }

    String text(String key) {
        return json.has(key) ? json.get(key).getAsString() : "";
    }

    List<SchemaPart> choices() {
        return values("anyOf")
                .map(choice -> new SchemaPart(choice.getAsJsonObject()))
                .toList();
    }

    /** Its keys in order, if it is an object. The map is the caller's to change. */
    Map<String, SchemaPart> keys() {
        Map<String, SchemaPart> keys = new LinkedHashMap<>();
        if (json.has("properties")) {
            SchemaPart properties = at("properties");
            properties.json.keySet().forEach(key -> keys.put(key, properties.at(key)));
        }
        return keys;
    }

    boolean requires(String key) {
        return values("required").anyMatch(new JsonPrimitive(key)::equals);
    }

    /** The object with keys of its own that this is, or is a list of. A schedule does not count. */
    Optional<SchemaPart> object() {
        if (json.has("items")) {
            return at("items").object();
        }
        return json.has("properties") && !isSchedule()
                ? Optional.of(this)
                : choices().stream().flatMap(choice -> choice.object().stream()).findFirst();
    }

    private boolean isSchedule() {
        return List.copyOf(keys().keySet()).equals(SCHEDULE);
    }

    /** What it allows, in Markdown, as in "list of whole numbers ≥ 1". */
    String words() {
        return words(false);
    }

    private String words(boolean plural) {
        String s = plural ? "s" : "";
        List<SchemaPart> choices = choices();
        if (json.has("$ref")) {
            String name = text("$ref").substring(text("$ref").lastIndexOf('/') + 1);
            return "[" + name + s + "](#" + name + ")";
        } else if (json.has("enum")) {
            return either(values("enum").map(value -> "`" + value.getAsString() + "`"));
        } else if (json.has("items")) {
            return "list" + s + " of " + at("items").words(true);
        } else if (isSchedule()) {
            return "[schedule" + s + "](#schedules)";
        } else if (choices.size() == 2
                && choices.get(1).json.equals(choices.get(0).json.get("items"))) {
            // One value stands for a list of one, which the page says once.
            return choices.get(0).words(plural);
        } else if (!choices.isEmpty()) {
            return either(choices.stream().map(choice -> choice.words(plural)));
        } else if (!json.has("type")) {
            return "JSON";
        }
        return either(values("type")
                        .map(JsonElement::getAsString)
                        .filter(type -> !type.equals("null"))
                        .map(type -> type.replace("integer", "whole number") + s))
                + range();
    }

    private String range() {
        if (json.has("minimum") && json.has("maximum")) {
            return " from " + number("minimum") + " to " + number("maximum");
        }
        List<String> bounds = new ArrayList<>();
        String[][] signs = {{"minimum", "≥"}, {"exclusiveMinimum", ">"}, {"maximum", "≤"}, {"exclusiveMaximum", "<"}};
        for (String[] sign : signs) {
            if (json.has(sign[0])) {
                bounds.add(" " + sign[1] + " " + number(sign[0]));
            }
        }
        return String.join(" and", bounds);
    }

    private String number(String key) {
        double value = json.get(key).getAsDouble();
        return value == Math.rint(value) ? String.format(Locale.ROOT, "%,.0f", value) : text(key);
    }

    private static String either(Stream<String> choices) {
        List<String> all = choices.toList();
        String others = all.stream().limit(all.size() - 1L).collect(Collectors.joining(", "));
        return (others.isEmpty() ? "" : others + " or ") + all.get(all.size() - 1);
    }

    private Stream<JsonElement> values(String key) {
        JsonElement value = json.get(key);
        return value != null && value.isJsonArray()
                ? value.getAsJsonArray().asList().stream()
                : Stream.ofNullable(value);
    }
}
