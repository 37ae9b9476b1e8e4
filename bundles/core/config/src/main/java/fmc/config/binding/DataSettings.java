package fmc.config.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Column;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.source.Cleaning;
import fmc.api.source.Source;
import fmc.config.json.Json;
import fmc.config.registry.Stages;
import fmc.formats.files.Glob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An experiment's {@code data}.
 *
 * @param sources one for each file, or one in all
 * @param files empty if the source reads none
 * @param labels the files of {@link Roles#labels}
 * @param sourceKey equal for two settings that open the same cells, whatever roles they give the columns
 */
public record DataSettings(
        List<Source> sources, List<Path> files, List<LabelFile> labels, Roles roles, Checks checks, String sourceKey) {
    /** A file of labels, with its reader unless it is text. */
    public record LabelFile(Path path, @Nullable Source source) {}

    /** Expands the short forms of {@code data}, a source's type or paths alone, into an object. */
    public static JsonElement spelledOut(JsonElement json, Stages stages) {
        if (Json.isString(json) && stages.has(Kind.SOURCE, json.getAsString())) {
            return Json.object("type", json);
        }
        return Json.isString(json) || json.isJsonArray() ? Json.object("path", json) : json;
    }

    /** One of its files alone. */
    public DataSettings only(int file) {
        return new DataSettings(
                List.of(sources.get(file)), List.of(files.get(file)), labels, roles, checks, sourceKey + " " + file);
    }

    /** Every file that is read, which no output may replace. */
    public Stream<Path> inputs() {
        return Stream.concat(files.stream(), labels.stream().map(LabelFile::path));
    }

    /** The roles and the checks alone of some {@code data} that names a source. */
    public static JsonElement withoutSource(JsonElement json) {
        if (json instanceof JsonObject data && (data.has("path") || data.has("type"))) {
            JsonObject rest = data.deepCopy();
            rest.keySet().removeIf(key -> !Roles.KEYS.contains(key) && !Checks.KEYS.contains(key));
            return rest;
        }
        return json;
    }

    /** The size of its files, and of those in its folders. */
    public long bytes() {
        return files.stream()
                .flatMap(path -> Files.isDirectory(path) ? Glob.within(path, file -> {}).stream() : Stream.of(path))
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    /** Whether any of it came through a pipe, which no other process can read again. */
    public boolean isPiped() {
        return sources.stream().anyMatch(PipedSource.class::isInstance);
    }

    /** Whether it is a table in a caller's memory, which no other process can read either. */
    public boolean isHeld() {
        return sources.get(0) instanceof HeldTable;
    }

    /** Whether a source makes the rows. They then depend on the seed, and hold no ids, totals or fill values. */
    public boolean isGenerated() {
        return files.isEmpty() && !isHeld();
    }

    /** Puts "-" for each unnamed pipe in a resolved {@code data}, since its path means nothing to a later run. */
    public static void forgetPipes(JsonObject resolved) {
        resolved.asMap().computeIfPresent("path", (key, path) -> withoutPipes(path));
    }

    private static JsonElement withoutPipes(JsonElement path) {
        if (path instanceof JsonArray list) {
            return Json.of(
                    list.asList().stream().map(DataSettings::withoutPipes).toList());
        }
        return Pipes.isUnnamed(Path.of(path.getAsString())) ? Json.of(Pipes.DASH) : path;
    }

    /** Which values and rows are not measurements. */
    public record Checks(
            @Param(
                    value =
                            "Numbers and words that stand for no value, such as -9999; left out, likely fill values are refused",
                    otherwise = "null")
            @Nullable
            List<JsonElement> missing,

            @Param(value = "What to do with a row that sums up others; left out, it is refused", otherwise = "null")
            Cleaning.@Nullable Totals totals) {
        public static final List<String> KEYS = RecordForm.of(Checks.class).keys();

        public Checks {
            if (missing != null && !missing.stream().allMatch(value -> Json.isNumber(value) || Json.isString(value))) {
                throw new InputException("missing", "must list numbers or words, as in [-9999, \"ND\"]");
            }
        }

        public Cleaning cleaning() {
            return new Cleaning(
                    missing == null
                            ? List.of()
                            : missing.stream().map(JsonElement::getAsString).toList(),
                    Objects.requireNonNullElse(totals, Cleaning.Totals.REFUSE));
        }
    }

    /** The role of each column, as far as the experiment names them. */
    public record Roles(
            @Param(value = "The columns to train on; left out, all numbers but ids and classes", otherwise = "null")
            @Nullable
            List<Column> columns,

            @Param(value = "Columns to leave out", otherwise = "[]")
            List<Column> ignore,

            @Param(value = "The column that names each row", otherwise = "null") @Nullable
            Column id,

            @Param(value = "The column of classes", otherwise = "null") @Nullable
            Column label,

            @Param(
                    value =
                            "Files that hold the classes, in place of a column: one for all the rows, or one for each file of data",
                    otherwise = "null")
            @Nullable
            List<Path> labels,

            @Param(value = "The column of row weights", otherwise = "null") @Nullable
            Column weight,

            @Param(value = "Whether each file counts equally, through weights on its rows", otherwise = "null")
            @Nullable
            Boolean balance,

            @Param(value = "Labels such as NA that are classes, and not gaps", otherwise = "null") @Nullable
            List<String> keepLabels,

            @Param(
                    value =
                            "The column of dates, or of numbers that count time; left out, the id or another column if it holds dates",
                    otherwise = "null")
            @Nullable
            Column time,

            @Param(
                    value = "Whether each row of a file follows the one before it, whatever their dates",
                    otherwise = "null")
            @Nullable
            Boolean ordered) {
        public static final Roles NONE = new Roles(null, List.of(), null, null, null, null, null, null, null, null);
        public static final List<String> KEYS = RecordForm.of(Roles.class).keys();

        public Roles {
            if (label != null && labels != null) {
                throw new InputException("labels", "takes the place of \"label\"; give one of the two");
            }
        }
    }
}
