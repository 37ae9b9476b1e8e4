package fmc.formats.files;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** A user's file. Every failure to read it becomes a complaint that names it. */
public record DataFile(Path path) {
    private static final int BUFFER = 1 << 16;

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
            throw Limits.empty(path.toString());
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
        try (FileInputStream raw = new FileInputStream(path.toFile());
                InputStream in = isPacked() ? new Unpacking(raw) : raw) {
            return reading.from(in);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /**
     * Unpacks a stream of this file without keeping it, and refuses the file as soon as it passes the limit.
     *
     * @param before the bytes that the file's earlier parts unpacked to
     * @return the bytes that this part unpacks to
     */
    public long measure(InputStream unpacking, long before) throws IOException {
        byte[] buffer = new byte[BUFFER];
        long packed = size();
        long total = 0;
        for (int count = unpacking.read(buffer); count >= 0; count = unpacking.read(buffer)) {
            total += count;
            Limits.checkInflation(toString(), packed, before + total);
        }
        return total;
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

    /**
     * Unpacks a gzip file. Once it grows fast enough to pass the limit, the whole file is measured first: that is far
     * quicker than reading its rows, and fills no disk. The size that a gzip file states may be false.
     */
    private final class Unpacking extends GZIPInputStream {
        private final FileInputStream raw;
        private long total;
        private boolean measured;

        Unpacking(FileInputStream raw) throws IOException {
            super(raw, BUFFER);
            this.raw = raw;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            total += Math.max(count, 0);
            if (!measured && total / Limits.UNPACKED_PER_BYTE > raw.getChannel().position()) {
                measured = true;
                try (InputStream whole = new GZIPInputStream(new FileInputStream(path.toFile()), BUFFER)) {
                    measure(whole, 0);
                }
            }
            return count;
        }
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
