package fmc.data.fcs;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How a file that is being written stores a number: its $DATATYPE, its width and its byte order. */
record EventType(char letter, int bytes, ByteOrder order) {
    /** float32 holds every whole number up to this. */
    static final int MOST_FLOAT = 1 << 24;

    /** float32, which all programs read, unless it would round whole numbers of this size. */
    static EventType real(double size, ByteOrder order) {
        return size <= MOST_FLOAT ? new EventType('F', Float.BYTES, order) : new EventType('D', Double.BYTES, order);
    }

    boolean isInteger() {
        return letter == 'I';
    }

    void describe(FcsText text, int channels, long events) {
        text.put("$DATATYPE", letter);
        text.put("$BYTEORD", order == ByteOrder.LITTLE_ENDIAN ? "1,2,3,4" : "4,3,2,1");
        text.put("$PAR", channels);
        text.put("$TOT", events);
    }

    ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(order);
    }

    void put(ByteBuffer events, double value) {
        if (letter == 'F') {
            events.putFloat((float) value);
        } else if (letter == 'D') {
            events.putDouble(value);
        } else {
            long whole = Math.round(value);
            for (int b = 0; b < bytes; b++) {
                events.put((byte) (whole >> (Byte.SIZE * (order == ByteOrder.LITTLE_ENDIAN ? b : bytes - 1 - b))));
            }
        }
    }
}
