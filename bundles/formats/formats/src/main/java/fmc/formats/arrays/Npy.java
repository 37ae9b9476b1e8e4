package fmc.formats.arrays;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.formats.files.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The header of a NumPy array file, and whole matrices in that format. The first axis counts rows; the others are
 * flattened into columns, the last fastest.
 *
 * @param fortran whether the first axis runs fastest in the file
 * @param offset where the values start
 */
public record Npy(NumberType type, ByteOrder order, boolean fortran, long[] shape, int offset) {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int LONGEST_HEADER = 1 << 16;
    private static final int ALIGNMENT = 64;
    private static final Pattern TYPE = Pattern.compile("'descr': *'([<>|=])(b1|[iu][1248]|f[248])'");
    private static final Pattern ORDER = Pattern.compile("'fortran_order': *(True|False)");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\(((?: *\\d{1,18}+L?,?){0,32}) *\\)");

    /** Reads a header, leaving the stream at the values. Complaints give the place. */
    public static Npy header(InputStream in, String place) throws IOException {
        byte[] start = in.readNBytes(8);
        if (start.length < 8 || !Arrays.equals(start, 0, 6, MAGIC, 0, 6) || start[6] < 1 || start[6] > 3) {
            throw new InputException(place, "is not a .npy file; write it with numpy.save");
        }
        int lengthBytes = start[6] == 1 ? 2 : 4;
        int length = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(lengthBytes), 4))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        String text =
                length < 0 || length > LONGEST_HEADER ? "" : new String(in.readNBytes(length), StandardCharsets.UTF_8);
        Matcher type = TYPE.matcher(text);
        Matcher order = ORDER.matcher(text);
        Matcher shape = SHAPE.matcher(text);
        if (!order.find() || !shape.find()) {
            throw new InputException(place, "has a damaged header; write it again with numpy.save");
        }
        if (!type.find()) {
            throw new InputException(place, "holds neither real numbers nor integers; save array.astype(float)");
        }
        Npy header = new Npy(
                NumberType.valueOf(type.group(2).replace('b', 'u').toUpperCase(Locale.ROOT)),
                type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                order.group(1).equals("True"),
                Arrays.stream(shape.group(1).split("\\D+"))
                        .filter(size -> !size.isEmpty())
                        .mapToLong(Long::parseLong)
                        .toArray(),
                8 + lengthBytes + length);
        if (header.rows() > Limits.ROWS || header.columns() == Integer.MAX_VALUE) {
            throw new InputException(
                    place,
                    "claims the shape " + Arrays.toString(header.shape) + "; the limits are " + Limits.ROWS
                            + " rows and " + Limits.COLUMNS + " columns");
        }
        return header;
    }

    public long rows() {
        return shape.length == 0 ? 1 : shape[0];
    }

    public int columns() {
        double product = 1;
        for (int axis = 1; axis < shape.length; axis++) {
            product *= (double) shape[axis];
        }
        return (int) product;
    }

    /** How many values come before this one in the file. */
    public long index(long row, int column) {
        if (!fortran) {
            return row * columns() + column;
        }
        long reversed = 0;
        long rest = column;
        for (int axis = shape.length - 1; axis > 0; axis--) {
            reversed = reversed * shape[axis] + rest % shape[axis];
            rest /= shape[axis];
        }
        return reversed * rows() + row;
    }

    /** Reads a whole array of at most so many values. Memory follows the bytes that arrive, not the header's claim. */
    public static Matrix read(InputStream in, String place, long mostValues) throws IOException {
        Npy header = header(in, place);
        long count = header.rows() * header.columns();
        int size = header.type.bytes();
        long most = Math.min(mostValues, (Integer.MAX_VALUE - 8) / size);
        if (count > most) {
            throw new InputException(place, "claims " + count + " values; the limit is " + most);
        }
        ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes((int) count * size)).order(header.order);
        if (bytes.limit() < count * size) {
            throw new InputException(place, "is cut short; copy or write it again");
        }
        Matrix matrix = new Matrix((int) header.rows(), header.columns());
        for (int i = 0; i < count; i++) {
            int at = header.fortran ? (int) header.index(i / matrix.columns(), i % matrix.columns()) : i;
            matrix.values()[i] = header.type.get(bytes, at * size);
        }
        return matrix;
    }

    /** Writes a matrix as little-endian float64, and leaves the stream open. */
    public static void write(OutputStream out, Matrix matrix) throws IOException {
        writeHeader(out, NumberType.F8, matrix.rows(), matrix.columns());
        for (int r = 0; r < matrix.rows(); r++) {
            out.write(NumberType.F8.bytesOf(matrix.row(r)));
        }
    }

    /** Starts a file of little-endian numbers, which then follow row by row. */
    public static void writeHeader(OutputStream out, NumberType type, long rows, int... columns) throws IOException {
        String descr = (type.bytes() == 1 ? "|" : "<") + type.name().toLowerCase(Locale.ROOT);
        String text = "{'descr': '" + descr + "', 'fortran_order': False, 'shape': (" + rows + ", "
                + Arrays.stream(columns).mapToObj(String::valueOf).collect(Collectors.joining(", ")) + "), }";
        text += " ".repeat(Math.floorMod(-(text.length() + 11), ALIGNMENT)) + "\n";
        ByteBuffer buffer = ByteBuffer.allocate(10 + text.length()).order(ByteOrder.LITTLE_ENDIAN);
        buffer.put(MAGIC).put((byte) 1).put((byte) 0).putShort((short) text.length());
        out.write(buffer.put(text.getBytes(StandardCharsets.US_ASCII)).array());
    }
}
