package fmc.config.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Kind;
import fmc.api.source.Source;
import fmc.config.json.Json;
import fmc.config.registry.Stages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads an experiment's {@code data}: a source and its columns' roles, in one object. Its {@code path} may be a pattern
 * or a list, and implies the source's type.
 */
final class DataForm implements JsonForm {
    /** The keys that every source's object may have. */
    private static final List<String> COMMON = Stream.concat(
                    DataSettings.Roles.KEYS.stream(), DataSettings.Checks.KEYS.stream())
            .toList();

    private static final List<String> TEXT_TYPES = List.of("csv", "som-pak");

    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        Stages stages = location.binder().stages();
        JsonObject given =
                location.object(DataSettings.spelledOut(json, stages), "an object with a \"path\" or a \"type\"");
        HeldTable held = location.binder().table();
        if (held != null) {
            return bindHeld(held, given, location);
        } else if (!given.has("path") && !given.has("type")) {
            RecordForm.of(DataSettings.Roles.class)
                    .checkKeys(given, location, List.of("path", "type", "missing", "totals"));
            throw location.fault("give a file's \"path\", or the \"type\" of a source that needs none");
        }
        List<Path> files = given.has("path") ? files(given.get("path"), location.at("path")) : List.of();
        if (!given.has("type")) {
            given.addProperty("type", SourceTypes.common(files, stages));
        }
        List<Source> sources = new ArrayList<>();
        List<Path> shown = new ArrayList<>();
        JsonObject resolved = new JsonObject();
        for (int f = 0; f < Math.max(1, files.size()); f++) {
            Pipes.Copy copy = files.isEmpty() || !Pipes.isPipe(files.get(f))
                    ? null
                    : location.binder().pipes().copy(files.get(f));
            if (!files.isEmpty()) {
                given.add("path", Json.of(copy == null ? files.get(f) : copy.file()));
                shown.add(copy == null ? files.get(f) : copy.shown());
            }
            BoundValue source = new StageForm(Kind.SOURCE, Source.class).bind(given, location, COMMON);
            Source reader = source.at(1, Source.class);
            sources.add(
                    copy == null ? reader : new PipedSource(reader, copy.file().toString(), copy.place()));
            resolved = source.json() instanceof JsonObject object ? object : Json.object("type", source.json());
        }
        if (!files.isEmpty()) {
            List<String> names = files.stream()
                    .map(file -> file.equals(Pipes.STANDARD_INPUT) ? Pipes.DASH : file.toString())
                    .toList();
            resolved.add("path", Json.of(names.size() == 1 ? names.get(0) : names));
        }
        // A parameter that the source declares is the source's alone, whatever its name.
        JsonObject unclaimed = given.deepCopy();
        resolved.keySet().forEach(unclaimed::remove);
        BoundValue checks =
                RecordForm.of(DataSettings.Checks.class).bind(unclaimed, location, List.copyOf(given.keySet()));
        resolved.asMap().putAll(checks.json().getAsJsonObject().asMap());
        JsonObject withoutRoles = resolved.deepCopy();
        DataSettings.Roles.KEYS.forEach(withoutRoles::remove);
        List<DataSettings.LabelFile> labels = labelFiles(given, location);
        BoundValue roles = RecordForm.of(DataSettings.Roles.class).bind(given, location, List.copyOf(given.keySet()));
        resolved.asMap().putAll(roles.json().getAsJsonObject().asMap());
        return BoundValue.fixed(
                resolved,
                new DataSettings(
                        sources,
                        shown,
                        labels,
                        roles.at(1, DataSettings.Roles.class),
                        checks.at(1, DataSettings.Checks.class),
                        withoutRoles.toString()));
    }

    /** A caller's table is the source, so only roles and checks may be given. */
    private static BoundValue bindHeld(HeldTable held, JsonObject given, JsonLocation location) {
        BoundValue checks = RecordForm.of(DataSettings.Checks.class).bind(given, location, COMMON);
        List<DataSettings.LabelFile> labels = labelFiles(given, location);
        BoundValue roles = RecordForm.of(DataSettings.Roles.class).bind(given, location, COMMON);
        JsonObject resolved = checks.json().getAsJsonObject().deepCopy();
        resolved.asMap().putAll(roles.json().getAsJsonObject().asMap());
        return BoundValue.fixed(
                resolved,
                new DataSettings(
                        List.of(held),
                        List.of(),
                        labels,
                        roles.at(1, DataSettings.Roles.class),
                        checks.at(1, DataSettings.Checks.class),
                        "table " + held.serial() + " " + checks.json()));
    }

    /** Binds the files of labels, and lists them in place of any pattern. A file that no other format claims is text. */
    private static List<DataSettings.LabelFile> labelFiles(JsonObject given, JsonLocation location) {
        JsonElement json = given.get("labels");
        if (json == null || json.isJsonNull()) {
            return List.of();
        }
        JsonLocation place = location.at("labels");
        List<Path> paths = files(json, place);
        given.add("labels", Json.of(paths));
        return paths.stream()
                .map(path -> new DataSettings.LabelFile(
                        path,
                        SourceTypes.of(path, location.binder().stages())
                                .filter(type -> !TEXT_TYPES.contains(type))
                                .map(type -> new StageForm(Kind.SOURCE, Source.class)
                                        .bind(Json.object("type", type, "path", path), place, List.of())
                                        .at(1, Source.class))
                                .orElse(null)))
                .toList();
    }

    /** A file that two patterns match is read once. */
    private static List<Path> files(JsonElement json, JsonLocation location) {
        Set<Path> files = new LinkedHashSet<>();
        for (JsonElement pattern : json instanceof JsonArray list ? list.asList() : List.of(json)) {
            for (Path file : location.binder().files(pattern, location)) {
                if (!files.add(file) && file.equals(Pipes.STANDARD_INPUT)) {
                    throw location.fault("has \"-\" twice, but standard input can be read only once; give files");
                }
            }
        }
        if (files.isEmpty()) {
            throw location.fault("is empty; give at least one file");
        }
        return List.copyOf(files);
    }

    /** Turns a source's schema into the schema of data from that source. */
    static void extend(JsonObject source) {
        JsonObject properties = source.getAsJsonObject("properties");
        properties.asMap().putAll(properties(DataSettings.Roles.class));
        properties(DataSettings.Checks.class).forEach(properties.asMap()::putIfAbsent);
        if (properties.has("path")) {
            properties.add("path", new ListForm(ScalarForm.PATH).schema(NumberRange.ANY, false));
            source.getAsJsonArray("required").remove(Json.of("type"));
        }
    }

    private static Map<String, JsonElement> properties(Class<?> type) {
        return RecordForm.of(type)
                .schema(NumberRange.ANY, false)
                .getAsJsonObject("properties")
                .asMap();
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        return Json.object("anyOf", List.of(StageCatalogue.reference("data"), Json.object("type", "string")));
    }

    @Override
    public String words() {
        return "source";
    }
}
