package fmc.workbench.work;

import fmc.api.InputException;
import fmc.api.run.Fence;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** The served folder. The browser names its files by relative paths, with forward slashes. */
public final class ServedFolder {
    /** A listing stops after this many entries, so that a home folder does not hold the page up. */
    private static final int MOST_VISITS = 20_000;

    private static final int DEPTH = 4;

    private final Path root;
    private final Fence fence;

    public ServedFolder(Path path) {
        fence = Fence.around(path);
        try {
            root = path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path root() {
        return root;
    }

    Fence fence() {
        return fence;
    }

    /** A path inside, which need not exist. */
    Path resolve(String name) {
        try {
            return fence.admit(root.resolve(name).normalize());
        } catch (InvalidPathException e) {
            throw new InputException(name, "is not a path that this system can use");
        }
    }

    /** A file inside. */
    Path file(String name) {
        Path file = resolve(name);
        if (!Files.isRegularFile(file)) {
            throw new InputException(name, "is not a file in " + root);
        }
        return file;
    }

    String nameOf(Path path) {
        return root.relativize(path).toString().replace(root.getFileSystem().getSeparator(), "/");
    }

    /** The files under a folder, bar hidden ones and those in the folders that are not wanted. */
    List<String> list(String top, Predicate<Path> wanted) throws IOException {
        List<String> names = new ArrayList<>();
        Path start = resolve(top);
        Files.walkFileTree(start, Set.of(), DEPTH, new SimpleFileVisitor<>() {
            private int visits;

            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.equals(start) || (!isHidden(folder) && wanted.test(folder))
                        ? next()
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!isHidden(file)
                        && Files.isRegularFile(file)
                        && (attributes.isRegularFile() || fence.admits(file))) {
                    names.add(nameOf(file));
                }
                return next();
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return next();
            }

            private FileVisitResult next() {
                return ++visits < MOST_VISITS ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
            }
        });
        Collections.sort(names);
        return names;
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    /**
     * Adds a file to a subfolder, and never replaces one: if another of its name differs, the new one is numbered.
     *
     * @return its name in the served folder
     */
    public String add(String subfolder, String name, InputStream content) throws IOException {
        if (!name.matches("[^./\\\\:\\p{Cntrl}][^/\\\\:\\p{Cntrl}]{0,199}")) {
            throw new InputException(name, "is not a plain name for a file; rename it");
        }
        Path folder = Files.createDirectories(resolve(subfolder));
        Path partial = folder.resolve("." + UUID.randomUUID());
        try {
            Files.copy(content, partial);
            synchronized (this) {
                for (int copy = 1; ; copy++) {
                    Path target = folder.resolve(copy == 1 ? name : name.replaceFirst("\\.|$", "-" + copy + "$0"));
                    if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                        return nameOf(Files.move(partial, target));
                    } else if (Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS)
                            && Files.mismatch(partial, target) < 0) {
                        return nameOf(target);
                    }
                }
            }
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
