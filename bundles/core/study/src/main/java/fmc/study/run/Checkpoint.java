package fmc.study.run;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.run.Listener;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Trained;
import fmc.config.json.Json;
import fmc.model.files.AtomicFiles;
import fmc.model.files.ModelArchive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps a long run's progress in its folder, so that it can go on after it is stopped. */
final class Checkpoint implements Consumer<Progress> {
    private static final String KIND = "checkpoint";
    static final String FILE = KIND + ".fmc";

    private static final long LEAST_GAP_NANOS = 1_000_000_000L;

    /** Training gets at least this many times as long as saving takes. */
    private static final int WORK_PER_SAVE = 30;

    private final Path file;
    private final String fingerprint;
    private final Listener listener;
    private long due = System.nanoTime() + LEAST_GAP_NANOS;

    Checkpoint(Path folder, String fingerprint, Listener listener) {
        this.listener = listener;
        file = folder.resolve(FILE);
        this.fingerprint = fingerprint;
    }

    @Override
    public void accept(Progress progress) {
        long now = System.nanoTime();
        if (now - due < 0) {
            return;
        }
        ModelArchive archive = new ModelArchive(KIND);
        archive.document()
                .asMap()
                .putAll(Json.object(
                                "fingerprint",
                                fingerprint,
                                "restart",
                                progress.restart(),
                                "done",
                                progress.done(),
                                "total",
                                progress.total())
                        .asMap());
        put(archive, "current", progress.current());
        if (progress.best() != null) {
            put(archive, "best", progress.best());
        }
        AtomicFiles.write(Map.of(file, archive));
        listener.saved();
        due = now + Math.max(LEAST_GAP_NANOS, WORK_PER_SAVE * (System.nanoTime() - now));
    }

    /** Where the run had got to, or null if it left no checkpoint. */
    @Nullable
    Progress read() {
        if (!Files.exists(file)) {
            return null;
        }
        return ModelArchive.read(file, KIND, archive -> {
            JsonObject saved = archive.document();
            if (!saved.get("fingerprint").getAsString().equals(fingerprint)) {
                throw mismatch(file);
            }
            return new Progress(
                    saved.get("restart").getAsInt(),
                    get(archive, "current"),
                    saved.has("best") ? get(archive, "best") : null,
                    saved.get("done").getAsLong(),
                    saved.get("total").getAsLong());
        });
    }

    static InputException mismatch(Path file) {
        return new InputException(
                file.toString(),
                "is from another experiment, other data or other bundles; resume with the same ones, or start again with --force");
    }

    private static void put(ModelArchive archive, String name, Trained trained) {
        List<Matrix> codebooks = trained.state().codebooks();
        for (int b = 0; b < codebooks.size(); b++) {
            archive.put(name + "/codebooks/" + b, codebooks.get(b));
        }
        archive.putAll(name + "/learned/", trained.state().learned());
        archive.put(name + "/objective", Matrix.of(new double[] {trained.objective()}));
        archive.document().add(name, Json.of(trained.history()));
    }

    private static Trained get(ModelArchive archive, String name) {
        List<Matrix> codebooks = IntStream.range(
                        0, archive.under(name + "/codebooks/").size())
                .mapToObj(b -> archive.array(name + "/codebooks/" + b))
                .toList();
        return new Trained(
                new State(codebooks, archive.under(name + "/learned/")),
                archive.document().getAsJsonArray(name).asList().stream()
                        .map(Json::numbers)
                        .toList(),
                archive.array(name + "/objective").get(0, 0));
    }
}
