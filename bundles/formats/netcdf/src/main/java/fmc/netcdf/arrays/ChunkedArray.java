package fmc.netcdf.arrays;

import fmc.formats.arrays.NumberType;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where an array's numbers are in a file. It holds no open file, and any thread may read from it. */
public interface ChunkedArray {
    NumberType type();

    /** A chunk's length along each dimension. Chunks at the array's far edges may reach beyond it. */
    int[] chunk();

    /** The bytes from one value of a chunk to the next, along each dimension. */
    int[] strides();

    /** The chunk that starts at these indices, in its byte order; or null if it was never written. */
    @Nullable
    ByteBuffer read(FileChannel in, int[] origin) throws IOException;

    /** All the values of a small array of this shape, with the last dimension fastest. Those never written are NaN. */
    default double[] readAll(FileChannel in, int[] shape) throws IOException {
        double[] values = new double[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
        int[] chunk = chunk();
        int[] strides = strides();
        Map<List<Integer>, Optional<ByteBuffer>> chunks = new HashMap<>();
        int[] origin = new int[shape.length];
        ByteBuffer bytes = null;
        for (int i = 0; i < values.length; i++) {
            boolean moved = i == 0;
            int offset = 0;
            for (int d = shape.length - 1, rest = i; d >= 0; rest /= shape[d--]) {
                int index = rest % shape[d];
                moved |= origin[d] != index - index % chunk[d];
                origin[d] = index - index % chunk[d];
                offset += index % chunk[d] * strides[d];
            }
            if (moved) {
                List<Integer> key = Arrays.stream(origin).boxed().toList();
                if (!chunks.containsKey(key)) {
                    chunks.put(key, Optional.ofNullable(read(in, origin)));
                }
                bytes = chunks.getOrDefault(key, Optional.empty()).orElse(null);
            }
            values[i] = bytes == null ? Double.NaN : type().get(bytes, offset);
        }
        return values;
    }

    /** So many bytes of a file. */
    static ByteBuffer bytes(FileChannel in, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (in.read(bytes, position + bytes.position()) < 0) {
                throw new EOFException();
            }
        }
        return bytes.flip();
    }

    /** The strides of values of this size that fill a shape, with the last dimension fastest. */
    static long[] denseStrides(int[] shape, int bytes) {
        long[] strides = new long[shape.length];
        long stride = bytes;
        for (int d = shape.length - 1; d >= 0; d--) {
            strides[d] = stride;
            stride = Math.multiplyExact(stride, shape[d]);
        }
        return strides;
    }
}
