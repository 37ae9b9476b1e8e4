package fmc.api.run;

import fmc.api.InputException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The part of the file system that a session may read and write. Links count as the places that they lead to. */
public final class Fence implements Serializable {
    private static final long serialVersionUID = 1;

    /** Admits every path. */
    public static final Fence NONE = new Fence(null);

    private final @Nullable Path folder;

    private Fence(@Nullable Path folder) {
        this.folder = folder;
    }

    /** Admits a folder and all that lies under it. */
    public static Fence around(Path folder) {
        Path real = real(folder);
        if (real == null || !Files.isDirectory(real)) {
            throw new InputException(folder.toString(), "is not a folder; give one that exists");
        }
        return new Fence(real);
    }

    /** Whether a path, which need not exist yet, lies inside. */
    public boolean admits(Path path) {
        if (folder == null) {
            return true;
        }
        Path real = real(path);
        return real != null && real.startsWith(folder);
    }

    /**
     * Gives the same path back.
     *
     * @throws InputException if it lies outside, in words that do not tell whether it exists
     */
    public Path admit(Path path) {
        if (!admits(path)) {
            throw new InputException(
                    path.toString(),
                    "leads outside " + folder + ", the only folder in use here; copy the file into that folder");
        }
        return path;
    }

    /** Where a path leads, or null if that cannot be known, as with a broken link. */
    private static @Nullable Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        if (parent == null || Files.exists(absolute, LinkOption.NOFOLLOW_LINKS)) {
            try {
                return absolute.toRealPath();
            } catch (IOException e) {
                return null;
            }
        }
        Path known = parent;
        while (known.getParent() != null && !Files.exists(known, LinkOption.NOFOLLOW_LINKS)) {
            known = known.getParent();
        }
        Path rest = absolute.subpath(known.getNameCount(), absolute.getNameCount());
        for (Path name : rest) {
            if (name.toString().equals("..")) {
                return null;
            }
        }
        Path real = real(known);
        return real == null ? null : real.resolve(rest);
    }
}
