package fmc.api.run;

import fmc.api.InputException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * An experiment's text.
 *
 * @param name what its runs' folders and its faults are called after
 * @param base the folder that its paths are relative to
 * @param settings changes to make first, each as {@code PATH=VALUE}; a value that is not JSON is a string
 */
public record Experiment(String name, String json, Path base, List<String> settings) {
    /** The most bytes in an experiment's file. */
    public static final int LIMIT = 64 << 20;

    /** An experiment whose paths are relative to the current folder. */
    public static Experiment of(String json) {
        return new Experiment("experiment", json, Path.of(""), List.of());
    }

    public static Experiment read(Path file) {
        try {
            if (Files.size(file) > LIMIT) {
                throw new InputException(
                        file.toString(), "is over the limit of 64 MB for an experiment; keep rows in a data file");
            }
            Path absolute = file.toAbsolutePath();
            String name = String.valueOf(absolute.getFileName()).replaceFirst("(?i)(?<=[^.])\\.json$", "");
            return new Experiment(name, Files.readString(file), absolute.resolveSibling(""), List.of());
        } catch (CharacterCodingException e) {
            throw new InputException(file.toString(), "is not UTF-8 text; save the experiment as UTF-8 JSON");
        } catch (IOException e) {
            throw new InputException(file.toString(), "cannot be read; give the path of an experiment's JSON file");
        }
    }

    /** The same experiment with further settings. */
    public Experiment with(List<String> more) {
        return new Experiment(
                name,
                json,
                base,
                Stream.concat(settings.stream(), more.stream()).toList());
    }
}
