package fmc.formats.writing;

import fmc.api.InputException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a file's links and permissions when a new file is renamed onto it, as writing into it would. */
public final class OutputFiles {
    /** As many links in a row as Linux follows. */
    private static final int MOST_LINKS = 40;

    private OutputFiles() {}

    /** The superuser may write to any file, so the file's own mode is asked too. */
    public static void refuseReadOnly(Path file) {
        PosixFileAttributes access = access(file);
        boolean marked = access != null
                && Collections.disjoint(access.permissions(), PosixFilePermissions.fromString("-w--w--w-"));
        if (marked || (!Files.isWritable(file) && Files.exists(file))) {
            throw new InputException(file.toString(), "is read-only; write somewhere else, or make it writable");
        }
    }

    /** Where a name leads, whether or not anything is there yet. */
    public static Path followLinks(Path file) throws IOException {
        Path target = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
            if (links == MOST_LINKS) {
                throw new InputException(file.toString(), "is a link that leads in a circle; write somewhere else");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** Whether the end of some links is a device, a pipe, or a file that the shell has opened, as with {@code >> log}. */
    public static boolean isStream(Path target) throws IOException {
        return isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target));
    }

    private static boolean isDescriptor(Path file) throws IOException {
        Path descriptors = Path.of("/dev/fd");
        Path folder = Objects.requireNonNullElse(file.getParent(), file);
        return Files.exists(descriptors) && Files.exists(folder) && Files.isSameFile(folder, descriptors);
    }

    /** Gives a new file the permissions of the old one, if there is one, and its group and owner as far as this user may. */
    public static void copyAccess(Path old, Path fresh) throws IOException {
        PosixFileAttributes access = access(old);
        if (access != null) {
            PosixFileAttributeView view = Files.getFileAttributeView(fresh, PosixFileAttributeView.class);
            view.setPermissions(access.permissions());
            try {
                view.setGroup(access.group());
                view.setOwner(access.owner());
            } catch (FileSystemException e) {
                // Only the superuser may give a file away.
            }
        }
    }

    /** Null if there is no such file, or its file system has no such attributes. */
    private static @Nullable PosixFileAttributes access(Path file) {
        try {
            return Files.readAttributes(file, PosixFileAttributes.class);
        } catch (IOException | UnsupportedOperationException e) {
            return null;
        }
    }
}
