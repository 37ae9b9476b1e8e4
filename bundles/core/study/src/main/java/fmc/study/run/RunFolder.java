package fmc.study.run;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.run.Job;
import fmc.config.json.Json;
import fmc.contracts.server.MovedRuns;
import fmc.formats.writing.OutputFiles;
import fmc.model.ModelContents;
import fmc.model.files.AtomicFiles;
import fmc.model.files.FileContent;
import fmc.model.files.FolderLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A run's folder. Its {@code result.json} comes last and lists the run's own files, which are all that a later run removes. */
record RunFolder(Path path) {
    static final String RESULT = "result.json";
    static final String EXPERIMENT = "experiment.json";

    /** Refuses a folder that may not be used; {@code nested} says that its runs have subfolders. */
    void check(Job.Reuse reuse, boolean nested) {
        AtomicFiles.requireWritableFolder(path);
        List<String> names = names().stream().filter(name -> !isTemporary(name)).toList();
        boolean stopped = names.contains(Checkpoint.FILE)
                || (nested
                        && !names.contains(RESULT)
                        && names.stream().map(this::inner).anyMatch(RunFolder::hasSaved));
        boolean resumable = stopped || names.contains(RESULT) || (nested && !names.contains(EXPERIMENT));
        if (!names.isEmpty() && (reuse == Job.Reuse.REFUSE || (reuse == Job.Reuse.RESUME && !resumable))) {
            throw new InputException(
                    path.toString(),
                    "is not empty; choose another folder, or add "
                            + (stopped ? "--resume to go on with the run that was stopped there, or " : "")
                            + "--force to replace a run's own files");
        }
        if (reuse == Job.Reuse.REPLACE) {
            Stream.concat(Stream.of(RESULT, EXPERIMENT), nested ? Stream.of() : Stream.of(ModelContents.FILE))
                    .map(path::resolve)
                    .forEach(OutputFiles::refuseReadOnly);
            refuseReadOnly(ownFiles());
        }
    }

    /**
     * Whether an entry holds only locks and partial files, which a run leaves if it is killed before it has saved
     * anything.
     */
    private boolean isTemporary(String name) {
        if (name.startsWith(AtomicFiles.PARTIAL) || name.equals(FolderLock.FILE)) {
            return true;
        }
        List<String> inside = inner(name).names();
        return inside.contains(FolderLock.FILE) && inside.stream().allMatch(inner(name)::isTemporary);
    }

    private RunFolder inner(String name) {
        return new RunFolder(path.resolve(name));
    }

    private boolean hasSaved() {
        return Files.exists(path.resolve(RESULT)) || Files.exists(path.resolve(Checkpoint.FILE));
    }

    /** Refuses if any of these files is read-only, or any that a run wrote in one of these subfolders. */
    private void refuseReadOnly(List<String> names) {
        for (String name : names) {
            Path file = path.resolve(name);
            OutputFiles.refuseReadOnly(file);
            if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
                OutputFiles.refuseReadOnly(file.resolve(RESULT));
                inner(name).refuseReadOnly(inner(name).ownFiles());
            }
        }
    }

    private List<String> names() {
        String[] names = path.toAbsolutePath().toFile().list();
        return names == null ? List.of() : List.of(names);
    }

    /** Whether a run has finished here, and no later one has been stopped. */
    boolean hasFinished() {
        return Files.exists(path.resolve(RESULT)) && !Files.exists(path.resolve(Checkpoint.FILE));
    }

    /** The result of the run that finished here, if one did. */
    Optional<JsonObject> result() {
        try {
            return Optional.of(Json.parseObject(Files.readString(path.resolve(RESULT)), RESULT));
        } catch (IOException | InputException e) {
            return Optional.empty();
        }
    }

    /** Puts a run's files in place of the last run's, unless that would lose one of the inputs. */
    void commit(Map<String, FileContent> files, List<String> subfolders, JsonObject result, List<Path> inputs) {
        List<String> stale = new ArrayList<>(ownFiles());
        List<String> own =
                Stream.concat(files.keySet().stream(), subfolders.stream()).toList();
        stale.removeAll(own);
        result.add("files", Json.of(own));
        result.addProperty(MovedRuns.FOLDER, path.toAbsolutePath().normalize().toString());
        Map<Path, FileContent> all = new LinkedHashMap<>();
        files.forEach((name, content) -> all.put(path.resolve(name), content));
        all.put(path.resolve(RESULT), FileContent.of(result));
        Stream.concat(all.keySet().stream(), stale.stream().map(path::resolve))
                .forEach(file -> AtomicFiles.refuseInputs(file, inputs));
        refuseReadOnly(stale);
        AtomicFiles.write(all);
        remove(stale);
    }

    /**
     * The files that the last run wrote. Only names that are in the folder count, so an edited list cannot reach
     * outside it.
     */
    private List<String> ownFiles() {
        Set<String> listed = new HashSet<>(Set.of(Checkpoint.FILE));
        if (result().map(result -> result.get("files")).orElse(null) instanceof JsonArray files) {
            files.forEach(name -> listed.add(Json.plain(name)));
        }
        return names().stream()
                .filter(name -> listed.contains(name) || name.startsWith(AtomicFiles.PARTIAL))
                .toList();
    }

    private void remove(List<String> names) {
        for (String name : names) {
            Path file = path.resolve(name);
            try {
                if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
                    RunFolder inner = inner(name);
                    inner.remove(inner.ownFiles());
                    Files.deleteIfExists(file.resolve(RESULT));
                }
                // What is left in a subfolder is the user's.
                if (inner(name).names().isEmpty()) {
                    Files.deleteIfExists(file);
                }
            } catch (IOException e) {
                throw AtomicFiles.failure(file, e);
            }
        }
    }

    /** The result of the run that finished here, which must have this fingerprint. */
    JsonObject resultOf(String fingerprint) {
        JsonObject result = result().orElseGet(JsonObject::new);
        requireSame(result, fingerprint);
        return result;
    }

    /** Refuses to go on from the result of another experiment. */
    void requireSame(JsonObject result, String fingerprint) {
        if (!Json.of(fingerprint).equals(result.get("fingerprint"))) {
            throw Checkpoint.mismatch(path.resolve(RESULT));
        }
    }
}
