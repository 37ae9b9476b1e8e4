package fmc.spark.link;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A private folder for one application. It is removed when it is closed, or when the process ends. */
final class ScratchFolder implements AutoCloseable {
    private final Path folder;
    private final Thread atExit;

    ScratchFolder() {
        try {
            folder = Files.createTempDirectory("fmc-spark-");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write in " + System.getProperty("java.io.tmpdir"), e);
        }
        File file = folder.toFile();
        atExit = new Thread(() -> remove(file), "fmc-spark-removal");
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    Path folder() {
        return folder;
    }

    @Override
    public void close() {
        remove(folder.toFile());
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException e) {
            // The JVM is stopping.
        }
    }

    /** Removes a folder and its contents, without following links. */
    private static void remove(File file) {
        File[] children = file.delete() || Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            Stream.of(children).forEach(ScratchFolder::remove);
            file.delete();
        }
    }
}
