package fmc.config.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.MatrixFile;
import fmc.api.chain.Pipeline;
import fmc.api.data.Runner;
import fmc.api.run.Fence;
import fmc.api.run.StageInfo;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.config.registry.StageEntry;
import fmc.config.registry.Stages;
import fmc.formats.files.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the JSON of one experiment or model into stages and settings, which is called binding. It records the stages
 * and the files that it used.
 */
public final class Binder {
    private static final String USABLE = "a path that this system can use";

    private final Stages stages;
    private final Runner runner;
    private final Path base;
    private final Fence fence;
    private final Pipes pipes;
    private final boolean saved;
    private final Map<String, MatrixFile> matrices = new TreeMap<>();
    private final Map<String, StageEntry> used = new TreeMap<>();
    private final List<JsonObject> trainedWith = new ArrayList<>();
    private final Map<String, String> paths = new HashMap<>();

    private @Nullable HeldTable table;

    /** A value, and its JSON with every default filled in and every path made absolute. */
    public record Resolved<T>(T value, JsonElement json) {}

    /** Makes a binder for an experiment whose paths are relative to {@code base}. */
    public Binder(Stages stages, Runner runner, Path base, Fence fence, Pipes pipes) {
        this(stages, runner, base, fence, pipes, false);
    }

    private Binder(Stages stages, Runner runner, Path base, Fence fence, Pipes pipes, boolean saved) {
        this.stages = stages;
        this.runner = runner;
        this.base = base.toAbsolutePath();
        this.fence = fence;
        this.pipes = pipes;
        this.saved = saved;
    }

    /**
     * Makes a binder for a saved model. It takes matrices from the model instead of from files, and accepts another
     * version of a stage if the named one is not installed.
     */
    public static Binder forModel(
            Stages stages, Runner runner, Fence fence, Pipes pipes, Map<String, MatrixFile> matrices) {
        Binder binder = new Binder(stages, runner, Path.of(""), fence, pipes, true);
        binder.matrices.putAll(matrices);
        return binder;
    }

    /** Puts a caller's table in the place of any data's source, and its numbers in the place of the files so named. */
    public Binder holding(HeldTable held, Map<String, MatrixFile> files) {
        table = held;
        matrices.putAll(files);
        return this;
    }

    /** The table that takes the place of the data's source, if there is one. */
    public @Nullable HeldTable table() {
        return table;
    }

    /** Binds the value that stands at a JSON path. */
    public <T> Resolved<T> bind(Class<T> type, JsonElement json, String path) {
        BoundValue bound =
                JsonForm.of(type).bind(json, new JsonLocation(this, path, NumberRange.ANY, type == Pipeline.class));
        return new Resolved<>(bound.at(1, type), bound.json());
    }

    /** Makes one installed stage, with its parameters given as {@code PATH=VALUE}. */
    public Object stage(StageInfo stage, List<String> settings) {
        String exactVersion = "[" + stage.version() + "," + stage.version() + "]";
        JsonObject json = Json.object("type", stage.type(), "bundle", stage.bundle(), "version", exactVersion);
        settings.forEach(setting -> Setting.parse(setting).applyTo(json));
        return bind(StageForm.contractOf(stage.kind()), json, "").value();
    }

    /**
     * Takes a model's stages from the bundles that its provenance lists, even if other bundles offer the same types.
     */
    public void useBundlesOf(JsonArray provenance) {
        provenance.forEach(stage -> trainedWith.add(stage.getAsJsonObject()));
    }

    /** The keys of an object that binds to a record. */
    public static List<String> keys(Class<? extends Record> type) {
        return RecordForm.of(type).keys();
    }

    /** Refuses a document's key that is neither a component of the record nor one of the others. */
    public void checkKeys(JsonObject document, Class<? extends Record> type, List<String> others) {
        RecordForm.of(type).checkKeys(document, new JsonLocation(this, "", NumberRange.ANY, false), others);
    }

    /** Gives a stage its type if it was left out, or if only its parameters were given. */
    public static void defaultType(JsonObject parent, String key, String type) {
        JsonElement given = parent.get(key);
        if (given == null || given.isJsonNull()) {
            parent.addProperty(key, type);
        } else if (given instanceof JsonObject stage && !stage.has("type")) {
            JsonObject typed = stage.deepCopy();
            typed.addProperty("type", type);
            parent.add(key, typed);
        }
    }

    public Stages stages() {
        return stages;
    }

    public Runner runner() {
        return runner;
    }

    /** The numbers of each {@link MatrixFile}, by its path in the resolved JSON. */
    public Map<String, MatrixFile> matrices() {
        return matrices;
    }

    public Collection<StageEntry> used() {
        return used.values();
    }

    /** Each path or pattern as a saved experiment has it, by the text that gave it: absolute, or "-" for an unnamed pipe. */
    public Map<String, String> paths() {
        return paths;
    }

