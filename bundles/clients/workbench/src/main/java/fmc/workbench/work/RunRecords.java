package fmc.workbench.work;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import fmc.api.InputException;
import fmc.api.run.Experiment;
import fmc.contracts.server.MovedRuns;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The files that say what one run was, and what it found.
 *
 * @param path the run's folder, within the served one
 */
record RunRecords(ServedFolder folder, String path) {
    static final String RESULT = "result.json";
    static final String EXPERIMENT = "experiment.json";

    /** One of the files under {@code runs}. */
    static Path file(ServedFolder folder, String name) {
        Path file = folder.file(name);
        if (!file.startsWith(folder.resolve(RunList.TOP))) {
            throw new InputException(name, "is not one of a run's files");
        }
        return file;
    }

    Path file(String name) {
        return file(folder, path + "/" + name);
    }

    boolean has(String name) {
        return Files.exists(folder.resolve(path).resolve(name));
    }

    JsonObject result() {
        return parse(Experiment.read(file(RESULT)));
    }

    /** As it was saved. */
    JsonObject experiment() {
        return parse(Experiment.read(file(EXPERIMENT)));
    }

    /** With its files where they are now, if the folder has been moved or renamed. */
    JsonObject currentExperiment() {
        return parse(MovedRuns.followed(Experiment.read(file(EXPERIMENT)), folder.fence()));
    }

    private JsonObject parse(Experiment text) {
        try {
            return JsonParser.parseString(text.json()).getAsJsonObject();
        } catch (JsonParseException | IllegalStateException e) {
            throw new InputException(path + "/" + text.name() + ".json", "is damaged; run the experiment again");
        }
    }
}
