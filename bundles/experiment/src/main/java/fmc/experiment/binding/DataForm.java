package fmc.experiment.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.source.Source;
import fmc.experiment.json.Json;
import fmc.experiment.registry.Stages;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A source and its columns' roles, in one object. Its {@code path} may be a pattern or a list, and implies its type. */
final class DataForm implements Form {
    @Override
    public Bound bind(JsonElement json, Site site) {
        Stages stages = site.binder().stages();
        JsonObject given = site.object(Data.spelledOut(json, stages), "an object with a \"path\" or a \"type\"");
        if (!given.has("path") && !given.has("type")) {
            RecordForm.of(Data.Roles.class).checkKeys(given, site, List.of("path", "type"));
            throw site.fault("give a file's \"path\", or the \"type\" of a source that needs none");
        }
        List<Path> files = given.has("path") ? files(given.get("path"), site.at("path")) : List.of();
        if (!given.has("type")) {
            given.addProperty("type", typeOf(files, stages));
        }
        List<Source> sources = new ArrayList<>();
        JsonObject resolved = new JsonObject();
        for (int f = 0; f < Math.max(1, files.size()); f++) {
            if (!files.isEmpty()) {
                given.add("path", Json.of(files.get(f)));
            }
            Bound source = new StageForm(Kind.SOURCE, Source.class).bind(given, site, Data.Roles.KEYS);
            sources.add(source.at(1, Source.class));
            resolved = source.json() instanceof JsonObject object ? object : Json.object("type", source.json());
        }
        if (files.size() > 1) {
            resolved.add("path", Json.of(files));
        }
        Bound roles = RecordForm.of(Data.Roles.class).bind(given, site, List.copyOf(given.keySet()));
        resolved.asMap().putAll(roles.json().getAsJsonObject().asMap());
        return Bound.fixed(resolved, new Data(sources, files, roles.at(1, Data.Roles.class)));
    }

    /** A file that two patterns match is read once. */
    private static List<Path> files(JsonElement json, Site site) {
        Set<Path> files = new LinkedHashSet<>();
        for (JsonElement pattern : json instanceof JsonArray list ? list.asList() : List.of(json)) {
            files.addAll(site.binder().files(pattern, site));
        }
        if (files.isEmpty()) {
            throw site.fault("is empty; give at least one file");
        }
        return List.copyOf(files);
    }

    private static String typeOf(List<Path> files, Stages stages) {
        Set<String> types = new TreeSet<>();
        for (Path file : files) {
            types.add(stages.typeFor(Kind.SOURCE, file)
                    .orElseThrow(() -> new InputException(
                            file.toString(),
                            Files.isDirectory(file)
                                    ? "is a folder; give its files, as in " + file.resolve(patternFor(file, stages))
                                    : "has no known extension; set data.type, or use one of "
                                            + stages.extensions(Kind.SOURCE))));
        }
        if (types.size() > 1) {
            throw new InputException(
                    "data.path", "mixes the formats " + String.join(" and ", types) + "; give files of one format");
        }
        return types.iterator().next();
    }

    /** A pattern for the commonest kind of data in a folder. */
    private static String patternFor(Path folder, Stages stages) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Arrays::stream)
                .filter(name -> stages.typeFor(Kind.SOURCE, Path.of(name)).isPresent())
                .map(name -> name.replaceFirst(".*?((\\.[^.]*)(\\.gz)?)$", "*$1"))
                .collect(Collectors.groupingBy(pattern -> pattern, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("*.csv");
    }

    /** Turns a source's schema into the schema of data from that source. */
    static void extend(JsonObject source) {
        JsonObject properties = source.getAsJsonObject("properties");
        properties
                .asMap()
                .putAll(RecordForm.of(Data.Roles.class)
                        .schema(Range.ANY, false)
                        .getAsJsonObject("properties")
                        .asMap());
        if (properties.has("path")) {
            properties.add("path", new ListForm(Scalars.PATH).schema(Range.ANY, false));
            source.getAsJsonArray("required").remove(Json.of("type"));
        }
    }

    @Override
    public JsonObject schema(Range range, boolean scheduled) {
        return Json.object("anyOf", List.of(Catalogue.reference("data"), Json.object("type", "string")));
    }

    @Override
    public String words() {
        return "source";
    }
}
