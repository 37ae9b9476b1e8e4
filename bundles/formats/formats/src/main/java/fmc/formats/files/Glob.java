package fmc.formats.files;

import fmc.api.InputException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A file's name with wildcards. Those stay text, since Windows allows neither {@code *} nor {@code ?} in a path.
 *
 * @param start the folder in which the wildcards begin, or the file itself if there are none
 * @param parts the names below that folder
 */
public record Glob(Path start, List<String> parts) {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    /** Hidden names, and what Office, macOS's archives and Spark leave beside the data. */
    private static final Pattern HIDDEN = Pattern.compile(
            "(?s)(\\.|~\\$|_started_|_committed_).*|__MACOSX|_SUCCESS|_temporary|_delta_log|_(common_|spark_)?metadata");

    /**
     * Reads a name that may be relative to a folder. A plain or existing name stands for itself.
     *
     * @throws InvalidPathException if the part before the wildcards is no path
     */
    public static Glob of(Path base, String text) {
        Matcher wildcard = WILDCARD.matcher(text);
        if (!wildcard.find() || exists(base, text)) {
            return new Glob(base.resolve(text), List.of());
        }
        String slashed = text.replace(base.getFileSystem().getSeparator(), "/");
        int cut = slashed.lastIndexOf('/', wildcard.start()) + 1;
        Path start = base.resolve(text.substring(0, cut));
        List<String> parts =
                new ArrayList<>(Arrays.asList(slashed.substring(cut).split("/+")));
        parts.removeIf("."::equals);
        // A folder's own name may hold brackets.
        while (parts.size() > 1 && exists(start, parts.get(0))) {
            start = start.resolve(parts.remove(0));
        }
        return new Glob(start, List.copyOf(parts));
    }

    private static boolean exists(Path base, String name) {
        try {
            return Files.exists(base.resolve(name));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    /** The files in a folder and in all below it, sorted, bar hidden ones. The check is as for {@link #expand}. */
    public static List<Path> within(Path folder, Consumer<Path> check) {
        return new Glob(folder, List.of("**")).search(check).files;
    }

    /**
     * The files that match, sorted, bar hidden ones. A folder counts if it is named like a Parquet file, as Spark's
     * tables are, or if no file matches.
     *
     * @param check sees each folder before it is listed, and each match
     */
    public List<Path> expand(Consumer<Path> check) {
        if (parts.isEmpty()) {
            return List.of(start);
        }
        Search search = search(check);
        List<Path> found = new ArrayList<>(search.files);
        for (Path folder : search.folders) {
            if ((search.files.isEmpty() || folder.toString().endsWith(".parquet"))
                    && found.stream().noneMatch(file -> file.startsWith(folder) || folder.startsWith(file))) {
                check.accept(folder);
                found.add(folder);
            }
        }
        if (found.isEmpty()) {
            throw new InputException(toString(), "matches no file; check the folder and the pattern");
        }
        return found.stream().sorted().toList();
    }

    private Search search(Consumer<Path> check) {
        String glob = String.join("/", parts).replace('\\', '/');
        try {
            Search search = new Search(start.getFileSystem().getPathMatcher("glob:" + glob), check);
            int depth = glob.contains("**") ? Integer.MAX_VALUE : parts.size();
            Files.walkFileTree(start, EnumSet.of(FileVisitOption.FOLLOW_LINKS), depth, search);
            search.files.sort(null);
            return search;
        } catch (PatternSyntaxException e) {
            throw new InputException(toString(), "is not a valid pattern: " + e.getDescription());
        } catch (IOException e) {
            throw new InputException(
                    start.toString(), "cannot be listed; check that the folder exists and may be read");
        }
    }

    /** Gathers the matches, and enters no hidden folder that the pattern does not spell out. */
    private final class Search extends SimpleFileVisitor<Path> {
        final List<Path> files = new ArrayList<>();
        final List<Path> folders = new ArrayList<>();
        private final PathMatcher matcher;
        private final Consumer<Path> check;

        Search(PathMatcher matcher, Consumer<Path> check) {
            this.matcher = matcher;
            this.check = check;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (isHidden(folder)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            check.accept(folder);
            return visitFile(folder, attributes);
        }

        @Override
        public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (!path.equals(start) && !isHidden(path) && matcher.matches(start.relativize(path))) {
                if (attributes.isRegularFile()) {
                    check.accept(path);
                    files.add(path);
                } else if (attributes.isDirectory()) {
                    folders.add(path);
                }
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path path, IOException failure) throws IOException {
            return isHidden(path) ? FileVisitResult.CONTINUE : super.visitFileFailed(path, failure);
        }

        private boolean isHidden(Path path) {
            String name = String.valueOf(path.getFileName());
            return !path.equals(start) && HIDDEN.matcher(name).matches() && !parts.contains(name);
        }
    }

    @Override
    public String toString() {
        String separator = start.getFileSystem().getSeparator();
        String folder = start.toString();
        return parts.isEmpty()
                ? folder
                : folder + (folder.endsWith(separator) ? "" : separator) + String.join(separator, parts);
    }
}
