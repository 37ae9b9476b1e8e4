package fmc.workbench.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import fmc.api.InputException;
import fmc.api.run.Experiment;
import fmc.contracts.server.MovedRuns;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipFile;

/**
 * The files that say what one run was, and what it found.
 *
 * @param path the run's folder, within the served one
 */
record RunRecords(ServedFolder folder, String path) {
    static final String RESULT = "result.json";
    static final String EXPERIMENT = "experiment.json";
    private static final String MODEL = "model.fmc";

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

    /**
     * The checksums that its model keeps: of the rows, and of each file that a stage names. The result's fingerprint
     * would not do, as it also changes with the order of the experiment's keys.
     */
    Map<String, String> checksums() {
        Map<String, String> checksums = new LinkedHashMap<>();
        if (!has(MODEL)) {
            return checksums;
        }
        try (ZipFile zip = new ZipFile(file(MODEL).toFile());
                Reader text = new InputStreamReader(zip.getInputStream(zip.getEntry("model.json")), UTF_8)) {
            JsonObject model = JsonParser.parseReader(text).getAsJsonObject();
            checksums.put(
                    "the rows",
                    model.getAsJsonObject("provenance").get("digest").getAsString());
            JsonArray files = model.getAsJsonArray("files");
            for (int n = 0; n < files.size(); n++) {
                checksums.put(
                        files.get(n).getAsJsonObject().get("path").getAsString(),
                        Long.toHexString(zip.getEntry("files/" + n + ".npy").getCrc()));
            }
            return checksums;
        } catch (IOException | RuntimeException e) {
            throw new InputException(path + "/" + MODEL, "is damaged; run the experiment again");
        }
    }

    private JsonObject parse(Experiment text) {
        try {
            return JsonParser.parseString(text.json()).getAsJsonObject();
        } catch (JsonParseException | IllegalStateException e) {
            throw new InputException(path + "/" + text.name() + ".json", "is damaged; run the experiment again");
        }
    }
}
