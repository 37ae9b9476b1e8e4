package fmc.netcdf.arrays;

import fmc.formats.arrays.NumberType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array that is stored as it is. Its chunks are stretches of the file that are worth one read. */
public final class ContiguousArray implements ChunkedArray {
    private static final int CHUNK_BYTES = 1 << 16;

    private final NumberType type;
    private final ByteOrder order;
    private final int[] shape;
    private final long start;
    private final long[] steps;
    private final int[] chunk;

    /**
     * @param start where its first value is; negative if it was never written
     * @param steps the bytes from one value to the next, along each dimension
     */
    public ContiguousArray(NumberType type, ByteOrder order, int[] shape, long start, long[] steps) {
        this.type = type;
        this.order = order;
        this.shape = shape;
        this.start = start;
        this.steps = steps;
        chunk = new int[shape.length];
        Arrays.setAll(chunk, d -> (int) Math.max(1, Math.min(shape[d], CHUNK_BYTES / Math.max(1, steps[d]))));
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
        return IntStream.range(0, chunk.length)
                .map(d -> chunk[d] > 1 ? (int) steps[d] : 0)
                .toArray();
    }

    @Override
    public @Nullable ByteBuffer read(FileChannel in, int[] origin) throws IOException {
        long position = start;
        long length = type.bytes();
        for (int d = 0; d < shape.length; d++) {
            position += origin[d] * steps[d];
            length += (Math.min(chunk[d], shape[d] - origin[d]) - 1) * steps[d];
        }
        return start < 0 ? null : ChunkedArray.bytes(in, position, (int) length).order(order);
    }
}
