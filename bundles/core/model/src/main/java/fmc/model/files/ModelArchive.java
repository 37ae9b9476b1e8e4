package fmc.model.files;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.config.json.Json;
import fmc.formats.arrays.Npy;
import fmc.formats.files.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A zip of one JSON document and some {@code .npy} arrays, with a format version and checksums. The same parts give the same bytes. */
public final class ModelArchive implements FileContent {
    /** The version of the format that this code writes, and the newest that it reads. */
    public static final int FORMAT = 1;

    private static final String CHECKSUMS = "checksums.json";
    private static final String NPY = ".npy";

    /** The bytes of memory that a byte of JSON takes while it is parsed. */
    private static final int JSON_GROWTH = 8;

    private final String kind;
    private final JsonObject document;
    private final Map<String, Matrix> arrays = new TreeMap<>();

    /** An empty archive, whose document is the entry {@code KIND.json}. */
    public ModelArchive(String kind) {
        this(kind, Json.object("format", FORMAT));
    }

    private ModelArchive(String kind, JsonObject document) {
        this.kind = kind;
        this.document = document;
    }

    public JsonObject document() {
        return document;
    }

    public void put(String name, Matrix array) {
        arrays.put(name, array);
    }

    public Matrix array(String name) {
        return Objects.requireNonNull(arrays.get(name), name);
    }

    public void putAll(String prefix, Map<String, Matrix> named) {
        named.forEach((name, array) -> put(prefix + name, array));
    }

    /** The arrays whose names start with a prefix, by the rest of their names. */
    public Map<String, Matrix> under(String prefix) {
        Map<String, Matrix> found = new TreeMap<>();
        arrays.forEach((name, array) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), array);
            }
        });
        return found;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        // Closing would close the caller's stream; finishing is enough, as nothing is deflated.
        ZipOutputStream zip = new ZipOutputStream(out);
        JsonObject checksums = new JsonObject();
        store(zip, kind + ".json", FileContent.of(document), checksums);
        for (Map.Entry<String, Matrix> array : arrays.entrySet()) {
            store(zip, array.getKey() + NPY, bytes -> Npy.write(bytes, array.getValue()), checksums);
        }
        store(zip, CHECKSUMS, FileContent.of(checksums), new JsonObject());
        zip.finish();
    }

    private static void store(ZipOutputStream zip, String name, FileContent content, JsonObject checksums)
            throws IOException {
        // An entry's size and checksum come before its bytes, so it is written twice. A copy could be as large as a
        // codebook.
        Measure measure = new Measure();
        content.writeTo(measure);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        entry.setSize(measure.size);
        entry.setCrc(measure.crc.getValue());
        checksums.addProperty(name, entry.getCrc());
        zip.putNextEntry(entry);
        content.writeTo(zip);
        zip.closeEntry();
    }

    /** Counts bytes, and takes their checksum. */
    private static final class Measure extends OutputStream {
        final CRC32 crc = new CRC32();
        long size;

        @Override
        public void write(int value) {
            crc.update(value);
            size++;
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            crc.update(bytes, from, length);
            size += length;
        }
    }

    private static long crc(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }

    /** Opens an archive and makes something of it. Whatever does not fit together means that the file is damaged. */
    public static <T> T read(Path file, String kind, Function<ModelArchive, T> reader) {
        String place = file.toString();
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new InputException(place, "cannot be read; give the path of a " + kind + ".fmc");
        }
        try (ZipFile zip = new ZipFile(file.toFile())) {
            checkSize(zip, file, kind);
            long count = zip.stream().filter(entry -> !entry.isDirectory()).count();
            return reader.apply(of(name -> bytes(zip, name), count, kind, place));
        } catch (IOException | RuntimeException e) {
            throw refusal(e, kind, place);
        }
    }

    /** The same for the bytes that {@link #writeTo} wrote. Nothing in them is compressed, which bounds the memory. */
    public static <T> T read(byte[] bytes, String kind, Function<ModelArchive, T> reader) {
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            Map<String, byte[]> entries = new TreeMap<>();
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getMethod() != ZipEntry.STORED) {
                    throw new IOException(entry + " is compressed");
                }
                entries.put(entry.getName(), zip.readAllBytes());
            }
            return reader.apply(of(name -> Objects.requireNonNull(entries.get(name)), entries.size(), kind, kind));
        } catch (IOException | RuntimeException e) {
            throw refusal(e, kind, kind);
        }
    }

    /** The bytes of a zip's entries, by name. */
    private interface Entries {
        byte[] get(String name) throws IOException;
    }

    private static ModelArchive of(Entries zip, long count, String kind, String place) throws IOException {
        ModelArchive archive = new ModelArchive(kind, object(zip, kind + ".json", place));
        long format = archive.document.get("format").getAsLong();
        if (format > FORMAT) {
            throw new InputException(
                    place,
                    "has format " + format + ", from a newer fmc; this one reads up to format " + FORMAT
                            + ", so upgrade it");
        }
        archive.readArrays(zip, count, place);
        return archive;
    }

    private static InputException refusal(Exception cause, String kind, String place) {
        return cause instanceof InputException known
                ? known
                : new InputException(
                        place,
                        "is not an fmc " + kind
                                + ", or has been cut short or altered; use an intact copy, or train again");
    }

    /** An archive is held whole, so its entries must fit in memory, whether or not someone has compressed them. */
    private static void checkSize(ZipFile zip, Path file, String kind) throws IOException {
        long size = 0;
        long memory = 0;
        for (ZipEntry entry : zip.stream().toList()) {
            long bytes = Math.absExact(entry.getSize());
            size = Math.addExact(size, bytes);
            Limits.checkInflation(file.toString(), Files.size(file), size);
            memory += entry.getName().endsWith(NPY) ? bytes : JSON_GROWTH * bytes;
        }
        Limits.checkMemory(file.toString(), "the " + kind, memory, "train a smaller model");
    }

    private void readArrays(Entries zip, long count, String place) throws IOException {
        JsonObject checksums = object(zip, CHECKSUMS, place);
        if (checksums.size() != count - 1 || !checksums.has(kind + ".json")) {
            throw new IOException("the entries are not those that were written");
        }
        for (String name : checksums.keySet()) {
            byte[] bytes = zip.get(name);
            if (crc(bytes) != checksums.get(name).getAsLong()) {
                throw new IOException(name + " has changed");
            }
            if (name.endsWith(NPY)) {
                put(
                        name.substring(0, name.length() - NPY.length()),
                        Npy.read(new ByteArrayInputStream(bytes), place, bytes.length));
            }
        }
    }

    private static JsonObject object(Entries zip, String name, String place) throws IOException {
        return Json.parseObject(new String(zip.get(name), StandardCharsets.UTF_8), place + ", " + name);
    }

    /** Reads no more than the entry claims, which has been checked against the limit. */
    private static byte[] bytes(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] bytes = in.readNBytes(Math.toIntExact(entry.getSize()));
            if (crc(bytes) != entry.getCrc()) {
                throw new IOException(name + " is damaged");
            }
            return bytes;
        }
    }
}
