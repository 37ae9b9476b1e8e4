package fmc.spark.link;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A private folder for one application. */
final class Scratch implements AutoCloseable {
    private final Path folder;

    Scratch() {
        try {
            folder = Files.createTempDirectory("fmc-spark-");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write in " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    Path folder() {
        return folder;
    }

    @Override
    public void close() {
        remove(folder.toFile());
    }

    /** A link goes at the first try, so it is never followed. */
    private static void remove(File file) {
        File[] children = file.delete() || Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            Stream.of(children).forEach(Scratch::remove);
            file.delete();
        }
    }
}
