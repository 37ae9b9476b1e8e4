package fmc.python;

import fmc.api.Matrix;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;

/** Sends one row-major array to Python in parts, as its values are made. Python puts them straight into a numpy array. */
final class ArraySender {
    /** The types of numbers, by numpy's names. */
    enum Type {
        INT32("i4", Integer.BYTES),
        FLOAT32("f4", Float.BYTES),
        FLOAT64("f8", Double.BYTES);

        final String code;
        final int bytes;

        Type(String code, int bytes) {
            this.code = code;
            this.bytes = bytes;
        }
    }

    private final Wire wire;
    private final Type type;
    private final Map<String, Object> header;
    private final ByteBuffer part;

    ArraySender(Wire wire, String name, Type type, long rows, int columns) {
        this.wire = wire;
        this.type = type;
        header = Map.of("array", name, "type", type.code, "shape", List.of(rows, columns));
        part = ByteBuffer.allocate((int) Math.min(Wire.BUFFER, rows * columns * type.bytes))
                .order(ByteOrder.nativeOrder());
    }

    static void send(Wire wire, String name, Matrix matrix) {
        ArraySender sender = new ArraySender(wire, name, Type.FLOAT64, matrix.rows(), matrix.columns());
        sender.add(matrix.values());
        sender.flush();
    }

    /** Sends some values as one column. */
    static void send(Wire wire, String name, double[] values) {
        send(wire, name, new Matrix(values.length, 1, values));
    }

    /** Sends the bytes of a file. */
    static void send(Wire wire, String name, byte[] bytes) {
        wire.send(Map.of("array", name, "type", "u1", "shape", List.of(bytes.length)), ByteBuffer.wrap(bytes));
    }

    /** Adds real numbers. */
    void add(double[] values) {
        for (int at = 0; at < values.length; ) {
            makeRoom();
            int count = Math.min(values.length - at, part.remaining() / type.bytes);
            if (type == Type.FLOAT64) {
                part.asDoubleBuffer().put(values, at, count);
            } else {
                float[] narrow = new float[count];
                for (int i = 0; i < count; i++) {
                    narrow[i] = (float) values[at + i];
                }
                part.asFloatBuffer().put(narrow);
            }
            part.position(part.position() + count * type.bytes);
            at += count;
        }
    }

    /** Adds rows of integers, which are given by column and then by row. */
    void add(int[][] columns) {
        for (int r = 0; r < columns[0].length; r++) {
            for (int[] column : columns) {
                makeRoom();
                part.putInt(column[r]);
            }
        }
    }

    private void makeRoom() {
        if (!part.hasRemaining()) {
            wire.checkCancel();
            flush();
        }
    }

    void flush() {
        wire.send(header, part.flip());
        part.clear();
    }
}
