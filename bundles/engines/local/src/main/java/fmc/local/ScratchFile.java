package fmc.local;

import fmc.api.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Arrays of bytes, ints, floats or doubles in a file that only this user can read. It loses its name as it is opened
 * (on Windows, when the process ends), so not even a kill leaves it behind.
 */
final class ScratchFile implements AutoCloseable {
    /** Small enough to stay in a core's cache between the two copies. */
    private static final int STEP = 1 << 18;

    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(STEP).order(ByteOrder.nativeOrder()));

    private final Path folder;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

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

    static long bytes(Object... arrays) {
        long bytes = 0;
        for (Object array : arrays) {
            bytes += (long) Array.getLength(array) * unit(array);
        }
        return bytes;
    }

    private static int unit(Object array) {
        return array instanceof byte[] ? 1 : array instanceof double[] ? Double.BYTES : Float.BYTES;
    }

    /** Writes arrays after all others, and returns their place. */
    long append(Object... arrays) {
        long at = size.getAndAdd(bytes(arrays));
        try {
            move(true, at, arrays);
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
        return at;
    }

    /** Fills arrays from a place on. */
    void read(long at, Object... arrays) {
        try {
            move(false, at, arrays);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read back the rows that were kept in " + folder, e);
        }
    }

    private void move(boolean out, long start, Object[] arrays) throws IOException {
        long at = start;
        for (Object array : arrays) {
            int length = Array.getLength(array);
            int unit = unit(array);
            for (int from = 0; from < length; from += STEP / unit) {
                int count = Math.min(STEP / unit, length - from);
                ByteBuffer buffer = BUFFER.get().clear().limit(count * unit);
                if (out) {
                    fill(buffer, array, from, count);
                }
                while (buffer.hasRemaining()) {
                    int moved = out ? channel.write(buffer, at) : channel.read(buffer, at);
                    if (moved < 0) {
                        throw new EOFException();
                    }
                    at += moved;
                }
                if (!out) {
                    drain(buffer.flip(), array, from, count);
                }
            }
        }
    }

    private static void fill(ByteBuffer buffer, Object array, int from, int count) {
        if (array instanceof float[] floats) {
            buffer.asFloatBuffer().put(floats, from, count);
        } else if (array instanceof double[] doubles) {
            buffer.asDoubleBuffer().put(doubles, from, count);
        } else if (array instanceof int[] ints) {
            buffer.asIntBuffer().put(ints, from, count);

        } else {
            buffer.put(0, (byte[]) array, from, count);
        }
    }

    private static void drain(ByteBuffer buffer, Object array, int from, int count) {
        if (array instanceof float[] floats) {
            buffer.asFloatBuffer().get(floats, from, count);
        } else if (array instanceof double[] doubles) {
            buffer.asDoubleBuffer().get(doubles, from, count);
        } else if (array instanceof int[] ints) {
            buffer.asIntBuffer().get(ints, from, count);

        } else {
            buffer.get((byte[]) array, from, count);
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
