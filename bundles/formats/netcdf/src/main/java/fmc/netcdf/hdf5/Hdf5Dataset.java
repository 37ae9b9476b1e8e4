package fmc.netcdf.hdf5;

import fmc.formats.arrays.NumberType;
import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.netcdf.arrays.AttributeValue;
import fmc.netcdf.arrays.ChunkedArray;
import fmc.netcdf.arrays.ContiguousArray;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An array in an HDF5 file, with its attributes. */
public final class Hdf5Dataset {
    /** About what a short string takes in memory. */
    private static final int TEXT_BYTES = 64;

    private final DataFile file;
    private final Dataset dataset;

    Hdf5Dataset(DataFile file, Dataset dataset) {
        this.file = file;
        this.dataset = dataset;
    }

    /** Its name, after those of its groups, as in forecast/t. */
    public String path() {
        return dataset.getPath().substring(1);
    }

    /** What references to it hold. */
    public long address() {
        return dataset.getAddress();
    }

    public int[] shape() {
        return dataset.getDimensions();
    }

    /** Whether its first dimension can grow without limit. */
    public boolean isUnlimited() {
        return dataset.getMaxSize() != null && dataset.getMaxSize().length > 0 && dataset.getMaxSize()[0] < 0;
    }

    /** Null if it holds no plain numbers. */
    public @Nullable NumberType type() {
        return typeOf(dataset.getDataType());
    }

    /** Whether it holds truth values, which h5py stores as an enumeration. */
    public boolean isBoolean() {
        return dataset.getDataType() instanceof EnumDataType values
                && Set.copyOf(values.getEnumMapping().values()).equals(Set.of("FALSE", "TRUE"));
    }

    private static @Nullable NumberType typeOf(DataType type) {
        String kind = type instanceof FixedPoint whole
                ? (whole.isSigned() ? "I" : "U")
                : type instanceof FloatingPoint ? "F" : "";
        return Stream.of(NumberType.values())
                .filter(known -> known.name().equals(kind + type.getSize()))
                .findFirst()
                .orElse(null);
    }

    /** The attributes that are text or numbers. */
    public Map<String, AttributeValue> attributes() {
        Map<String, AttributeValue> attributes = new HashMap<>();
        dataset.getAttributes().forEach((name, attribute) -> {
            DataType stored = attribute.getDataType();
            NumberType type = typeOf(stored);
            if (type != null && !attribute.isEmpty()) {
                ByteBuffer bytes = attribute.getBuffer().slice().order(((OrderedDataType) stored).getByteOrder());
                attributes.put(name, AttributeValue.of(type, bytes, (int) attribute.getSize()));
            } else if (stored instanceof StringData
                    || (stored instanceof VariableLength && stored.getJavaType() == String.class)) {
                attributes.put(
                        name,
                        AttributeValue.of(
                                attribute.getData() instanceof String[] lines
                                        ? String.join(" ", lines)
                                        : Objects.toString(attribute.getData(), "")));
            }
        });
        return attributes;
    }

    /** For an attribute that has a list of references for each dimension: the first of each, or −1. Empty if there is no such attribute. */
    public long[] references(String name) {
        Attribute attribute = dataset.getAttribute(name);
        return attribute != null && attribute.getData() instanceof Object[] lists
                ? Stream.of(lists)
                        .mapToLong(list -> list == null || Array.getLength(list) == 0
                                ? -1
                                : ((Number) Array.get(list, 0)).longValue())
                        .toArray()
                : new long[0];
    }

    /** The values of an array with one dimension as text, whatever their type. The file must be open. */
    public String[] texts() {
        Limits.checkInflation(file.toString(), file.size(), dataset.getSizeInBytes());
        Limits.checkMemory(file.toString(), path(), TEXT_BYTES * dataset.getSize(), "give a smaller file");
        if (dataset.getSize() == 0) {
            return new String[0];
        }
        if (!(dataset instanceof ChunkedDatasetBase chunked)) {
            return texts(dataset.getDataFlat());
        }
        HdfBackingStorage storage = dataset.getHdfFile().getHdfBackingStorage();
        try {
            ByteBuffer bytes = new Hdf5Chunks(file, chunked, NumberType.U1, ByteOrder.LITTLE_ENDIAN)
                    .all(storage.getFileChannel(), shape()[0]);
            return texts(dataset.getDataType().fillData(bytes, shape(), storage));
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The same for what the library gives: an array, or one value. */
    static String[] texts(Object data) {
        boolean many = data.getClass().isArray();
        String[] texts = new String[many ? Array.getLength(data) : 1];
        Arrays.setAll(texts, i -> {
            Object value = many ? Array.get(data, i) : data;
            return value instanceof Float narrow
                    ? Cells.ofFloat(narrow)
                    : value instanceof Double wide ? Cells.of(wide) : Objects.toString(value, "");
        });
        return texts;
    }

    /** Where its numbers are. That can be used after the file is closed. */
    public ChunkedArray array() {
        NumberType type = Objects.requireNonNull(type());
        ByteOrder order = ((OrderedDataType) dataset.getDataType()).getByteOrder();
        if (dataset instanceof ChunkedDatasetBase chunked) {
            return new Hdf5Chunks(file, chunked, type, order);
        }
        long[] strides = ChunkedArray.denseStrides(shape(), type.bytes());
        return dataset instanceof ContiguousDataset plain
                ? new ContiguousArray(type, order, shape(), plain.getDataAddress(), strides)
                : new Compact(
                        type,
                        shape(),
                        Arrays.stream(strides).mapToInt(Math::toIntExact).toArray(),
                        ((DatasetBase) dataset).getDataBuffer().slice().order(order));
    }

    /** An array that is small enough to lie in its header. */
    private record Compact(NumberType type, int[] chunk, int[] strides, ByteBuffer bytes) implements ChunkedArray {
        @Override
        public ByteBuffer read(FileChannel in, int[] origin) {
            return bytes;
        }
    }
}
