package fmc.model.files;

import fmc.api.InputException;
import fmc.api.run.Reservation;
import fmc.formats.files.Cleanup;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other runs out of a folder, by the operating system's lock on a file in it. That lock ends with its process, so
 * the file that a killed run leaves blocks nobody.
 */
public final class FolderLock implements Reservation {
    public static final String FILE = ".fmc-lock";

    /**
     * A process loses its lock when it closes any channel to the file, so it must not open a second. Held folders are
     * listed among the system properties, which are all that two frameworks in one JVM share.
     */
    private static final String HELD = "fmc.locked.";

    private static final int ATTEMPTS = 20;

    /** The folders that were made for it, the innermost first. */
    private final Deque<Path> made = new ArrayDeque<>();

    private final Cleanup cleanup;
    private @Nullable Path listed;
    private @Nullable FileChannel channel;

    private FolderLock() {
        cleanup = Cleanup.of(this::release);
    }

    /** Makes the folder if need be, and refuses one that is in use. */
    public static FolderLock take(Path folder) {
        AtomicFiles.requireWritableFolder(folder);
        FolderLock lock = new FolderLock();
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                if (lock.tryTaking(folder)) {
                    return lock;
                }
            }
            throw inUse(folder);
        } catch (IOException e) {
            lock.close();
            throw AtomicFiles.failure(folder, e);
        } catch (InputException e) {
            lock.close();
            throw e;
        }
    }

    /** Refuses a folder that is in use, and takes nothing. */
    public static void requireFree(Path folder) {
        if (Files.exists(folder.resolve(FILE))) {
            take(folder).close();
        }
    }

    /** False if a run that was just ending removed the folder or the file meanwhile. */
    private synchronized boolean tryTaking(Path folder) throws IOException {
        try {
            make(folder.toAbsolutePath());
            if (listed == null) {
                Path real = folder.toRealPath();
                if (System.getProperties().putIfAbsent(HELD + real, "true") != null) {
                    throw inUse(folder);
                }
                listed = real;
            }
            channel = lock(listed.resolve(FILE), folder);
            return channel != null;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private void make(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            make(Objects.requireNonNull(folder.getParent()));
            try {
                made.push(Files.createDirectory(folder));
            } catch (FileAlreadyExistsException e) {
                if (!Files.isDirectory(folder)) {
                    throw e;
                }
            }
        }
    }

    private static @Nullable FileChannel lock(Path file, Path folder) throws IOException {
        try {
            // In a shared folder, another user may have to take it over.
            Files.createFile(file).toFile().setWritable(true, false);
        } catch (FileAlreadyExistsException e) {
            // Its lock tells whether its run is alive.
        }
        Object before = identity(file);
        FileChannel open = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        boolean held = false;
        try {
            if (isLockedElsewhere(open)) {
                throw inUse(folder);
            }
            held = Objects.equals(before, identity(file));
            return held ? open : null;
        } finally {
            if (!held) {
                open.close();
            }
        }
    }

    private static boolean isLockedElsewhere(FileChannel file) {
        try {
            return file.tryLock() == null;
        } catch (IOException e) {
            // Some network file systems have no locks, and must still be usable.
            return false;
        }
    }

    private static @Nullable Object identity(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                .fileKey();
    }

    private static InputException inUse(Path folder) {
        return new InputException(
                folder.toString(),
                "is in use by another run; wait for that to end, or choose another folder with --out");
    }

    /** Whether it is held, and on this folder by whatever name. */
    public synchronized boolean holds(Path folder) {
        try {
            return listed != null && Files.isSameFile(listed, folder);
        } catch (IOException e) {
            return false;
        }
    }

    /** The file goes while it is still locked, so that nobody else's is removed. */
    private synchronized void release() {
        if (listed != null && channel != null) {
            listed.resolve(FILE).toFile().delete();
            try {
                channel.close();
            } catch (IOException e) {
                // Nothing was written.
            }
        }
        made.forEach(folder -> folder.toFile().delete());
        if (listed != null) {
            System.getProperties().remove(HELD + listed);
            listed = null;
        }
    }

    @Override
    public void close() {
        cleanup.close();
    }
}
