package fmc.compute.engine;

import fmc.api.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Arrays in a file that only this user can read. It loses its name as it is opened (on Windows, when the process ends),
 * so not even a kill leaves it behind.
 */
final class ScratchFile implements AutoCloseable {
    /** Small enough to stay in a core's cache between the two copies. */
    private static final int STEP = 1 << 18;

    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(STEP).order(ByteOrder.nativeOrder()));

    private final Path folder;
    private final FileChannel channel;
    private long size;

    ScratchFile() {
        String chosen = System.getenv("TMPDIR");
        Path wanted = Path.of(chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
        try {
            // Many systems keep /tmp in memory, which is what ran short.
            boolean inMemory = wanted.equals(Path.of("/tmp"))
                    && Files.getFileStore(wanted).type().equals("tmpfs");
            folder = inMemory && Files.isWritable(Path.of("/var/tmp")) ? Path.of("/var/tmp") : wanted;
            channel = FileChannel.open(
                    Files.createTempFile(folder, "fmc-rows-", ""),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw unwritable(wanted, e);
        }
    }

    private static InputException unwritable(Path folder, IOException cause) {
        return new InputException(
                folder.toString(),
                "the rows do not fit in memory, and cannot be kept in this folder (" + cause.getMessage()
                        + "); set TMPDIR to a folder with room for them, or raise -Xmx in JAVA_OPTS");
    }

    /** Moves a stretch of an array to or from the start of a buffer. */
    private interface Copy {
        void of(ByteBuffer buffer, int from, int count);
    }

    long size() {
        return size;
    }

    void append(float[] values) {
        write(
                values.length,
                Float.BYTES,
                (buffer, from, count) -> buffer.asFloatBuffer().put(values, from, count));
    }

    void append(double[] values) {
        write(
                values.length,
                Double.BYTES,
                (buffer, from, count) -> buffer.asDoubleBuffer().put(values, from, count));
    }

    void append(byte[] values) {
        write(values.length, 1, (buffer, from, count) -> buffer.put(0, values, from, count));
    }

    float[] floats(long at, int length) {
        float[] values = new float[length];
        read(
                at,
                length,
                Float.BYTES,
                (buffer, from, count) -> buffer.asFloatBuffer().get(values, from, count));
        return values;
    }

    double[] doubles(long at, int length) {
        double[] values = new double[length];
        read(
                at,
                length,
                Double.BYTES,
                (buffer, from, count) -> buffer.asDoubleBuffer().get(values, from, count));
        return values;
    }

    byte[] bytes(long at, int length) {
        byte[] values = new byte[length];
        read(at, length, 1, (buffer, from, count) -> buffer.get(0, values, from, count));
        return values;
    }

    private void write(int length, int bytes, Copy copy) {
        try {
            for (int from = 0; from < length; from += STEP / bytes) {
                int count = Math.min(STEP / bytes, length - from);
                ByteBuffer buffer = BUFFER.get().clear().limit(count * bytes);
                copy.of(buffer, from, count);
                while (buffer.hasRemaining()) {
                    size += channel.write(buffer, size);
                }
            }
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    private void read(long at, int length, int bytes, Copy copy) {
        try {
            for (int from = 0; from < length; from += STEP / bytes) {
                int count = Math.min(STEP / bytes, length - from);
                ByteBuffer buffer = BUFFER.get().clear().limit(count * bytes);
                while (buffer.hasRemaining()) {
                    if (channel.read(buffer, at + (long) from * bytes + buffer.position()) < 0) {
                        throw new EOFException();
                    }
                }
                copy.of(buffer.flip(), from, count);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read back the rows that were kept in " + folder, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
