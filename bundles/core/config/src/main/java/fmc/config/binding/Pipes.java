package fmc.config.binding;

import fmc.api.InputException;
import fmc.formats.files.Cleanup;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A session's copies of standard input and of pipes, which can be read only once, while readers seek and make several
 * passes. Only their owner can read the copies, and they are removed when the session or the process ends.
 */
public final class Pipes implements AutoCloseable {
    /** The name of standard input, in a command or an experiment. */
    public static final String DASH = "-";

    static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private static final Set<Path> STANDARD_NAMES =
            Set.of(STANDARD_INPUT, Path.of("/dev/fd/0"), Path.of("/proc/self/fd/0"));
    private static final Pattern DESCRIPTOR = Pattern.compile("/(dev|proc/self)/fd/\\d+");
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};

    /** The bits of a Unix file mode that give its type, and their value for a named pipe. */
    private static final int TYPE_BITS = 0xF000;

    private static final int FIFO = 0x1000;

    private final Map<Path, Copy> copies = new HashMap<>();
    private final List<Path> made = new ArrayList<>();
    private @Nullable Cleanup cleanup;
    private boolean removed;

    /**
     * What a pipe held.
     *
     * @param shown what stands for the pipe among the data's files
     * @param place what a message calls it
     */
    record Copy(Path file, Path shown, String place) {}

    /** Whether an absolute path is standard input, a file descriptor or a named pipe. */
    public static boolean isPipe(Path path) {
        try {
            return isUnnamed(path)
                    || (!Files.isRegularFile(path)
                            && ((Integer) Files.getAttribute(path, "unix:mode") & TYPE_BITS) == FIFO);
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    /** Whether it is a pipe whose path means nothing to a later command. */
    static boolean isUnnamed(Path path) {
        return path.equals(STANDARD_INPUT)
                || DESCRIPTOR.matcher(path.toString()).matches();
    }

    /** Reads a pipe to its end, unless this session has. */
    Copy copy(Path pipe) {
        if (STANDARD_NAMES.contains(pipe)) {
            return copies.computeIfAbsent(
                    STANDARD_INPUT, key -> new Copy(copyToFile(System.in, "standard input"), key, "standard input"));
        }
        String place = isUnnamed(pipe) ? "pipe-" + (copies.size() + 1) : pipe.toString();
        return copies.computeIfAbsent(pipe, key -> {
            try (InputStream in = new FileInputStream(pipe.toFile())) {
                return new Copy(copyToFile(in, place), Path.of(place).toAbsolutePath(), place);
            } catch (IOException e) {
                throw new InputException(pipe.toString(), "cannot be read; check that the pipe is open");
            }
        });
    }

    private Path copyToFile(InputStream in, String place) {
        String chosen = System.getenv("TMPDIR");
        Path folder = Path.of(chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
        try {
            PushbackInputStream rest = new PushbackInputStream(in, GZIP.length);
            byte[] start = rest.readNBytes(GZIP.length);
            rest.unread(start);
            Path file = create(folder, Arrays.equals(start, GZIP) ? ".gz" : "");
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.WRITE)) {
                rest.transferTo(out);
            }
            return file;
        } catch (IOException e) {
            throw new InputException(
                    place,
                    "cannot be copied into " + folder + "; set TMPDIR to a folder with room for it, or give a file");
        }
    }

    private synchronized Path create(Path folder, String ending) throws IOException {
        if (removed) {
            throw new IOException("the session has ended");
        }
        if (cleanup == null) {
            cleanup = Cleanup.of(this::remove);
        }
        Path file = Files.createTempFile(folder.toAbsolutePath(), "fmc-pipe-", ending);
        made.add(file);
        return file;
    }

    private synchronized void remove() {
        removed = true;
        made.forEach(file -> file.toFile().delete());
    }

    @Override
    public void close() {
        if (cleanup != null) {
            cleanup.close();
        }
    }
}
