package fmc.config.binding;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.chain.Coupling;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.codes.Clusterer;
import fmc.api.codes.Exporter;
import fmc.api.data.Engine;
import fmc.api.output.TableWriter;
import fmc.api.source.Source;
import fmc.api.source.Transform;
import fmc.api.train.Metric;
import fmc.api.train.Optimiser;
import fmc.config.json.Json;
import fmc.config.registry.StageEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stage, written as its type alone, or as an object with its type, its parameters and perhaps a bundle and a
 * version.
 */
record StageForm(Kind kind, Class<?> contract) implements JsonForm {
    private static final Map<Kind, Class<?>> CONTRACTS = Map.ofEntries(
            Map.entry(Kind.SOURCE, Source.class),
            Map.entry(Kind.TRANSFORM, Transform.class),
            Map.entry(Kind.LATTICE, Lattice.class),
            Map.entry(Kind.ENCODER, Encoder.class),
            Map.entry(Kind.KERNEL, Kernel.class),
            Map.entry(Kind.COUPLING, Coupling.class),
            Map.entry(Kind.ERROR, ErrorFunction.class),
            Map.entry(Kind.INITIALISER, Initialiser.class),
            Map.entry(Kind.OPTIMISER, Optimiser.class),
            Map.entry(Kind.ENGINE, Engine.class),
            Map.entry(Kind.METRIC, Metric.class),
            Map.entry(Kind.CLUSTERER, Clusterer.class),
            Map.entry(Kind.EXPORTER, Exporter.class),
            Map.entry(Kind.WRITER, TableWriter.class));

    /** The keys that choose a stage, which it has besides its own parameters. */
    record Choice(
            @Param("Which stage to use; \"fmc stages\" lists them")
            String type,

            @Param(value = "The bundle that must provide it", otherwise = "null") @Nullable
            String bundle,

            @Param(value = "That bundle's version, or an OSGi range of versions", otherwise = "null") @Nullable
            String version) {}

    static Class<?> contractOf(Kind kind) {
        return Objects.requireNonNull(CONTRACTS.get(kind));
    }

    /** The kind of stage that a type holds, if any. */
    static @Nullable Kind kindOf(Class<?> type) {
        for (Kind kind : Kind.values()) {
            if (contractOf(kind).isAssignableFrom(type)) {
                return kind;
            }
        }
        return null;
    }

    @Override
    public BoundValue bind(JsonElement json, JsonLocation location) {
        JsonObject given = Json.isString(json)
                ? Json.object("type", json)
                : location.object(json, "a type, or an object with a \"type\"");
        return bind(given, location, List.of());
    }

    /** Binds an object that may also hold other keys, which the caller reads. */
    BoundValue bind(JsonObject given, JsonLocation location, List<String> others) {
        RecordForm choices = RecordForm.of(Choice.class);
        BoundValue choice = choices.bind(given, location, List.copyOf(given.keySet()));
        StageEntry entry = location.binder().find(kind, choice.at(1, Choice.class), location);
        Class<?> stage = location.binder().stages().load(entry);
        if (!contract.isAssignableFrom(stage)) {
            throw location.fault(entry + " does not implement " + contract.getSimpleName() + "; choose one that does");
        }
        List<String> otherKeys = new ArrayList<>(others);
        otherKeys.addAll(choices.keys());
        BoundValue bound = RecordForm.of(stage).bind(given, location, otherKeys);
        JsonObject resolved = choice.json().getAsJsonObject();
        resolved.asMap().putAll(bound.json().getAsJsonObject().asMap());
        return bound.writtenAs(resolved.size() == 1 ? resolved.get("type") : resolved);
    }

    @Override
    public JsonObject schema(NumberRange range, boolean scheduled) {
        return StageCatalogue.reference(kind.word());
    }

    @Override
    public String words() {
        return kind.word();
    }
}
