package fmc.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * A temporary folder for one framework's bundle cache, since two cannot share one. It is removed when it is closed, or
 * when the JVM exits. Its process locks a file in it, so a later process can tell that a killed one left it behind, and
 * remove it.
 */
final class BundleCache implements AutoCloseable {
    private static final String PREFIX = "fmc-cache-";
    private static final String LOCK = "lock";

    /** How the names of this JVM's caches start, under any class loader. Merely opening their locks would free them. */
    private static final String OWN = ownPrefix();

    private final Path folder;
    private final FileChannel lock;
    private final Thread atExit = new Thread(this::remove, "fmc-cache-removal");

    BundleCache() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        try {
            folder = newFolder(temporary);
            lock = FileChannel.open(folder.resolve("new"), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new IllegalStateException(
                    "cannot write in " + temporary + "; name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER", e);
        }
        Runtime.getRuntime().addShutdownHook(atExit);
        if (takeLock()) {
            removeAbandoned(temporary);
        }
    }

    private static String ownPrefix() {
        String fresh = PREFIX + Long.toHexString(System.nanoTime()) + "-";
        Object earlier = System.getProperties().putIfAbsent("fmc.cache.prefix", fresh);
        return earlier == null ? fresh : earlier.toString();
    }

    /** As {@code Files.createTempDirectory}, whose secure random numbers would slow every start. */
    private static Path newFolder(Path parent) throws IOException {
        FileAttribute<?>[] ownerOnly = File.separatorChar == '/'
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
                }
                : new FileAttribute<?>[0];
        for (int attempt = 0; ; attempt++) {
            try {
                return Files.createDirectory(parent.resolve(OWN + attempt), ownerOnly);
            } catch (FileAlreadyExistsException taken) {
                // Another framework in this JVM has that name.
            }
        }
    }

    /**
     * Locks the file, and only then gives it the name that others look for. On a file system without locks it never
     * gets that name, so no other process removes the folder.
     */
    private boolean takeLock() {
        try {
            lock.lock();
            Files.move(folder.resolve("new"), folder.resolve(LOCK));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void removeAbandoned(Path temporary) {
        String[] names = temporary.toFile().list();
        for (String name : names == null ? new String[0] : names) {
            if (name.startsWith(PREFIX) && !name.startsWith(OWN) && abandoned(temporary.resolve(name))) {
                remove(temporary.resolve(name).toFile());
            }
        }
    }

    private boolean abandoned(Path other) {
        try {
            if (!Files.isDirectory(other, NOFOLLOW_LINKS)
                    || !Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(folder))) {
                return false;
            }
            try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                return theirs.tryLock() != null;
            }
        } catch (IOException e) {
            return false;
        }
    }

    Path folder() {
        return folder;
    }

    @Override
    public void close() {
        remove();
        Runtime.getRuntime().removeShutdownHook(atExit);
    }

    private void remove() {
        try {
            lock.close();
        } catch (IOException e) {
            System.err.println("fmc: cannot release " + folder + ": " + e.getMessage());
        }
        remove(folder.toFile());
    }

    private static void remove(File file) {
        File[] children = file.delete() || Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            for (File child : children) {
                remove(child);
            }
            file.delete();
        }
    }
}
