package fmc.python;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * The pipes to Python. A message is the length of its header as an int32, the length of its numbers as an int64, the
 * header as a JSON object, and then the numbers. Both sides use the machine's byte order.
 *
 * <p>Python sends a request, and Java ends its answer with {@code done} or {@code error}. Before that, Java may send
 * {@code progress}, parts of an {@code array}, or {@code want}, to which Python replies with rows. Python may send
 * {@code cancel} at any time, and then passes over every message until {@code cancelled}.
 */
final class Wire {
    /** Small enough to stay in a core's cache between the two copies. */
    static final int BUFFER = 1 << 18;

    private static final int PREFIX = Integer.BYTES + Long.BYTES;
    private static final Gson GSON =
            new GsonBuilder().serializeSpecialFloatingPointValues().create();

    private final FileInputStream requests;
    private final FileChannel in;
    private final FileChannel out;
    private final ByteBuffer incoming = ByteBuffer.allocateDirect(BUFFER).order(ByteOrder.nativeOrder());
    private long unread;
    private boolean cancelled;

    Wire(FileInputStream requests, FileOutputStream replies) {
        this.requests = requests;
        in = requests.getChannel();
        out = replies.getChannel();
    }

    /** Python has gone, or has closed its pipes. */
    static final class Closed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /**
     * The next message's header. It passes over any numbers of the last one that were not read.
     *
     * @throws CancellationException if it is {@code cancel}, and from then on until {@link #confirmCancel}
     */
    synchronized JsonObject receive() {
        if (!cancelled) {
            while (unread > 0) {
                take((int) Math.min(unread, BUFFER));
            }
            unread = PREFIX;
            ByteBuffer prefix = take(PREFIX);
            int length = prefix.getInt();
            unread = length + prefix.getLong();
            JsonObject header = JsonParser.parseString(new String(bytes(length), StandardCharsets.UTF_8))
                    .getAsJsonObject();
            cancelled = header.has("cancel");
            if (!cancelled) {
                return header;
            }
        }
        throw new CancellationException();
    }

    /** Throws if Python has asked to cancel, which is all that it sends unasked. */
    synchronized void checkCancel() {
        if (cancelled || hasMessage()) {
            receive();
        }
    }

    /** Whether {@link #receive} would find a message waiting. */
    synchronized boolean hasMessage() {
        try {
            return requests.available() > unread;
        } catch (IOException e) {
            throw new Closed();
        }
    }

    /** Tells Python that the work has stopped, if it asked for that. */
    synchronized void confirmCancel() {
        if (cancelled) {
            cancelled = false;
            send(Map.of("cancelled", true));
        }
    }

    /** The bytes of numbers that the last message still holds. */
    synchronized long unread() {
        return unread;
    }

    synchronized byte[] bytes(int count) {
        byte[] values = new byte[count];
        for (int at = 0; at < count; at += BUFFER) {
            int step = Math.min(count - at, BUFFER);
            take(step).get(values, at, step);
        }
        return values;
    }

    synchronized int[] ints(int count) {
        int[] values = new int[count];
        ByteBuffer.wrap(bytes(count * Integer.BYTES))
                .order(ByteOrder.nativeOrder())
                .asIntBuffer()
                .get(values);
        return values;
    }

    synchronized float[] floats(int count) {
        float[] values = new float[count];
        for (int at = 0; at < count; at += BUFFER / Float.BYTES) {
            int step = Math.min(count - at, BUFFER / Float.BYTES);
            take(step * Float.BYTES).asFloatBuffer().get(values, at, step);
        }
        return values;
    }

    synchronized double[] doubles(int count) {
        double[] values = new double[count];
        for (int at = 0; at < count; at += BUFFER / Double.BYTES) {
            int step = Math.min(count - at, BUFFER / Double.BYTES);
            take(step * Double.BYTES).asDoubleBuffer().get(values, at, step);
        }
        return values;
    }

    private ByteBuffer take(int length) {
        incoming.clear().limit(length);
        try {
            while (incoming.hasRemaining()) {
                if (in.read(incoming) < 0) {
                    throw new Closed();
                }
            }
        } catch (IOException e) {
            throw new Closed();
        }
        unread -= length;
        return incoming.flip();
    }

    /** Sends a header of maps, lists, arrays, strings and numbers. */
    void send(Map<String, ?> header) {
        send(header, ByteBuffer.allocate(0));
    }

    synchronized void send(Map<String, ?> header, ByteBuffer numbers) {
        byte[] json = GSON.toJson(header).getBytes(StandardCharsets.UTF_8);
        ByteBuffer head = ByteBuffer.allocate(PREFIX + json.length).order(ByteOrder.nativeOrder());
        ByteBuffer[] parts = {
            head.putInt(json.length).putLong(numbers.remaining()).put(json).flip(), numbers
        };
        try {
            while (head.hasRemaining() || numbers.hasRemaining()) {
                out.write(parts);
            }
        } catch (IOException e) {
            throw new Closed();
        }
    }
}
