package fmc.data.sparse;

import fmc.formats.arrays.Npy;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sparse.NumberStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The NumPy arrays in a zip. */
final class NpzArchive {
    private final DataFile file;
    private final ZipFile zip;

    private NpzArchive(DataFile file, ZipFile zip) {
        this.file = file;
        this.zip = zip;
    }

    /** Opens a file for as long as it takes to read from it. */
    static <T> T read(DataFile file, DataFile.Reading<NpzArchive, T> reading) {
        try (ZipFile zip = new ZipFile(file.path().toFile())) {
            return reading.from(new NpzArchive(file, zip));
        } catch (ZipException e) {
            throw file.fault("is not a .npz file, or is cut short or damaged; write it with scipy.sparse.save_npz");
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    boolean has(String name) {
        return zip.getEntry(name + ".npy") != null;
    }

    private InputStream open(String name) throws IOException {
        ZipEntry entry = zip.getEntry(name + ".npy");
        if (entry == null) {
            throw file.fault("has no array \"" + name + "\", so it holds no sparse matrix; write it with"
                    + " scipy.sparse.save_npz, or save a dense array as .npy with numpy.save");
        }
        return zip.getInputStream(entry);
    }

    /** An array's header. Its size is checked against the limit on what a file may unpack to. */
    Npy header(String name) throws IOException {
        Npy header = Npy.header(open(name), file + ", " + name);
        double bytes = (double) header.rows() * header.columns() * header.type().bytes();
        Limits.checkInflation(file.toString(), file.size(), (long) bytes);
        return header;
    }

    /** The letters of an array that is one short word, whether in bytes or in Unicode. */
    String word(String name) throws IOException {
        String text = new String(open(name).readNBytes(1 << 10), StandardCharsets.ISO_8859_1);
        return text.substring(text.lastIndexOf('\n') + 1).replace("\0", "");
    }

    /** An array's numbers as they are stored, after so many. */
    NumberStream numbers(String name, long skipped) throws IOException {
        InputStream in = open(name);
        Npy header = Npy.header(in, file + ", " + name);
        in.skipNBytes(skipped * header.type().bytes());
        return count -> {
            byte[] bytes = new byte[count * header.type().bytes()];
            if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
                throw new EOFException();
            }
            double[] numbers = new double[count];
            header.type().get(ByteBuffer.wrap(bytes).order(header.order()), numbers, 0, count);
            return numbers;
        };
    }
}
