package fmc.data.csv;

import fmc.api.InputException;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into chunks of whole rows, for any thread that asks. It follows quotes as {@link Tokens} does. */
final class Chunks {
    /**
     * Rows of text, with a line feed at {@code length}.
     *
     * @param overlong whether a row goes on past the limit, so that the reading has to stop
     */
    record Chunk(byte[] bytes, int length, boolean overlong) {}

    private final InputStream in;
    private final DataFile file;
    private final byte delimiter;
    private final int size;
    private final Map<Integer, Chunk> ready = new HashMap<>();
    private final Deque<byte[]> spare = new ArrayDeque<>();
    private byte[] carried = new byte[0];
    private long left;
    private int cut;
    private boolean ended;
    private @Nullable InputException failure;

    /** Reads at most {@code most} bytes. */
    Chunks(InputStream in, long most, DataFile file, byte delimiter, int size) {
        left = most;
        this.in = in;
        this.file = file;
        this.delimiter = delimiter;
        this.size = size;
    }

    /** Gives a chunk, once; null past the end. */
    synchronized @Nullable Chunk take(int index) {
        while (cut <= index && !ended && failure == null) {
            try {
                ready.put(cut, next());
                cut++;
            } catch (IOException e) {
                failure = file.unreadable(e);
            } catch (InputException e) {
                failure = e;
            }
        }
        if (index >= cut && failure != null) {
            throw failure;
        }
        return ready.remove(index);
    }

    /** Takes back a chunk's memory. */
    synchronized void release(Chunk chunk) {
        spare.push(chunk.bytes);
    }

    synchronized boolean hasMore() {
        return !ended;
    }

    private Chunk next() throws IOException {
        byte[] bytes = spare.isEmpty() ? new byte[size + 1] : spare.pop();
        int length = carried.length;
        bytes = bytes.length > 2 * length ? bytes : new byte[2 * length + 1];
        System.arraycopy(carried, 0, bytes, 0, length);
        while (true) {
            int count = in.readNBytes(bytes, length, (int) Math.min(left, bytes.length - 1L - length));
            length += count;
            left -= count;
            ended = length < bytes.length - 1;
            int whole = ended ? length : wholeRows(bytes, length);
            if (whole > 0 || ended || length >= Limits.LINE) {
                carried = Arrays.copyOfRange(bytes, whole, length);
                bytes[whole] = '\n';
                boolean overlong = whole == 0 && !ended;
                ended |= overlong;
                return new Chunk(bytes, whole, overlong);
            }
            bytes = Arrays.copyOf(bytes, 2 * length + 1);
        }
    }

    /** The length up to the last line break that is outside quotes. */
    private int wholeRows(byte[] bytes, int length) {
        int whole = 0;
        // The last byte waits, as it may be half of a CR LF or of a doubled quote.
        int end = length - 1;
        for (int from = 0; from < end; ) {
            int open = quote(bytes, from, end);
            while (open < end && !startsCell(bytes, open)) {
                open = quote(bytes, open + 1, end);
            }
            for (int i = open - 1; i >= from; i--) {
                if (Tokens.isBreak(bytes[i])) {
                    whole = bytes[i] == '\r' && bytes[i + 1] == '\n' ? i + 2 : i + 1;
                    break;
                }
            }
            int close = quote(bytes, open + 1, end);
            while (close < end && bytes[close + 1] == '"') {
                close = quote(bytes, close + 2, end);
            }
            from = close + 1;
        }
        return whole;
    }

    private static int quote(byte[] bytes, int from, int end) {
        for (int i = from; i < end; i++) {
            if (bytes[i] == '"') {
                return i;
            }
        }
        return end;
    }

    private boolean startsCell(byte[] bytes, int at) {
        int before = at - 1;
        while (before >= 0 && Tokens.isBlank(bytes[before], delimiter)) {
            before--;
        }
        return before < 0
                || bytes[before] == delimiter
                || Tokens.isBreak(bytes[before])
                || (delimiter == ' ' && before < at - 1);
    }
}
