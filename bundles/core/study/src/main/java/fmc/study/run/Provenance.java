package fmc.study.run;

import com.google.gson.JsonObject;
import fmc.api.Kind;
import fmc.config.binding.DataSettings;
import fmc.config.json.Json;
import fmc.config.registry.Versions;
import fmc.ingest.table.RowChecksum;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumnsJson;
import fmc.study.plan.Trial;
import java.util.List;

/** What a run was made from: its experiment, its stages and its rows. */
final class Provenance {
    private final Trial trial;
    private final Table table;
    private final JsonObject experiment;
    private final String digest;

    Provenance(Trial trial, Table table) {
        this.trial = trial;
        this.table = table;
        experiment = trial.resolved().deepCopy();
        TrainedColumnsJson.writeRoles(table.layout(), experiment.getAsJsonObject("data"));
        DataSettings.forgetPipes(experiment.getAsJsonObject("data"));
        digest = RowChecksum.of(table.rows());
    }

    /** The experiment with every default and role filled in. */
    JsonObject experiment() {
        return experiment;
    }

    /** The experiment as a model holds it. Models are shared, so it has the data's file names without their folders. */
    JsonObject withoutFolders() {
        JsonObject copy = experiment.deepCopy();
        List<String> files = table.files();
        if (!files.isEmpty()) {
            copy.getAsJsonObject("data").add("path", Json.of(files.size() == 1 ? files.get(0) : files));
        }
        if (copy.getAsJsonObject("data").has("labels")) {
            copy.getAsJsonObject("data")
                    .add(
                            "labels",
                            Json.of(trial.plan().data().labels().stream()
                                    .map(file -> String.valueOf(file.path().getFileName()))
                                    .toList()));
        }
        return copy;
    }

    /** The stages' bundles, and the rows' number and digest. */
    JsonObject toJson() {
        JsonObject json = Json.object(
                "stages",
                Versions.of(trial.binder().used()),
                "rows",
                table.rows().rows(),
                "digest",
                digest);
        if (table.rows().isSparse()) {
            json.addProperty("sparse", true);
        }
        return json;
    }

    /**
     * A checksum of the experiment, the rows and the stages, by which a run is recognised when it is resumed. It leaves
     * the engine out, so that a run can go on without one that failed.
     */
    String fingerprint() {
        List<Integer> matrices = trial.binder().matrices().values().stream()
                .map(file -> file.values().hashCode())
                .toList();
        JsonObject settings = experiment.deepCopy();
        settings.remove("engine");
        List<JsonObject> stages = Versions.of(trial.binder().used().stream()
                .filter(stage -> stage.kind() != Kind.ENGINE)
                .toList());
        return RowChecksum.of(
                Json.canonical(settings) + " " + stages + table.rows().rows() + " " + digest + matrices);
    }
}