    StageEntry find(Kind kind, StageForm.Choice choice, JsonLocation location) {
        try {
            String bundle = choice.bundle() != null ? choice.bundle() : trainingBundle(kind, choice.type());
            StageEntry entry = stages.find(kind, choice.type(), bundle, choice.version());
            used.put(entry.toString(), entry);
            return entry;
        } catch (InputException e) {
            if (saved && choice.version() != null) {
                return find(kind, new StageForm.Choice(choice.type(), choice.bundle(), null), location);
            }
            boolean offered =
                    stages.of(kind).stream().anyMatch(entry -> entry.type().equals(choice.type()));
            throw location.prefixed(
                    offered || saved
                            ? e
                            : new InputException(
                                    e.problem() + ". A plug-in's stage needs --plugins or \"fmc plugin install\""));
        }
    }

    /**
     * The bundle that provided a stage in training, or null if none is recorded. If several did, this is the preferred
     * one, since the experiment must have named the others explicitly.
     */
    private @Nullable String trainingBundle(Kind kind, String type) {
        List<String> installed = stages.of(kind).stream()
                .filter(entry -> entry.type().equals(type))
                .map(StageEntry::bundle)
                .toList();
        List<String> recorded = new ArrayList<>();
        for (JsonObject stage : trainedWith) {
            if (stage.get("kind").getAsString().equals(kind.word())
                    && stage.get("type").getAsString().equals(type)) {
                String bundle = stage.get("bundle").getAsString();
                if (!installed.contains(bundle)) {
                    throw new InputException(
                            "the model needs the " + kind.word() + " \"" + type + "\" of the bundle " + bundle
                                    + " " + stage.get("version").getAsString()
                                    + "; add its jar with \"fmc plugin install\" or --plugins");
                }
                recorded.add(bundle);
            }
        }
        return installed.stream().filter(recorded::contains).findFirst().orElse(null);
    }

    /** The files that paths and patterns from outside an experiment stand for. A pipe is not read yet. */
    public List<Path> files(List<String> patterns) {
        JsonLocation location = new JsonLocation(this, "data.path", NumberRange.ANY, false);
        return patterns.stream()
                .flatMap(text ->
                        text.equals(Pipes.DASH) ? Stream.of(Path.of(text)) : files(Json.of(text), location).stream())
                .toList();
    }

    /** The files, folders or pipe that a path or a pattern stands for. */
    List<Path> files(JsonElement json, JsonLocation location) {
        String text = location.string(json, "a path, in quotes");
        Glob glob = text.equals(Pipes.DASH) ? new Glob(Pipes.STANDARD_INPUT, List.of()) : glob(json, location);
        paths.put(text, Pipes.isUnnamed(glob.start()) ? Pipes.DASH : glob.toString());
        List<Path> files = glob.expand(path -> admit(path, location));
        if (!fence.equals(Fence.NONE)) {
            for (Path file : files) {
                if (Pipes.isPipe(file)) {
                    throw location.fault("standard input and pipes cannot be read here; give a file");
                } else if (Files.isDirectory(file)) {
                    // A link inside the folder may lead out of the fence.
                    Glob.within(file, path -> admit(path, location));
                }
            }
        }
        return files;
    }

    private Glob glob(JsonElement json, JsonLocation location) {
        try {
            Glob glob = Glob.of(base, json.getAsString());
            return new Glob(admit(normalised(glob.start()), location), glob.parts());
        } catch (InvalidPathException | IOException e) {
            throw location.expected(USABLE, json);
        }
    }

    Pipes pipes() {
        return pipes;
    }

    private Path admit(Path path, JsonLocation location) {
        try {
            return fence.admit(path);
        } catch (InputException e) {
            throw location.fault(e.place() + " " + e.problem());
        }
    }

    /** Resolves every path in an experiment or a model that is not its data's. */
    Path path(JsonElement json, JsonLocation location) {
        String text = location.string(json, "a path, in quotes");
        try {
            Path path = normalised(base.resolve(text));
            paths.put(text, admit(path, location).toString());
            return path;
        } catch (InvalidPathException | IOException e) {
            throw location.expected(USABLE, json);
        }
    }

    /** Removes "folder/.." from a path, unless the folder is a link and the path would then mean another file. */
    private static Path normalised(Path path) throws IOException {
        Path normalised = path.normalize();
        boolean same = normalised.equals(path)
                || !Files.exists(path)
                || (Files.exists(normalised) && Files.isSameFile(normalised, path));
        return same ? normalised : path;
    }

    BoundValue matrixFile(JsonElement json, JsonLocation location) {
        String key = Json.isString(json) && matrices.containsKey(json.getAsString())
                ? json.getAsString()
                : path(json, location).toString();
        return BoundValue.fixed(Json.of(key), matrices.computeIfAbsent(key, path -> read(path, location)));
    }

    private MatrixFile read(String path, JsonLocation location) {
        if (Pipes.isPipe(Path.of(path))) {
            throw location.fault("is a pipe, and only the data may be one; give a file");
        }
        DataSettings data = new Binder(stages, runner, base, fence, pipes)
                .bind(DataSettings.class, Json.object("path", path), location.path())
                .value();
        if (data.sources().size() > 1) {
            throw location.fault("matches several files; give one");
        }
        return MatrixFiles.read(data.sources().get(0).open(0), path, location, runner);
    }
}
