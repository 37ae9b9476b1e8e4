package fmc.python;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.run.CodedRows;
import fmc.api.run.Experiment;
import fmc.api.run.Fit;
import fmc.api.run.Job;
import fmc.api.run.Model;
import fmc.api.run.Outcome;
import fmc.api.run.Session;
import fmc.api.run.Workbench;
import fmc.contracts.charts.Charts;
import fmc.contracts.server.RunFolders;
import fmc.plugins.Plugins;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Answers Python's requests, one at a time, by calling the {@link Workbench}. */
final class Requests {
    private final Workbench workbench;
    private final Plugins plugins;
    private final Wire wire;
    private final Results results;
    private final OpenModels models = new OpenModels();

    Requests(Workbench workbench, Plugins plugins, Charts charts, Wire wire) {
        this.workbench = workbench;
        this.plugins = plugins;
        this.wire = wire;
        results = new Results(wire, charts);
    }

    static List<String> strings(JsonElement array) {
        return array.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    void answerNext() {
        try (Call call = new Call(wire.receive())) {
            wire.send(call.reply());
        } catch (CancellationException e) {
            // It came between requests, so there is nothing to stop.
        }
        wire.confirmCancel();
    }

    /** One request. Closing it closes any session that it opened and that no model has kept. */
    private final class Call implements AutoCloseable {
        private final JsonObject request;
        private final Set<String> notes = new LinkedHashSet<>();
        private @Nullable PluginSession opened;
        private @Nullable Session used;

        Call(JsonObject request) {
            this.request = request;
        }

        Map<String, ?> reply() {
            try {
                request.getAsJsonArray("release").forEach(id -> models.remove(id.getAsLong()));
                return Map.of("done", work(), "notes", notes);
            } catch (Wire.Closed e) {
                throw e;
            } catch (InputException e) {
                return failure("input", e.getMessage());
            } catch (OutOfMemoryError e) {
                return failure(
                        "memory",
                        "out of memory, with " + (Runtime.getRuntime().maxMemory() >> 20)
                                + " MB allowed; allow more, as in JAVA_OPTS=-Xmx16g, or use fewer rows or codes");
            } catch (RuntimeException | Error e) {
                Optional<String> stage = used == null ? Optional.empty() : used.blame(e);
                return stage.isEmpty() && e instanceof UncheckedIOException
                        ? failure("file", e.getMessage())
                        : failure("other", stage.orElseGet(() -> trace(e)));
            }
        }

        private Map<String, ?> failure(String kind, @Nullable String message) {
            return Map.of("error", kind, "message", String.valueOf(message), "notes", notes);
        }

        private static String trace(Throwable failure) {
            StringWriter text = new StringWriter();
            failure.printStackTrace(new PrintWriter(text));
            return "this is a fault in fmc or in a plug-in, not in your input:\n" + text;
        }

        private Object work() {
            String verb = text("do");
            return switch (verb) {
                case "fit" -> fit();
                case "run" -> run();
                case "load" -> load();
                case "stages" -> open().session().stagesAsJson();
                default -> {
                    OpenModels.Entry entry = models.get(request.get("id").getAsLong());
                    yield entry == null ? Map.of("dropped", true) : use(verb, entry);
                }
            };
        }

        private Object fit() {
            Map<String, MatrixFile> files = new HashMap<>();
            for (JsonElement element : request.getAsJsonArray("files")) {
                JsonObject file = element.getAsJsonObject();
                int rows = file.get("rows").getAsInt();
                int columns = file.get("columns").getAsInt();
                Matrix values = new Matrix(rows, columns, wire.doubles(rows * columns));
                files.put(file.get("name").getAsString(), new MatrixFile(strings(file.get("names")), values));
            }
            request.getAsJsonArray("replaces").forEach(id -> models.dropRows(id.getAsLong()));
            PythonSheet table = table();
            PluginSession session = open();
            Fit fit = session.session().fit(experiment(), table, files, new ProgressSender(wire, notes::add));
            Map<String, Object> reply = new HashMap<>(results.codes(fit));
            Model model = fit.model();
            reply.putAll(results.model(model));
            reply.put("history", fit.history());
            notes.addAll(fit.notes());
            keep(new OpenModels.Entry(session, model, fit, table.bytes()));
            return reply;
        }

        private Object load() {
            byte[] bytes = wire.bytes(Math.toIntExact(wire.unread()));
            List<String> settings = strings(request.get("settings"));
            PluginSession session = open();
            Model model = request.has("path")
                    ? session.session().load(Path.of(text("path")), settings)
                    : session.session().load(bytes, settings);
            notes.addAll(model.notes());
            Object reply = request.get("describe").getAsBoolean() ? results.model(model) : Map.of();
            keep(new OpenModels.Entry(session, model, null, 0));
            return reply;
        }

        private Object use(String verb, OpenModels.Entry entry) {
            used = entry.session.session();
            Model model = entry.model;
            if (request.has("table")) {
                CodedRows rows = model.apply(table(), !verb.equals("encode") && !verb.equals("distances"));
                Object reply = switch (verb) {
                    case "encode" -> results.codes(rows);
                    case "usage" -> results.usage(rows.encode(block -> {}));
                    case "distances" ->
                        results.distances(rows, model, request.get("float32").getAsBoolean());
                    case "metrics" -> rows.metrics();
                    case "report" -> results.file(rows::report);
                    default -> throw new IllegalArgumentException(verb);
                };
                notes.addAll(rows.notes());
                return reply;
            }
            Fit fit = entry.fit;
            return switch (verb) {
                case "report" -> results.file(fit != null ? fit::report : to -> model.report(List.of(), to));
                case "decode" -> results.decoded(model, codes());
                case "save" -> {
                    model.save(Path.of(text("path")));
                    yield Map.of();
                }
                default -> throw new IllegalArgumentException(verb);
            };
        }

        /** Codes come by branch and then by row. */
        private int[][] codes() {
            int[][] codes = new int[request.get("branches").getAsInt()][];
            for (int b = 0; b < codes.length; b++) {
                codes[b] = wire.ints(request.get("rows").getAsInt());
            }
            return codes;
        }

        private Object run() {
            Session session = open().session();
            Experiment experiment = experiment();
            Job job = request.has("table") ? session.prepare(experiment, table()) : session.prepare(experiment);
            Job.Reuse reuse = Job.Reuse.valueOf(text("reuse"));
            if (request.has("out")) {
                return run(job, Path.of(text("out")), reuse);
            }
            Path runs = Path.of(text("runs"));
            boolean existed = Files.exists(runs);
            Path folder = RunFolders.latest(runs, experiment.name())
                    .filter(latest -> reuse == Job.Reuse.RESUME)
                    .orElseGet(() -> claim(runs, experiment.name()));
            try {
                return run(job, folder, reuse);
            } finally {
                // Only an empty folder can be deleted.
                if (folder.toFile().delete() && !existed) {
                    runs.toFile().delete();
                }
            }
        }

        private static Path claim(Path runs, String name) {
            try {
                return RunFolders.claim(runs, name);
            } catch (IOException e) {
                throw new InputException(runs.toString(), "cannot be written; choose a folder with out=");
            }
        }

        private Object run(Job job, Path folder, Job.Reuse reuse) {
            Outcome outcome = job.run(folder, reuse, new ProgressSender(wire, notes::add));
            return Results.outcome(folder, outcome);
        }

        private Experiment experiment() {
            Experiment experiment = request.has("path")
                    ? Experiment.read(Path.of(text("path")))
                    : new Experiment(text("name"), text("experiment"), Path.of(text("base")), List.of());
            return experiment.with(strings(request.get("settings")));
        }

        private PythonSheet table() {
            PythonSheet table = PythonSheet.of(wire, request.getAsJsonObject("table"));
            models.makeRoom(table.bytes());
            return table;
        }

        private PluginSession open() {
            List<Path> places =
                    strings(request.get("plugins")).stream().map(Path::of).toList();
            int threads = request.get("threads").isJsonNull()
                    ? Runtime.getRuntime().availableProcessors()
                    : request.get("threads").getAsInt();
            PluginSession session = PluginSession.open(workbench, plugins, places, threads);
            opened = session;
            used = session.session();
            notes.addAll(session.warnings());
            return session;
        }

        private void keep(OpenModels.Entry entry) {
            models.put(request.get("id").getAsLong(), entry);
            opened = null;
        }

        private String text(String key) {
            return request.get(key).getAsString();
        }

        @Override
        public void close() {
            if (opened != null) {
                opened.close();
            }
        }
    }
}
