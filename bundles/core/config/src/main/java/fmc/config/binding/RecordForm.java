package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Param;
import fmc.config.json.Json;
import fmc.config.json.Spelling;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a record from an object whose keys are its components. */
final class RecordForm implements JsonForm {
    private static final ClassValue<RecordForm> KNOWN = new ClassValue<>() {
        @Override
        protected RecordForm computeValue(Class<?> type) {
            return new RecordForm(type);
        }
    };

    private final List<Field> fields = new ArrayList<>();
    private final Constructor<?> constructor;

    /** One parameter; {@code otherwise} is as in {@link Param}. */
    record Field(String name, Type type, String description, String otherwise, NumberRange range) {
        JsonForm form() {
            return JsonForm.of(type);
        }

        boolean optional() {
            return otherwise.equals("null");
        }
    }

    static RecordForm of(Class<?> type) {
        return KNOWN.get(type);
    }

    private RecordForm(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        for (RecordComponent component : components) {
            Param param = component.getAnnotation(Param.class);
            types[fields.size()] = component.getType();
            fields.add(
                    param == null
                            ? new Field(component.getName(), component.getGenericType(), "", "", NumberRange.ANY)
                            : new Field(
                                    component.getName(),
                                    component.getGenericType(),
                                    param.value(),
                                    param.otherwise(),
                                    new NumberRange(param.min(), param.max(), param.above(), param.below())));
        }
        try {
            constructor = type.getDeclaredConstructor(types);
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("every record has its canonical constructor", e);
        }
    }

    private boolean orNumber() {
        return NumberShorthand.class.isAssignableFrom(constructor.getDeclaringClass());
    }

    List<Field> fields() {
        return fields;
    }

    List<String> keys() {
        return fields.stream().map(Field::name).toList();
    }

    /** Refuses a key that is neither a field nor one of some others. */
    void checkKeys(JsonObject given, JsonLocation location, List<String> others) {
        List<String> known = new ArrayList<>(keys());
        known.addAll(others);
        for (String key : given.keySet()) {
            if (!known.contains(key)) {
                throw location.at(key).fault(Spelling.unknown("key", key, known));
            }
        }
    }

    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        if (orNumber() && Json.isNumber(json)) {
            return bind(Json.object(fields.get(fields.size() - 1).name(), json), location, List.of())
                    .writtenAs(json);
        }
        return bind(location.object(json, "an object with the keys " + keys()), location, List.of());
    }

    /** Binds an object that may also hold other keys, which the caller reads. */
    BoundValue bind(JsonObject given, JsonLocation location, List<String> others) {
        checkKeys(given, location, others);
        JsonObject resolved = new JsonObject();
        List<BoundValue> parts = new ArrayList<>();
        for (Field field : fields) {
            BoundValue part = bind(field, given.get(field.name()), location.at(field.name(), field.range()));
            parts.add(part);
            if (!part.json().isJsonNull()) {
                resolved.add(field.name(), part.json());
            }
        }
        return BoundValue.of(resolved, parts, values -> make(values, location));
    }

    private static BoundValue bind(Field field, @Nullable JsonElement given, JsonLocation location) {
        if (given != null && !given.isJsonNull()) {
            return field.form().bind(given, location);
        } else if (field.optional()) {
            return BoundValue.fixed(JsonNull.INSTANCE, null);
        } else if (field.otherwise().isEmpty()) {
            throw location.fault("is missing; add it (" + field.form().words() + "). " + field.description());
        }
        return field.form().bind(Json.parse(field.otherwise(), "the default of " + location.path()), location);
    }

    private Object make(@Nullable Object[] values, JsonLocation location) {
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof InputException failure) {
                throw location.prefixed(failure);
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        JsonObject properties = new JsonObject();
        List<String> required = new ArrayList<>();
        for (Field field : fields) {
            JsonObject property = field.form().schema(field.range(), scheduled);
            property.addProperty("description", field.description());
            if (field.otherwise().isEmpty()) {
                required.add(field.name());
            } else if (!field.optional()) {
                property.add("default", Json.parse(field.otherwise(), field.name()));
            }
            properties.add(field.name(), property);
        }
        Object type = orNumber() ? List.of("object", "number") : "object";
        return Json.object("type", type, "properties", properties, "required", required, "additionalProperties", false);
    }

    @Override
    public String words() {
        return "{" + String.join(", ", keys()) + "}";
    }
}
