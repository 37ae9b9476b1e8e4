package fmc.netcdf.files;

import fmc.api.InputException;
import fmc.formats.arrays.NumberType;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.netcdf.arrays.AttributeValue;
import fmc.netcdf.arrays.ChunkedArray;
import fmc.netcdf.arrays.ContiguousArray;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the header of a classic file: CDF-1, CDF-2 with 64-bit offsets, or CDF-5 with 64-bit sizes too. All is big-endian. */
final class ClassicHeader {
    static final int DIMENSIONS = 10;
    static final int VARIABLES = 11;
    static final int ATTRIBUTES = 12;
    static final int CHAR = 2;

    /** By the format's number for each, less 1. Text is read as bytes. */
    static final List<NumberType> TYPES = List.of(
            NumberType.I1,
            NumberType.U1,
            NumberType.I2,
            NumberType.I4,
            NumberType.F4,
            NumberType.F8,
            NumberType.U1,
            NumberType.U2,
            NumberType.U4,
            NumberType.I8,
            NumberType.U8);

    private final DataFile file;
    private final DataInputStream in;
    private final int version;
    private final List<String> names = new ArrayList<>();

    /** The record dimension's is 0. */
    private final List<Integer> sizes = new ArrayList<>();

    /**
     * A variable as the header has it.
     *
     * @param bytes those of all its values, or of one record's
     */
    private record Entry(
            String name,
            int[] dimensions,
            Map<String, AttributeValue> attributes,
            int type,
            long begin,
            boolean inRecords,
            long bytes) {}

    ClassicHeader(DataFile file, FileChannel channel, int version) throws IOException {
        this.file = file;
        this.version = version;
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel.position(4))));
    }

    List<NetcdfVariable> variables() throws IOException {
        long stated = size();
        for (int d = list(DIMENSIONS); d > 0; d--) {
            names.add(name());
            sizes.add(within(size(), Integer.MAX_VALUE));
        }
        attributes();
        List<Entry> entries = new ArrayList<>();
        for (int v = list(VARIABLES); v > 0; v--) {
            entries.add(entry());
        }
        List<Entry> recorded = entries.stream().filter(Entry::inRecords).toList();
        // Each variable's part of a record is padded to four bytes, unless it is the only one.
        long recordBytes = recorded.stream()
                .mapToLong(entry -> recorded.size() == 1 ? entry.bytes : padded(entry.bytes))
                .sum();
        // A file that was written as a stream does not say how many records it has.
        long records = stated == -1 && recordBytes > 0 ? (file.size() - recorded.get(0).begin) / recordBytes : stated;
        List<NetcdfVariable> variables = new ArrayList<>();
        for (Entry entry : entries) {
            if (!entry.inRecords || records > 0) {
                file.require((double) entry.begin
                        + (double) entry.bytes
                        + (entry.inRecords ? (double) (records - 1) * (double) recordBytes : 0));
            }
            if (entry.type != CHAR) {
                variables.add(variable(entry, within(records, Integer.MAX_VALUE), recordBytes));
            }
        }
        return variables;
    }

    private NetcdfVariable variable(Entry entry, int records, long recordBytes) {
        NumberType type = TYPES.get(entry.type - 1);
        int[] shape = Arrays.stream(entry.dimensions)
                .map(d -> sizes.get(d) == 0 ? records : sizes.get(d))
                .toArray();
        long[] steps = ChunkedArray.denseStrides(shape, type.bytes());
        if (entry.inRecords) {
            steps[0] = recordBytes;
        }
        return new NetcdfVariable(
                entry.name,
                Arrays.stream(entry.dimensions).mapToObj(names::get).toList(),
                shape,
                entry.inRecords,
                type,
                entry.attributes,
                () -> new ContiguousArray(type, ByteOrder.BIG_ENDIAN, shape, entry.begin, steps));
    }

    private Entry entry() throws IOException {
        String name = name();
        int[] dimensions = new int[count(Integer.BYTES)];
        double values = 1;
        for (int d = 0; d < dimensions.length; d++) {
            dimensions[d] = within(size(), sizes.size() - 1);
            int size = sizes.get(dimensions[d]);
            values *= d == 0 && size == 0 ? 1 : 1 + within(size - 1L, Integer.MAX_VALUE);
        }
        Map<String, AttributeValue> attributes = attributes();
        int type = type();
        // The size that the header states is wrong for a variable of 4 GB or more.
        size();
        long begin = version == 1 ? in.readInt() : in.readLong();
        if (begin < 0 || values > 0x1p58) {
            throw damaged();
        }
        return new Entry(
                name,
                dimensions,
                attributes,
                type,
                begin,
                dimensions.length > 0 && sizes.get(dimensions[0]) == 0,
                Math.round(values) * TYPES.get(type - 1).bytes());
    }

    private Map<String, AttributeValue> attributes() throws IOException {
        Map<String, AttributeValue> attributes = new HashMap<>();
        for (int a = list(ATTRIBUTES); a > 0; a--) {
            String name = name();
            int code = type();
            NumberType type = TYPES.get(code - 1);
            int count = count(type.bytes());
            byte[] bytes = bytes(count * type.bytes());
            attributes.put(
                    name,
                    code == CHAR
                            ? AttributeValue.of(new String(bytes, StandardCharsets.UTF_8))
                            : AttributeValue.of(type, ByteBuffer.wrap(bytes), count));
        }
        return attributes;
    }

    /** The length of a list that has this tag, or is absent. */
    private int list(int tag) throws IOException {
        int found = in.readInt();
        int count = count(Integer.BYTES);
        if (found != tag && (found != 0 || count != 0)) {
            throw damaged();
        }
        return count;
    }

    private int type() throws IOException {
        return 1 + within(in.readInt() - 1L, TYPES.size() - 1);
    }

    private String name() throws IOException {
        return new String(bytes(count(1)), StandardCharsets.UTF_8);
    }

    private byte[] bytes(int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        in.skipNBytes(padded(length) - length);
        return bytes;
    }

    static long padded(long bytes) {
        return (bytes + 3) & -4;
    }

    private long size() throws IOException {
        return version == 5 ? in.readLong() : in.readInt();
    }

    /** A number of things of this size that the header goes on to give. */
    private int count(int bytes) throws IOException {
        return within(size(), Limits.LINE / bytes);
    }

    private int within(long value, int most) {
        if (value < 0 || value > most) {
            throw damaged();
        }
        return (int) value;
    }

    private InputException damaged() {
        return file.fault("has a damaged header; copy or write it again");
    }
}
