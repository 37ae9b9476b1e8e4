package fmc.workbench.work;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import fmc.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * What the folder of a run from the browser holds in place of a result.
 *
 * @param state "failed" or "cancelled"
 * @param draft the experiment as it was in the editor
 */
record StoppedRun(String state, String reason, Draft draft) {
    static final String FILE = "stopped.json";
    private static final Gson GSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    StoppedRun {
        Objects.requireNonNull(state);
        Objects.requireNonNull(reason);
        Objects.requireNonNull(draft);
    }

    static StoppedRun read(Path file) throws IOException {
        try {
            return Objects.requireNonNull(GSON.fromJson(Files.readString(file), StoppedRun.class));
        } catch (RuntimeException e) {
            throw new InputException(file.toString(), "is damaged; delete it");
        }
    }

    void writeIn(Path folder) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve(FILE), GSON.toJson(this) + "\n");
    }
}
