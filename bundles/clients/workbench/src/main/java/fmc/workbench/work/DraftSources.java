package fmc.workbench.work;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.run.Experiment;
import fmc.api.run.Listener;
import fmc.api.run.Wishes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.osgi.framework.Bundle;

/** Where drafts come from: the examples in this bundle, and the folder's experiments and data. */
public record DraftSources(SessionFactory sessions, Bundle bundle) {
    private static final String EXAMPLES = "/examples/";

    /** Where an example's data is put, since runs read only the served folder. */
    private static final String COPIES = "example-data";

    public record Contents(List<String> examples, List<String> experiments, List<String> data) {}

    /** A draft, with the reasons for what was chosen in it. */
    public record Opened(Draft draft, List<String> notes) {}

    public Contents contents() throws IOException {
        List<String> files = sessions.folder().list("", folder -> !Files.exists(folder.resolve(FinishedRuns.RESULT)));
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

    /** The experiment that {@code fmc train} would write. */
    public Opened data(String name) throws IOException {
        Path file = sessions.folder().file(name);
        List<String> notes = new ArrayList<>();
        Listener listener = new Listener() {
            @Override
            public void note(String note) {
                // The advice on options is for the command line.
                notes.add(note.replaceFirst(" \\(--.*\\)$", ""));
            }
        };
        Experiment advice = sessions.use(
                session -> session.advise(new Wishes(List.of(file), List.of(), 0, null, List.of()), listener));
        JsonObject json = JsonParser.parseString(advice.json()).getAsJsonObject();
        json.getAsJsonObject("data").addProperty("path", sessions.folder().nameOf(file));
        return new Opened(new Draft(advice.name(), "", json.toString()), notes);
    }
}
