package fmc.parquet.pages;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Small integers in Parquet's hybrid of repeated and bit-packed runs, decoded many at a time. */
final class RunLengthDecoder {
    private final ByteBuffer bytes;
    private final int bits;
    private long left;
    private boolean repeated;
    private int value;

    /** Where a packed run's next value starts, in bits. */
    private long bit;

    RunLengthDecoder(ByteBuffer bytes, int bits) {
        Pages.require(bits >= 0 && bits <= Integer.SIZE);
        this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        this.bits = bits;
    }

    /** Passes so many values if they are one run of this one, and says whether they were. */
    boolean skipAll(int wanted, int count) {
        if (left == 0) {
            start();
        }
        boolean same = repeated && value == wanted && left >= count;
        left -= same ? count : 0;
        return same;
    }

    void read(int[] into, int count) {
        for (int at = 0; at < count; ) {
            if (left == 0) {
                start();
            }
            int end = at + (int) Math.min(left, count - at);
            if (repeated) {
                Arrays.fill(into, at, end, value);
            } else {
                unpack(into, at, end);
            }
            left -= end - at;
            at = end;
        }
    }

    private void unpack(int[] into, int from, int to) {
        long mask = (1L << bits) - 1;
        long next = bit;
        int last = bytes.limit() - Long.BYTES;
        for (int i = from; i < to; i++, next += bits) {
            int at = (int) (next >>> 3);
            into[i] = (int) (((at <= last ? bytes.getLong(at) : tail(at)) >>> (next & 7)) & mask);
        }
        Pages.require(next <= 8L * bytes.limit());
        bit = next;
    }

    private long tail(int at) {
        long word = 0;
        for (int i = bytes.limit() - 1; i >= at; i--) {
            word = (word << 8) | Byte.toUnsignedInt(bytes.get(i));
        }
        return word;
    }

    private void start() {
        long header = 0;
        for (int shift = 0, part = -1; part < 0; shift += 7) {
            Pages.require(shift < Integer.SIZE);
            part = bytes.get();
            header |= (part & 127L) << shift;
        }
        repeated = (header & 1) == 0;
        left = (header >>> 1) * (repeated ? 1 : 8);
        if (repeated) {
            value = 0;
            for (int shift = 0; shift < bits; shift += 8) {
                value |= Byte.toUnsignedInt(bytes.get()) << shift;
            }
        } else {
            bit = 8L * bytes.position();
            bytes.position((int) Math.min(bytes.limit(), bytes.position() + left / 8 * bits));
        }
    }
}
