package fmc.data.binary;

import fmc.api.data.Block;
import fmc.formats.arrays.NumberType;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/** Turns stored numbers into blocks, in float32 where that loses nothing. */
final class StoredNumbers {
    private StoredNumbers() {}

    /** Rows that lie one after another, with so many other values before each. */
    static Block rowMajor(long first, int rows, int width, NumberType type, ByteBuffer bytes, int gap) {
        int stride = gap + width;
        if (type == NumberType.F8) {
            double[] values = new double[rows * width];
            DoubleBuffer stored = bytes.asDoubleBuffer();
            for (int r = 0; r < rows; r++) {
                stored.get(r * stride + gap, values, r * width, width);
            }
            return Block.of(first, rows, width, values);
        }
        if (type == NumberType.F4) {
            float[] values = new float[rows * width];
            FloatBuffer stored = bytes.asFloatBuffer();
            for (int r = 0; r < rows; r++) {
                stored.get(r * stride + gap, values, r * width, width);
            }
            return Block.of(first, rows, width, values);
        }
        return strided(
                first,
                rows,
                width,
                type,
                bytes.position(gap * type.bytes()).slice().order(bytes.order()),
                stride,
                1);
    }

    /** Values that are so many apart from row to row, and from column to column. */
    static Block strided(
            long first, int rows, int width, NumberType type, ByteBuffer bytes, int rowStep, int columnStep) {
        boolean narrow = type.fitsFloat();
        float[] floats = new float[narrow ? rows * width : 0];
        double[] doubles = new double[narrow ? 0 : rows * width];
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < width; c++) {
                double value = type.get(bytes, (r * rowStep + c * columnStep) * type.bytes());
                if (narrow) {
                    floats[r * width + c] = (float) value;
                } else {
                    doubles[r * width + c] = value;
                }
            }
        }
        return narrow ? Block.of(first, rows, width, floats) : Block.of(first, rows, width, doubles);
    }
}
