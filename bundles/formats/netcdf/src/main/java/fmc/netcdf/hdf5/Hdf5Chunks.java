package fmc.netcdf.hdf5;

import fmc.formats.arrays.NumberType;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.netcdf.arrays.ChunkedArray;
import io.jhdf.ObjectHeader;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.ChunkOffset;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.dataset.chunked.ChunkedDatasetV3;
import io.jhdf.dataset.chunked.ChunkedDatasetV4;
import io.jhdf.filter.ByteShuffleFilter;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * A chunked data set. The library finds the chunks. They are read here, since the library maps each into memory, keeps
 * its file open, and inflates without a limit.
 */
final class Hdf5Chunks implements ChunkedArray {
    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int FLETCHER32 = 3;

    /** A checksum may be compressed along with the values. */
    private static final int CHECKSUM_BYTES = 4;

    private final NumberType type;
    private final ByteOrder order;
    private final int[] chunk;
    private final int bytes;

    /** The bytes of one value. */
    private final int size;

    private final Map<ChunkOffset, Chunk> index;
    private final List<FilterInfo> filters;

    Hdf5Chunks(DataFile file, ChunkedDatasetBase dataset, NumberType type, ByteOrder order) {
        this.type = type;
        this.order = order;
        chunk = dataset.getChunkDimensions();
        size = dataset.getDataType().getSize();
        bytes = Arrays.stream(chunk).reduce(size, Math::multiplyExact);
        Limits.checkMemory(
                file.toString(),
                "a chunk of " + dataset.getName(),
                3L * bytes,
                "write it in smaller chunks with nccopy -c");
        ObjectHeader header = dataset.getHeader();
        filters = header.hasMessageOfType(FilterPipelineMessage.class)
                ? header.getMessageOfType(FilterPipelineMessage.class).getFilters()
                : List.of();
        for (FilterInfo filter : filters) {
            if (filter.getId() < DEFLATE || filter.getId() > FLETCHER32) {
                throw file.fault(
                        "has " + dataset.getName() + " compressed by "
                                + filter.getName().split("[ ;]", 2)[0] + " (HDF5 filter " + filter.getId()
                                + "), and only deflate is read; write it again with zlib, as nccopy -F none -d 1 does, or h5py's compression=\"gzip\"");
            }
        }
        index = index(dataset);
        for (Chunk stored : index.values()) {
            file.require((double) stored.getAddress() + stored.getSize());
        }
    }

    /** The library shows its index of chunks only to subclasses. */
    private static Map<ChunkOffset, Chunk> index(ChunkedDatasetBase of) {
        HdfBackingStorage storage = of.getHdfFile().getHdfBackingStorage();
        if (of instanceof ChunkedDatasetV3) {
            return new ChunkedDatasetV3(storage, of.getAddress(), of.getName(), of.getParent(), of.getHeader()) {
                Map<ChunkOffset, Chunk> index() {
                    return getChunkLookup();
                }
            }.index();
        }
        return new ChunkedDatasetV4(storage, of.getAddress(), of.getName(), of.getParent(), of.getHeader()) {
            Map<ChunkOffset, Chunk> index() {
                return getChunkLookup();
            }
        }.index();
    }

    @Override
    public NumberType type() {
        return type;
    }

    @Override
    public int[] chunk() {
        return chunk;
    }

    @Override
    public int[] strides() {
        return Arrays.stream(ChunkedArray.denseStrides(chunk, size))
                .mapToInt(Math::toIntExact)
                .toArray();
    }

    @Override
    public @Nullable ByteBuffer read(FileChannel in, int[] origin) throws IOException {
        Chunk stored =
                index.get(new ChunkOffset(Arrays.stream(origin).asLongStream().toArray()));
        if (stored == null || stored.getAddress() < 0) {
            return null;
        }
        byte[] data =
                ChunkedArray.bytes(in, stored.getAddress(), stored.getSize()).array();
        for (int f = filters.size() - 1; f >= 0; f--) {
            FilterInfo filter = filters.get(f);
            if (!stored.getFilterMask().get(f)) {
                data = switch (filter.getId()) {
                    case DEFLATE -> inflate(data);
                    case SHUFFLE -> new ByteShuffleFilter().decode(data, new int[] {size});
                    default -> Fletcher32.withoutChecksum(data);
                };
            }
        }
        if (data.length != bytes) {
            throw new IOException("a chunk is damaged");
        }
        return ByteBuffer.wrap(data).order(order);
    }

    /** The stored bytes of an array with one dimension, whatever its type. */
    ByteBuffer all(FileChannel in, int length) throws IOException {
        ByteBuffer all = ByteBuffer.allocate(Math.multiplyExact(length, size));
        for (int at = 0; at < length; at += chunk[0]) {
            ByteBuffer part = read(in, new int[] {at});
            if (part != null) {
                all.put(at * size, part, 0, Math.min(chunk[0], length - at) * size);
            }
        }
        return all.order(order);
    }

    private byte[] inflate(byte[] packed) throws IOException {
        Inflater inflater = new Inflater();
        try {
            boolean summed = filters.get(0).getId() == FLETCHER32;
            byte[] data = new byte[bytes + (summed ? CHECKSUM_BYTES : 0)];
            inflater.setInput(packed);
            if (inflater.inflate(data) < data.length || !inflater.finished()) {
                throw new DataFormatException();
            }
            return data;
        } catch (DataFormatException e) {
            throw new IOException("a compressed chunk is damaged", e);
        } finally {
            inflater.end();
        }
    }
}
