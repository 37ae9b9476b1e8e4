package fmc.formats;

import fmc.api.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** File names with wildcards. */
public final class Globs {
    private Globs() {}

    /** The files that a pattern matches, sorted, bar hidden ones. A plain or existing name stands for itself. */
    public static List<Path> expand(Path pattern) {
        return expand(pattern, path -> {});
    }

    /** The same, with a check of each folder before it is listed and of each file that matches. */
    public static List<Path> expand(Path pattern, Consumer<Path> check) {
        int fixed = 0;
        while (fixed < pattern.getNameCount()
                && !pattern.getName(fixed).toString().matches(".*[*?\\[{].*")) {
            fixed++;
        }
        if (fixed == pattern.getNameCount() || Files.exists(pattern)) {
            return List.of(pattern);
        }
        Path top = pattern.getRoot() == null ? Path.of("") : pattern.getRoot();
        Path base = fixed == 0 ? top : top.resolve(pattern.subpath(0, fixed));
        // A folder's own name may hold brackets.
        while (fixed < pattern.getNameCount() - 1 && Files.isDirectory(base.resolve(pattern.getName(fixed)))) {
            base = base.resolve(pattern.getName(fixed++));
        }
        List<Path> found = matches(base, pattern.subpath(fixed, pattern.getNameCount()), check);
        if (found.isEmpty()) {
            throw new InputException(pattern.toString(), "matches no file; check the folder and the pattern");
        }
        return found;
    }

    private static List<Path> matches(Path base, Path rest, Consumer<Path> check) {
        int depth = rest.toString().contains("**") ? Integer.MAX_VALUE : rest.getNameCount();
        try (Stream<Path> all = Files.walk(base, depth, FileVisitOption.FOLLOW_LINKS)) {
            PathMatcher matcher = base.getFileSystem()
                    .getPathMatcher("glob:" + rest.toString().replace('\\', '/'));
            return all.peek(path -> {
                        if (path.getNameCount() - base.getNameCount() < depth && Files.isDirectory(path)) {
                            check.accept(path);
                        }
                    })
                    .filter(path -> matcher.matches(base.relativize(path)) && Files.isRegularFile(path))
                    .filter(path -> !String.valueOf(path.getFileName()).startsWith("."))
                    .peek(check)
                    .sorted()
                    .toList();
        } catch (PatternSyntaxException e) {
            throw new InputException(base.resolve(rest).toString(), "is not a valid pattern: " + e.getDescription());
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(base.toString(), "cannot be listed; check that the folder exists and may be read");
        }
    }
}
