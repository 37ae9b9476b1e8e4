package fmc.model.files;

import fmc.api.InputException;
import fmc.api.run.Output;
import fmc.formats.files.Cleanup;
import fmc.formats.writing.OutputFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Writes files beside their targets, and renames them once all are whole. A failure leaves the old ones as they were. */
public final class AtomicFiles {
    /** What the name of a file that is still being written starts with. */
    public static final String PARTIAL = ".fmc-partial-";

    private AtomicFiles() {}

    /** Sends content to an output that is none of the inputs. */
    public static void write(Output to, List<Path> inputs, FileContent content) {
        if (to instanceof Output.ToStream open) {
            try {
                content.writeTo(open.stream());
                open.stream().flush();
            } catch (IOException e) {
                throw new UncheckedIOException("the output could not be written: " + e.getMessage(), e);
            }
        } else if (to instanceof Output.ToFile named) {
            refuseInputs(named.file(), inputs);
            write(Map.of(named.file(), content));
        }
    }

    public static void refuseInputs(Path target, List<Path> inputs) {
        try {
            for (Path input : inputs) {
                if (Files.exists(target) && Files.exists(input) && Files.isSameFile(target, input)) {
                    throw new InputException(
                            target.toString(), "is also an input, and would be lost; write somewhere else");
                }
            }
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    /** Refuses a folder that can neither be written to nor made. */
    public static void requireWritableFolder(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new InputException(
                    folder.toString(), existing + " is not a folder that you may write to; choose another with --out");
        }
    }

    /** Writes files, making their folders, and renames them in the map's order. */
    public static void write(Map<Path, FileContent> files) {
        files.keySet().forEach(OutputFiles::refuseReadOnly);
        Map<Path, Path> staged = Collections.synchronizedMap(new LinkedHashMap<>());
        Path current = Path.of("");
        Cleanup cleanup = Cleanup.of(
                () -> staged.forEach((partial, target) -> partial.toFile().delete()));
        try (cleanup) {
            for (Map.Entry<Path, FileContent> file : files.entrySet()) {
                current = file.getKey();
                stage(current, file.getValue(), staged);
            }
            // Ctrl-C waits for this, and so leaves all the old files or all the new.
            synchronized (staged) {
                for (Map.Entry<Path, Path> move : staged.entrySet()) {
                    current = move.getValue();
                    Files.move(move.getKey(), current, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        } catch (IOException e) {
            throw failure(current, e);
        }
    }

    private static void stage(Path file, FileContent content, Map<Path, Path> staged) throws IOException {
        if (Files.isDirectory(file)) {
            throw new InputException(file.toString(), "is a folder; give the name of a file");
        }
        Path target = OutputFiles.followLinks(file);
        if (OutputFiles.isStream(target)) {
            try (OutputStream out = new BufferedOutputStream(
                    Files.newOutputStream(file, StandardOpenOption.WRITE, StandardOpenOption.APPEND))) {
                content.writeTo(out);
            }
            return;
        }
        Path folder = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path partial = folder.resolve(partialName());
        staged.put(partial, target);
        fill(partial, target, content);
    }

    static String partialName() {
        return PARTIAL + Long.toHexString(new SplittableRandom().nextLong());
    }

    /** Writes a new file through to the disk, with the permissions of the one that it is to replace. */
    static void fill(Path partial, @Nullable Path replaced, FileContent content) throws IOException {
        try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            if (replaced != null) {
                OutputFiles.copyAccess(replaced, partial);
            }
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
            content.writeTo(out);
            out.flush();
            channel.force(false);
        }
    }

    /** A failed write, in words for the user. */
    public static RuntimeException failure(Path file, IOException cause) {
        if (cause instanceof AccessDeniedException || cause instanceof FileAlreadyExistsException) {
            return new InputException(file.toString(), "cannot be written; choose a folder that you may write to");
        }
        String reason = cause instanceof FileSystemException system && system.getReason() != null
                ? system.getReason()
                : cause.getMessage();
        return new UncheckedIOException(
                file + ": could not be written (" + reason + "); free some space, or write somewhere else", cause);
    }
}
