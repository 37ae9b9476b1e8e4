package fmc.config.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.run.StageInfo;
import fmc.config.json.Json;
import fmc.config.registry.StageEntry;
import fmc.config.registry.Stages;
import fmc.plugins.BundleOrigin;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Describes the installed stages as a list or as a JSON Schema, from their parameter records. It loads every stage. */
public final class StageCatalogue {
    private static final Set<Kind> IN_PIPELINE =
            EnumSet.of(Kind.LATTICE, Kind.ENCODER, Kind.KERNEL, Kind.COUPLING, Kind.ERROR, Kind.INITIALISER);

    private final Stages stages;
    private final List<StageEntry> usable = new ArrayList<>();
    private final List<String> broken = new ArrayList<>();

    public StageCatalogue(Stages stages) {
        this.stages = stages;
        for (StageEntry entry : stages.all()) {
            try {
                requireUsable(entry);
                usable.add(entry);
            } catch (InputException e) {
                broken.add(e.problem());
            }
        }
    }

    private void requireUsable(StageEntry entry) {
        Class<?> stage = stages.load(entry);
        try {
            parameters(entry);
            if (entry.origin() != BundleOrigin.BUILT_IN) {
                // This runs its static initialiser, which may fail.
                Class.forName(stage.getName(), true, stage.getClassLoader());
            }
        } catch (ExceptionInInitializerError e) {
            throw entry.broken(Objects.requireNonNullElse(e.getCause(), e));
        } catch (ClassNotFoundException | RuntimeException | Error e) {
            throw entry.broken(e);
        }
    }

    /** What is wrong with each stage that is left out. */
    public List<String> broken() {
        return broken;
    }

    public List<StageInfo> stages() {
        List<StageInfo> all = new ArrayList<>();
        for (StageEntry entry : usable) {
            List<StageInfo.Parameter> parameters = form(entry).fields().stream()
                    .map(field -> new StageInfo.Parameter(
                            field.name(),
                            field.form().words() + field.range().words(),
                            field.description(),
                            field.otherwise()))
                    .toList();
            all.add(new StageInfo(
                    entry.kind(),
                    entry.type(),
                    entry.bundle(),
                    entry.version().toString(),
                    description(entry),
                    entry.extensions(),
                    parameters));
        }
        return all;
    }

    /** Each stage's {@code parameters} are JSON Schemas, by name. */
    public JsonArray json() {
        JsonArray all = new JsonArray();
        for (StageEntry entry : usable) {
            JsonObject schema = parameters(entry);
            all.add(Json.object(
                    "kind",
                    entry.kind().word(),
                    "type",
                    entry.type(),
                    "bundle",
                    entry.bundle(),
                    "version",
                    entry.version(),
                    "description",
                    description(entry),
                    "extensions",
                    entry.extensions(),
                    "parameters",
                    schema.get("properties"),
                    "required",
                    schema.get("required")));
        }
        return all;
    }

    /** The schema of a document with the keys of all these records, and the first one's required keys. */
    public JsonObject schema(List<Class<? extends Record>> parts) {
        JsonObject schema =
                Json.object("$schema", "https://json-schema.org/draft/2020-12/schema", "title", "An fmc experiment");
        schema.asMap()
                .putAll(RecordForm.of(parts.get(0))
                        .schema(NumberRange.ANY, false)
                        .asMap());
        JsonObject properties = schema.getAsJsonObject("properties");
        properties.add("$schema", Json.object("type", "string"));
        for (Class<?> part : parts) {
            properties
                    .asMap()
                    .putAll(RecordForm.of(part)
                            .schema(NumberRange.ANY, false)
                            .getAsJsonObject("properties")
                            .asMap());
        }
        JsonObject definitions =
                Json.object("pipeline", PipelineForm.definition(), "data", choices(Kind.SOURCE, DataForm::extend));
        for (Kind kind : Kind.values()) {
            definitions.add(kind.word(), choices(kind, stage -> {}));
        }
        schema.add("$defs", definitions);
        return schema;
    }

    private JsonObject choices(Kind kind, Consumer<JsonObject> amend) {
        JsonArray choices = new JsonArray();
        for (StageEntry entry :
                usable.stream().filter(stage -> stage.kind() == kind).toList()) {
            JsonObject own = parameters(entry);
            if (own.getAsJsonArray("required").isEmpty()) {
                choices.add(Json.object("const", entry.type(), "description", description(entry)));
            }
            JsonObject stage = RecordForm.of(StageForm.Choice.class).schema(NumberRange.ANY, false);
            stage.addProperty("title", entry.type());
            stage.addProperty("description", description(entry));
            stage.getAsJsonObject("properties").add("type", Json.object("const", entry.type()));
            stage.getAsJsonObject("properties")
                    .asMap()
                    .putAll(own.getAsJsonObject("properties").asMap());
            stage.getAsJsonArray("required").addAll(own.getAsJsonArray("required"));
            amend.accept(stage);
            choices.add(stage);
        }
        return choices.isEmpty() ? Json.object("not", new JsonObject()) : Json.object("anyOf", choices);
    }

    static JsonObject reference(String definition) {
        return Json.object("$ref", "#/$defs/" + definition);
    }

    private RecordForm form(StageEntry entry) {
        return RecordForm.of(stages.load(entry));
    }

    private JsonObject parameters(StageEntry entry) {
        return form(entry).schema(NumberRange.ANY, IN_PIPELINE.contains(entry.kind()));
    }

    private String description(StageEntry entry) {
        Description description = stages.load(entry).getAnnotation(Description.class);
        return description == null ? "" : description.value();
    }
}
