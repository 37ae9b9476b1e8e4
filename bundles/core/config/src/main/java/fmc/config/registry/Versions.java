package fmc.config.registry;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.config.json.Json;
import fmc.plugins.BundleOrigin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the bundle and version of each stage that a run used, and compares such a record with today's stages. */
public final class Versions {
    private Versions() {}

    public static List<JsonObject> of(Collection<StageEntry> stages) {
        return stages.stream().map(Versions::of).distinct().toList();
    }

    private static JsonObject of(StageEntry stage) {
        return Json.object(
                "kind",
                stage.kind().word(),
                "type",
                stage.type(),
                "bundle",
                stage.bundle(),
                "version",
                stage.version());
    }

    /** A note for each plug-in's stage that is now used in another version than the record has. */
    public static List<String> changes(@Nullable JsonElement record, Collection<StageEntry> used) {
        List<String> notes = new ArrayList<>();
        for (StageEntry stage : used) {
            JsonObject now = of(stage);
            if (stage.origin() == BundleOrigin.BUILT_IN || !(record instanceof JsonArray then) || then.contains(now)) {
                continue;
            }
            for (JsonElement entry : then) {
                if (entry instanceof JsonObject old
                        && old.has("version")
                        && Stream.of("kind", "type", "bundle")
                                .allMatch(key -> now.get(key).equals(old.get(key)))) {
                    notes.add(
                            "this was trained with version " + Json.plain(old.get("version")) + " of " + stage.bundle()
                                    + ", but its " + stage.kind().word() + " \"" + stage.type()
                                    + "\" now comes from version "
                                    + stage.version()
                                    + ", so results may differ; a stage's \"version\" chooses among those installed");
                }
            }
        }
        return notes.stream().distinct().toList();
    }
}
