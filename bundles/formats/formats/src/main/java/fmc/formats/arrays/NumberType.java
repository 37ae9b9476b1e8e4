package fmc.formats.arrays;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.Stream;

/** The ways in which binary files store a number, by NumPy's names: signed, unsigned or floating, and then the bytes. */
public enum NumberType {
    I1(1),
    I2(2),
    I4(4),
    I8(8),
    U1(1),
    U2(2),
    U4(4),
    U8(8),
    F2(2),
    F4(4),
    F8(8);

    private final int bytes;

    NumberType(int bytes) {
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }

    /** Whether float32 holds every such number exactly. */
    public boolean fitsFloat() {
        return bytes <= 2 || this == F4;
    }

    /** The number at a byte offset, in the buffer's byte order. */
    public double get(ByteBuffer buffer, int at) {
        return switch (this) {
            case I1 -> buffer.get(at);
            case I2 -> buffer.getShort(at);
            case I4 -> buffer.getInt(at);
            case I8 -> (double) buffer.getLong(at);
            case U1 -> Byte.toUnsignedInt(buffer.get(at));
            case U2 -> buffer.getChar(at);
            case U4 -> (double) Integer.toUnsignedLong(buffer.getInt(at));
            case U8 -> unsigned(buffer.getLong(at));
            case F2 -> half(buffer.getShort(at));
            case F4 -> buffer.getFloat(at);
            case F8 -> buffer.getDouble(at);
        };
    }

    /** Copies the numbers at a buffer's start into an array, from a place on. */
    public void get(ByteBuffer buffer, double[] into, int at, int count) {
        if (this == F8) {
            buffer.asDoubleBuffer().get(into, at, count);
        } else if (this == F4) {
            for (int i = 0; i < count; i++) {
                into[at + i] = buffer.getFloat(i * Float.BYTES);
            }
        } else if (this == I4) {
            for (int i = 0; i < count; i++) {
                into[at + i] = buffer.getInt(i * Integer.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[at + i] = get(buffer, i * bytes);
            }
        }
    }

    /** The narrowest type for the whole numbers from 0 to {@code max}, and for −1 too if {@code signed}. */
    public static NumberType narrowest(long max, boolean signed) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(max) + (signed ? 1 : 0);
        return (signed ? Stream.of(I1, I2, I4) : Stream.of(U1, U2, U4))
                .filter(type -> bits <= type.bytes * Byte.SIZE)
                .findFirst()
                .orElse(I8);
    }

    /** Numbers as little-endian float64, or as integers of a type that holds them, with −1 for NaN. */
    public byte[] bytesOf(double[] values) {
        ByteBuffer buffer = ByteBuffer.allocate(values.length * bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (this == F8) {
            buffer.asDoubleBuffer().put(values);
            return buffer.array();
        }
        for (double value : values) {
            long whole = Double.isNaN(value) ? -1 : (long) value;
            switch (this) {
                case I1, U1 -> buffer.put((byte) whole);
                case I2, U2 -> buffer.putShort((short) whole);
                case I4, U4 -> buffer.putInt((int) whole);
                case I8, U8 -> buffer.putLong(whole);
                default -> throw new UnsupportedOperationException("fmc writes no " + this);
            }
        }
        return buffer.array();
    }

    private static double unsigned(long bits) {
        return bits >= 0 ? (double) bits : 2.0 * (double) ((bits >>> 1) | (bits & 1));
    }

    private static double half(short bits) {
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        double size = exponent == 31
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? fraction : fraction + 1024), Math.max(exponent, 1) - 25);
        return bits < 0 ? -size : size;
    }
}
