package fmc.model.files;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Recipe;
import fmc.api.data.Store;
import fmc.formats.files.Cleanup;
import fmc.formats.writing.OutputFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A result in parts, each written by the process that holds its rows. They go into a folder beside the target, which
 * takes the target's name once all are there.
 */
public final class PartFolder {
    /** Hadoop's and Spark's sign that a folder is whole. Theirs is empty, and fmc's lists the folder's files. */
    private static final String SUCCESS_FILE = "_SUCCESS";

    private PartFolder() {}

    /** The folder must be new, empty, or an earlier result in parts. It keeps its permissions. */
    public static void write(
            Path folder,
            String extension,
            List<Path> inputs,
            Store rows,
            Recipe<Function<List<Block>, FileContent>> content) {
        try {
            check(folder, inputs);
            Path target = Files.exists(folder)
                    ? folder.toRealPath()
                    : folder.toAbsolutePath().normalize();
            Path staging = target.resolveSibling(AtomicFiles.partialName());
            Cleanup cleanup = Cleanup.of(() -> discard(staging));
            try (cleanup) {
                Files.createDirectories(staging);
                OutputFiles.copyAccess(target, staging);
                number(staging, extension, rows.parts(() -> {
                    Function<List<Block>, FileContent> made = content.make();
                    return blocks -> writePart(staging, folder, made.apply(blocks));
                }));
                check(folder, inputs);
                replace(target, staging);
            }
        } catch (IOException e) {
            throw AtomicFiles.failure(folder, e);
        }
    }

    private static void check(Path folder, List<Path> inputs) throws IOException {
        List<Path> files = files(folder);
        Path whole = folder.resolve(SUCCESS_FILE);
        Set<String> own = new HashSet<>();
        if (Files.isRegularFile(whole)) {
            own.addAll(Files.readAllLines(whole, StandardCharsets.ISO_8859_1));
        }
        if ((Files.exists(folder) && !Files.isDirectory(folder))
                || !files.stream().allMatch(file -> own.contains(String.valueOf(file.getFileName())))) {
            throw new InputException(
                    folder.toString(),
                    "is in the way: a cluster writes a folder of parts, and replaces only one that fmc wrote; give a new name");
        }
        files.forEach(file -> AtomicFiles.refuseInputs(file, inputs));
        Stream.concat(Stream.of(folder), files.stream()).forEach(OutputFiles::refuseReadOnly);
    }

    /** Gives the parts their names, and marks the folder as whole. */
    private static void number(Path staging, String extension, List<String> parts) throws IOException {
        List<String> names = new ArrayList<>(List.of(SUCCESS_FILE));
        for (int p = 0; p < parts.size(); p++) {
            String name = String.format(Locale.ROOT, "part-%05d.%s", p, extension);
            Files.move(staging.resolve(parts.get(p)), staging.resolve(name));
            names.add(name);
        }
        // Deletes the parts that a lost executor had begun.
        files(staging).stream()
                .filter(file -> String.valueOf(file.getFileName()).startsWith(AtomicFiles.PARTIAL))
                .forEach(file -> file.toFile().delete());
        Files.write(staging.resolve(SUCCESS_FILE), names);
    }

    /** Ctrl-C waits for this, since the target is without a name for a moment. */
    private static synchronized void replace(Path target, Path staging) throws IOException {
        Path old = Files.exists(target) ? hide(target) : null;
        try {
            Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (old != null) {
                Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
            }
            throw e;
        }
        if (old != null) {
            discard(old);
        }
    }

    private static Path hide(Path folder) throws IOException {
        return Files.move(folder, folder.resolveSibling(AtomicFiles.partialName()), StandardCopyOption.ATOMIC_MOVE);
    }

    /** The folder loses its name first, so that an executor still at work can add nothing to it. */
    private static synchronized void discard(Path folder) {
        try {
            Path gone = hide(folder);
            files(gone).forEach(file -> file.toFile().delete());
            Files.delete(gone);
        } catch (IOException e) {
            // It has become the result, or was never made.
        }
    }

    private static List<Path> files(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : Stream.of(names).map(folder::resolve).toList();
    }

    /** Each attempt has a file of its own, whose name it gives back. */
    private static String writePart(Path staging, Path folder, FileContent content) {
        if (!Files.isDirectory(staging)) {
            throw new InputException(
                    folder.toString(),
                    "is not in a place that the executors see; write to a file system that they share with this machine");
        }
        String name = AtomicFiles.partialName();
        try {
            AtomicFiles.fill(staging.resolve(name), null, content);
        } catch (IOException e) {
            throw AtomicFiles.failure(folder, e);
        }
        return name;
    }
}
