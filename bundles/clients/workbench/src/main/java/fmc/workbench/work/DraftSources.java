package fmc.workbench.work;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.run.Experiment;
import fmc.api.run.Listener;
import fmc.api.run.Wishes;
import fmc.contracts.server.MovedRuns;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** Where drafts come from: the examples in this bundle, and the folder's experiments and data. */
public record DraftSources(SessionFactory sessions, Bundle bundle) {
    private static final String EXAMPLES = "/examples/";

    /** Where an example's data is put, since runs read only the served folder. */
    private static final String COPIES = "example-data";

    private static final String PLAIN = """
            {"data": {}, "transforms": ["standardise"], "pipeline": {"lattice": {"type": "hex", "shape": [5, 5]}}}""";

    public record Contents(List<String> examples, List<String> experiments, List<String> data) {}

    /** A draft, with the reasons for what was chosen in it, and any fault that its data has. */
    public record Opened(
            Draft draft, List<String> notes, @Nullable JobError fault) {
        Opened(Draft draft, List<String> notes) {
            this(draft, notes, null);
        }
    }

    public Contents contents() throws IOException {
        List<String> files = sessions.folder().list("", folder -> !Files.exists(folder.resolve(RunRecords.RESULT)));
        List<String> extensions = sessions.use(session -> session.stages().stream()
                .filter(stage -> stage.kind() == Kind.SOURCE)
                .flatMap(stage -> stage.extensions().stream())
                .toList());
        return new Contents(bundled("*.json"), ending(files, List.of("json")), ending(files, extensions));
    }

    private static List<String> ending(List<String> files, List<String> extensions) {
        return files.stream()
                .filter(file -> extensions.stream()
                        .anyMatch(end -> file.toLowerCase(Locale.ROOT).endsWith("." + end)))
                .toList();
    }

    private List<String> bundled(String pattern) {
        return Collections.list(bundle.findEntries(EXAMPLES, pattern, true)).stream()
                .map(entry -> entry.getPath().substring(EXAMPLES.length()))
                .sorted()
                .toList();
    }

    public Opened example(String name) throws IOException {
        if (!bundled("*.json").contains(name)) {
            throw new InputException(name, "is not one of the examples");
        }
        String json;
        try (InputStream in = open(name)) {
            json = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        List<String> notes = new ArrayList<>();
        Path example = Path.of("/", name);
        for (String data : bundled("*.csv")) {
            String reference = '"'
                    + example.resolveSibling("")
                            .relativize(Path.of("/", data))
                            .toString()
                            .replace('\\', '/')
                    + '"';
            if (json.contains(reference)) {
                try (InputStream in = open(data)) {
                    String copy = sessions.folder().add(COPIES, data, in);
                    json = json.replace(reference, '"' + copy + '"');
                    notes.add("the example's data is copied to " + copy);
                }
            }
        }
        return new Opened(new Draft(name.replaceAll(".*/|\\.json$", ""), "", json), notes);
    }

    private InputStream open(String name) throws IOException {
        return bundle.getEntry(EXAMPLES + name).openStream();
    }

    public Opened experiment(String name) {
        Experiment read = Experiment.read(sessions.folder().file(name));
        return new Opened(new Draft(read.name(), sessions.folder().nameOf(read.base()), read.json()), List.of());
    }

    /** What a run was made from, with the paths that lie in the served folder relative to it. */
    public Opened copyOf(String path) throws IOException {
        RunRecords run = new RunRecords(sessions.folder(), path);
        if (!run.has(RunRecords.EXPERIMENT)) {
            return new Opened(StoppedRun.read(run.file(StoppedRun.FILE)).draft(), List.of());
        }
        String name = path.replaceFirst("^" + RunList.TOP + "/", "")
                .replaceFirst("-\\d+(?=/|$)", "")
                .replace('/', '-');
        return new Opened(new Draft(name, "", withRelativePaths(run.currentExperiment())), List.of());
    }

    private String withRelativePaths(JsonElement experiment) {
        String root = sessions.folder().root() + File.separator;
        return MovedRuns.withTexts(
                        experiment,
                        text -> text.startsWith(root)
                                ? text.substring(root.length()).replace(File.separatorChar, '/')
                                : text)
                .toString();
    }

    /** The experiment that {@code fmc train} would write, or else a plain one in which to say how the file is read. */
    public Opened data(String name) throws IOException {
        Path file = sessions.folder().file(name);
        try {
            return advice(List.of(file), List.of());
        } catch (InputException e) {
            JsonObject json = JsonParser.parseString(PLAIN).getAsJsonObject();
            json.getAsJsonObject("data").addProperty("path", sessions.folder().nameOf(file));
            return new Opened(
                    new Draft(name.replaceAll(".*/|\\.[^./]*$", ""), "", json.toString()),
                    List.of("this file cannot be read as it stands. Mend the fault, then choose Suggest settings"),
                    JobError.of(e, Optional.empty()));
        }
    }

    /** The experiment that {@code fmc train} would write for a draft's data, read as the draft says. */
    public Opened suggestion(Draft draft) throws IOException {
        JsonElement data = sessions.use(session -> {
            JsonObject whole = JsonParser.parseString(
                            session.prepare(draft.in(sessions.folder())).experiment())
                    .getAsJsonObject();
            return whole.get("data");
        });
        JsonElement paths = data instanceof JsonObject source ? source.get("path") : null;
        if (paths == null) {
            throw new InputException("data", "reads no file, and settings are suggested only for files");
        }
        List<String> patterns = (paths instanceof JsonArray list ? list.asList().stream() : Stream.of(paths))
                .map(JsonElement::getAsString)
                .toList();
        List<String> settings = data.getAsJsonObject().entrySet().stream()
                .filter(setting -> !setting.getKey().equals("path"))
                .map(setting -> "data." + setting.getKey() + "=" + setting.getValue())
                .toList();
        Opened advised = advice(sessions.use(session -> session.files(patterns)), settings);
        return new Opened(new Draft(draft.name(), "", advised.draft().json()), advised.notes());
    }

    private Opened advice(List<Path> files, List<String> settings) throws IOException {
        List<String> notes = new ArrayList<>();
        Listener listener = new Listener() {
            @Override
            public void note(String note) {
                // The advice on options is for the command line.
                notes.add(note.replaceFirst(" \\(--.*\\)$", ""));
            }
        };
        Experiment advice =
                sessions.use(session -> session.advise(new Wishes(files, List.of(), 0, null, settings), listener));
        return new Opened(
                new Draft(advice.name(), "", withRelativePaths(JsonParser.parseString(advice.json()))), notes);
    }
}
