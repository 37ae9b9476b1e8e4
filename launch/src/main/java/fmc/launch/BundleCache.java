package fmc.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder for one framework, since two cannot share one. It goes when closed, or when the JVM exits. */
final class BundleCache implements AutoCloseable {
    private final Path folder;
    private final Thread atExit = new Thread(this::remove, "fmc-cache-removal");

    BundleCache() {
        try {
            folder = Files.createTempDirectory("fmc-");
        } catch (IOException e) {
            throw new IllegalStateException(
                    "cannot write in " + System.getProperty("java.io.tmpdir")
                            + "; name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                    e);
        }
        Runtime.getRuntime().addShutdownHook(atExit);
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
        remove(folder.toFile());
    }

    private static void remove(File file) {
        File[] children = file.delete() ? null : file.listFiles();
        if (children != null) {
            for (File child : children) {
                remove(child);
            }
            file.delete();
        }
    }
}
