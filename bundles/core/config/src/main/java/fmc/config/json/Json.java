package fmc.config.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import fmc.api.InputException;
import fmc.formats.cells.Cells;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses JSON strictly, builds it from Java values, and prints it for people to read. */
public final class Json {
    /** The deepest nesting of objects and lists. */
    public static final int DEPTH = 100;

    private static final int LINE = 100;

    private Json() {}

    /** Parses a document. An error names the place, and then the line and column. */
    public static JsonElement parse(String text, String place) {
        JsonReader reader = new JsonReader(new StringReader(text));
        reader.setStrictness(Strictness.STRICT);
        try {
            JsonElement value = read(reader, 0);
            if (reader.peek() != JsonToken.END_DOCUMENT) {
                throw new IOException("text after the end");
            }
            return value;
        } catch (IOException | InputException e) {
            Matcher at = Pattern.compile("line \\d+ column \\d+").matcher(reader.toString());
            throw new InputException(
                    at.find() ? place + ", " + at.group() : place,
                    e instanceof InputException
                            ? String.valueOf(e.getMessage())
                            : "this is not valid JSON; look here for a missing or extra comma, quote or bracket, or a comment");
        }
    }

    /** Parses a document that must be an object. */
    public static JsonObject parseObject(String text, String place) {
        if (parse(text, place) instanceof JsonObject object) {
            return object;
        }
        throw new InputException(place, "must be a JSON object, in { and }");
    }

    /** A value as typed on a command line: JSON if it is, or else a string. */
    public static JsonElement typed(String text) {
        try {
            return parse(text, "");
        } catch (InputException e) {
            return new JsonPrimitive(text);
        }
    }

    private static JsonElement read(JsonReader reader, int depth) throws IOException {
        if (depth > DEPTH) {
            throw new InputException("is nested more than " + DEPTH + " deep, which is the limit");
        }
        switch (reader.peek()) {
            case BEGIN_OBJECT -> {
                JsonObject object = new JsonObject();
                reader.beginObject();
                while (reader.hasNext()) {
                    String key = reader.nextName();
                    if (object.has(key)) {
                        throw new InputException(reader.getPath().substring(2) + " is given twice; keep one");
                    }
                    object.add(key, read(reader, depth + 1));
                }
                reader.endObject();
                return object;
            }
            case BEGIN_ARRAY -> {
                JsonArray array = new JsonArray();
                reader.beginArray();
                while (reader.hasNext()) {
                    array.add(read(reader, depth + 1));
                }
                reader.endArray();
                return array;
            }
            case NUMBER -> {
                return number(reader.nextString());
            }
            case BOOLEAN -> {
                return new JsonPrimitive(reader.nextBoolean());
            }
            case NULL -> {
                reader.nextNull();
                return JsonNull.INSTANCE;
            }
            default -> {
                return new JsonPrimitive(reader.nextString());
            }
        }
    }

    /** Whole numbers stay exact, as a seed must. */
    private static JsonPrimitive number(String text) {
        double value = Double.parseDouble(text);
        if (Double.isInfinite(value)) {
            throw new InputException("this number is too large; keep it under 1e308");
        }
        boolean whole = text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0;
        return whole && Math.abs(value) < 0x1p63 ? new JsonPrimitive(Long.parseLong(text)) : new JsonPrimitive(value);
    }

    public static boolean isString(@Nullable JsonElement json) {
        return json instanceof JsonPrimitive primitive && primitive.isString();
    }

    public static boolean isNumber(@Nullable JsonElement json) {
        return json instanceof JsonPrimitive primitive && primitive.isNumber();
    }

    /** An object from keys and values in turn. */
    public static JsonObject object(@Nullable Object... pairs) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < pairs.length; i += 2) {
            object.add(String.valueOf(pairs[i]), of(pairs[i + 1]));
        }
        return object;
    }

    /** Maps, collections, numbers and booleans as themselves; anything else as its text. */
    public static JsonElement of(@Nullable Object value) {
        if (value instanceof JsonElement json) {
            return json;
        } else if (value instanceof Map<?, ?> map) {
            JsonObject object = new JsonObject();
            map.forEach((key, entry) -> object.add(String.valueOf(key), of(entry)));
            return object;
        } else if (value instanceof Collection<?> items) {
            JsonArray array = new JsonArray();
            items.forEach(item -> array.add(of(item)));
            return array;
        } else if (value instanceof Number number) {
            return new JsonPrimitive(number);
        } else if (value instanceof Boolean truth) {
            return new JsonPrimitive(truth);
        }
        return value == null ? JsonNull.INSTANCE : new JsonPrimitive(value.toString());
    }

    public static List<String> strings(JsonElement array) {
        return array.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    /** An object of numbers, with null as NaN. */
    public static Map<String, Double> numbers(JsonElement object) {
        Map<String, Double> numbers = new LinkedHashMap<>();
        object.getAsJsonObject()
                .asMap()
                .forEach((key, value) -> numbers.put(key, value.isJsonNull() ? Double.NaN : value.getAsDouble()));
        return numbers;
    }

    /** A document for people to edit: what fits on a line stays on one. It is the same text on every JDK. */
    public static String print(JsonElement json) {
        return print(json, "") + "\n";
    }

    private static String print(JsonElement json, String indent) {
        if (json instanceof JsonPrimitive primitive
                && primitive.isNumber()
                && primitive.getAsNumber() instanceof Double real) {
            return Double.isFinite(real) ? Cells.of(real) : "null";
        }
        String inner = indent + "  ";
        List<String> parts = new ArrayList<>();
        boolean flat = json.isJsonArray();
        if (json instanceof JsonObject object) {
            for (Map.Entry<String, JsonElement> entry : object.entrySet()) {
                parts.add(new JsonPrimitive(entry.getKey()) + ": " + print(entry.getValue(), inner));
            }
        } else if (json instanceof JsonArray array) {
            for (JsonElement item : array) {
                parts.add(print(item, inner));
                flat &= item.isJsonPrimitive() || item.isJsonNull();
            }
        } else {
            return json.toString();
        }
        String open = json.isJsonArray() ? "[" : "{";
        String close = json.isJsonArray() ? "]" : "}";
        String line = String.join(", ", parts);
        return flat || (line.length() < LINE - inner.length() && line.indexOf('\n') < 0)
                ? open + line + close
                : open + "\n" + inner + String.join(",\n" + inner, parts) + "\n" + indent + close;
    }

    /** The same text for the same values, whatever the order of the keys or the spelling of the numbers. */
    public static String canonical(JsonElement json) {
        return print(sorted(json));
    }

    private static JsonElement sorted(JsonElement json) {
        if (json instanceof JsonObject object) {
            Map<String, JsonElement> members = new TreeMap<>(object.asMap());
            members.replaceAll((key, value) -> sorted(value));
            return of(members);
        }
        return json instanceof JsonArray array
                ? of(array.asList().stream().map(Json::sorted).toList())
                : json;
    }

    /** A value as a message or a cell shows it: on one line, and a string without its quotes. */
    public static String plain(JsonElement json) {
        return isString(json) ? json.getAsString() : print(json, "").replaceAll("\n *", " ");
    }
}
