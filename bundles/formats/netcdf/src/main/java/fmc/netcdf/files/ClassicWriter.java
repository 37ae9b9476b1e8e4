package fmc.netcdf.files;

import fmc.formats.arrays.NumberType;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a classic file with 64-bit offsets, which every NetCDF reader opens. */
public final class ClassicWriter {
    private final Map<String, Integer> dimensions = new LinkedHashMap<>();
    private final Map<String, Entry> variables = new LinkedHashMap<>();

    /** An attribute is a String or a Double. */
    private record Entry(List<String> dimensions, Map<String, ?> attributes, int type, byte[] values) {}

    public void addDimension(String name, int size) {
        dimensions.put(name, size);
    }

    /** Whether a dimension or a variable has this name. */
    public boolean has(String name) {
        return dimensions.containsKey(name) || variables.containsKey(name);
    }

    public void addReals(String name, List<String> along, Map<String, ?> attributes, double[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, Double.BYTES));
        bytes.asDoubleBuffer().put(values);
        variables.put(name, new Entry(along, attributes, code(NumberType.F8), bytes.array()));
    }

    public void addIntegers(String name, String along, int[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES);
        bytes.asIntBuffer().put(values);
        variables.put(name, new Entry(List.of(along), Map.of(), code(NumberType.I4), bytes.array()));
    }

    /** Texts get a dimension of their own for their characters. */
    public void addTexts(String name, String along, List<String> texts) {
        List<byte[]> encoded = texts.stream()
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
        int longest =
                Math.max(1, encoded.stream().mapToInt(text -> text.length).max().orElse(0));
        ByteBuffer bytes = ByteBuffer.allocate(longest * texts.size());
        for (int t = 0; t < encoded.size(); t++) {
            bytes.put(t * longest, encoded.get(t));
        }
        addDimension(name + "_length", longest);
        variables.put(
                name,
                new Entry(
                        List.of(along, name + "_length"),
                        Map.of("_Encoding", "utf-8"),
                        ClassicHeader.CHAR,
                        bytes.array()));
    }

    private static int code(NumberType type) {
        return ClassicHeader.TYPES.indexOf(type) + 1;
    }

    /** Leaves the stream open. */
    public void write(Map<String, String> attributes, OutputStream out) throws IOException {
        // The header's length does not depend on the offsets in it.
        out.write(header(attributes, header(attributes, 0).length));
        for (Entry variable : variables.values()) {
            writePadded(variable.values, out);
        }
    }

    private byte[] header(Map<String, String> attributes, long dataStart) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeBytes("CDF\2");
        out.writeInt(0);
        startList(ClassicHeader.DIMENSIONS, dimensions.size(), out);
        for (Map.Entry<String, Integer> dimension : dimensions.entrySet()) {
            writeText(dimension.getKey(), out);
            out.writeInt(dimension.getValue());
        }
        writeAttributes(attributes, out);
        startList(ClassicHeader.VARIABLES, variables.size(), out);
        List<String> order = List.copyOf(dimensions.keySet());
        long begin = dataStart;
        for (Map.Entry<String, Entry> named : variables.entrySet()) {
            Entry variable = named.getValue();
            writeText(named.getKey(), out);
            out.writeInt(variable.dimensions.size());
            for (String dimension : variable.dimensions) {
                out.writeInt(order.indexOf(dimension));
            }
            writeAttributes(variable.attributes, out);
            long size = ClassicHeader.padded(variable.values.length);
            out.writeInt(variable.type);
            out.writeInt((int) size);
            out.writeLong(begin);
            begin += size;
        }
        return bytes.toByteArray();
    }

    private static void writeAttributes(Map<String, ?> attributes, DataOutputStream out) throws IOException {
        startList(ClassicHeader.ATTRIBUTES, attributes.size(), out);
        for (Map.Entry<String, ?> attribute : new TreeMap<>(attributes).entrySet()) {
            writeText(attribute.getKey(), out);
            if (attribute.getValue() instanceof Double number) {
                out.writeInt(code(NumberType.F8));
                out.writeInt(1);
                out.writeDouble(number);
            } else {
                out.writeInt(ClassicHeader.CHAR);
                writeText(String.valueOf(attribute.getValue()), out);
            }
        }
    }

    private static void startList(int tag, int count, DataOutputStream out) throws IOException {
        out.writeInt(count == 0 ? 0 : tag);
        out.writeInt(count);
    }

    private static void writeText(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        writePadded(bytes, out);
    }

    private static void writePadded(byte[] bytes, OutputStream out) throws IOException {
        out.write(bytes);
        out.write(new byte[(int) (ClassicHeader.padded(bytes.length) - bytes.length)]);
    }
}
