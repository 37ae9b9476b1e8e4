package fmc.formats;

import fmc.api.InputException;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** A user's file. Every failure to read it becomes a complaint that names it. */
public record DataFile(Path path) {
    /** Something that reads. */
    @FunctionalInterface
    public interface Reading<S, T> {
        T from(S source) throws IOException;
    }

    public DataFile {
        if (!Files.isRegularFile(path)) {
            throw new InputException(
                    path.toString(),
                    Files.exists(path)
                            ? "is not a plain file; name a file, or several with a pattern such as *.csv"
                            : "there is no such file; check the name and the folder");
        }
        if (path.toFile().length() == 0) {
            throw new InputException(path.toString(), "is empty; give a file with at least one row");
        }
    }

    public long size() {
        return path.toFile().length();
    }

    public boolean isPacked() {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Reads from the start, unpacking a file whose name ends in .gz. */
    public <T> T stream(Reading<InputStream, T> reading) {
        boolean packed = isPacked();
        if (packed && size() > Integer.BYTES && Limits.isOverInflated(size(), statedSize())) {
            // Unpacking alone is quick, and shows whether the file is a bomb or only damaged.
            stream(true, in -> in.transferTo(OutputStream.nullOutputStream()));
        }
        return stream(packed, reading);
    }

    private <T> T stream(boolean packed, Reading<InputStream, T> reading) {
        try (InputStream raw = new FileInputStream(path.toFile());
                InputStream in = packed ? bounded(new GZIPInputStream(raw, 1 << 16), size()) : raw) {
            return reading.from(in);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** What a gzip file's last bytes give as its unpacked size, modulo 2^32. */
    private long statedSize() {
        return Integer.toUnsignedLong(bytes(size() - Integer.BYTES, Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt());
    }

    /** Reads at any position. */
    public <T> T seek(Reading<RandomAccessFile, T> reading) {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            return reading.from(file);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public ByteBuffer bytes(long position, int length) {
        return seek(file -> {
            byte[] bytes = new byte[length];
            file.seek(position);
            file.readFully(bytes);
            return ByteBuffer.wrap(bytes);
        });
    }

    /** Refuses a file that is shorter than its header says. */
    public void require(double bytes) {
        if (bytes > (double) size()) {
            throw fault("has " + size() + " bytes, but its header promises " + Cells.of(bytes)
                    + "; it is cut short or damaged, so copy it again");
        }
    }

    /** A stream that stops once it has grown too far beyond the bytes that it is unpacked from. */
    private InputStream bounded(InputStream inflating, long packed) {
        return new FilterInputStream(inflating) {
            private long total;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                total += Math.max(count, 0);
                Limits.checkInflation(path.toString(), packed, total);
                return count;
            }
        };
    }

    public InputException fault(String problem) {
        return new InputException(toString(), problem);
    }

    public InputException unreadable(IOException cause) {
        return fault(
                cause instanceof EOFException
                        ? "is cut short; copy or write it again"
                        : "cannot be read (" + cause.getMessage() + "); check its permissions and its format");
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
