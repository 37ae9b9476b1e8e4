package fmc.contracts.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import fmc.api.run.Experiment;
import fmc.api.run.Fence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Finds the files of a run that has moved together with them. A saved experiment has absolute paths, and the result
 * beside it says where it was written, so each file's place beside the run is known.
 */
public final class MovedRuns {
    /** The key of {@code result.json} that holds the run's folder. */
    public static final String FOLDER = "folder";

    private MovedRuns() {}

    /** A run's saved experiment, with each path that is lost or out of reach at its new place. Any other is unchanged. */
    public static Experiment followed(Experiment saved, Fence fence) {
        Path now = saved.base().toAbsolutePath().normalize();
        Optional<Path> then = saved.name().equals("experiment") ? writtenIn(now, fence) : Optional.empty();
        if (then.isEmpty() || then.get().equals(now)) {
            return saved;
        }
        try {
            JsonElement before = JsonParser.parseString(saved.json());
            JsonElement after = withTexts(before, text -> followed(text, then.get(), now, fence));
            return after.equals(before)
                    ? saved
                    : new Experiment(saved.name(), after.toString(), saved.base(), saved.settings());
        } catch (JsonParseException e) {
            // Binding it will name the place of the fault.
            return saved;
        }
    }

    private static Optional<Path> writtenIn(Path run, Fence fence) {
        Path result = run.resolve("result.json");
        try {
            return fence.admits(result)
                            && JsonParser.parseString(Files.readString(result)) instanceof JsonObject json
                            && json.get(FOLDER) instanceof JsonPrimitive folder
                    ? Optional.of(Path.of(folder.getAsString())).filter(Path::isAbsolute)
                    : Optional.empty();
        } catch (IOException | JsonParseException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static String followed(String text, Path then, Path now, Fence fence) {
        // A pattern is looked for by the folder in which its wildcards begin.
        String start = text.replaceFirst("(?s)[/\\\\][^/\\\\]*[*?].*", "");
        try {
            Path old = Path.of(start);
            if (!old.isAbsolute() || isWithinReach(old, fence)) {
                return text;
            }
            Path moved = now.resolve(then.relativize(old)).normalize();
            return isWithinReach(moved, fence) ? moved + text.substring(start.length()) : text;
        } catch (IllegalArgumentException noPathOrAnotherDrive) {
            return text;
        }
    }

    private static boolean isWithinReach(Path path, Fence fence) {
        return fence.admits(path) && Files.exists(path);
    }

    /** A copy in which each string value has been changed. */
    public static JsonElement withTexts(JsonElement json, UnaryOperator<String> change) {
        if (json instanceof JsonObject object) {
            JsonObject copy = new JsonObject();
            object.asMap().forEach((key, value) -> copy.add(key, withTexts(value, change)));
            return copy;
        } else if (json instanceof JsonArray array) {
            JsonArray copy = new JsonArray();
            array.forEach(item -> copy.add(withTexts(item, change)));
            return copy;
        }
        return json instanceof JsonPrimitive text && text.isString()
                ? new JsonPrimitive(change.apply(text.getAsString()))
                : json;
    }
}
