import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Zips a folder as a wheel, with the RECORD of its files' hashes, which Ant cannot write. The arguments are the path that
 * the RECORD would have in that folder, and the wheel.
 */
final class PackWheel {
    private PackWheel() {}

    public static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
        Path record = Path.of(arguments[0]);
        Path root = record.getParent().getParent();
        StringBuilder lines = new StringBuilder();
        try (Stream<Path> files = Files.walk(root);
                ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(Path.of(arguments[1])))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                byte[] bytes = Files.readAllBytes(file);
                byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytes);
                lines.append(add(zip, root.relativize(file), bytes))
                        .append(",sha256=")
                        .append(Base64.getUrlEncoder().withoutPadding().encodeToString(hash))
                        .append("," + bytes.length + "\n");
            }
            lines.append(name(root.relativize(record))).append(",,\n");
            add(zip, root.relativize(record), lines.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private static String name(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** Adds a file under a fixed date, so that the same build gives the same wheel, and returns its name. */
    private static String add(ZipOutputStream zip, Path path, byte[] bytes) throws IOException {
        ZipEntry entry = new ZipEntry(name(path));
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(bytes);
        return entry.getName();
    }
}
