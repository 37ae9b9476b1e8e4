package fmc.netcdf.hdf5;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** HDF5's checksum of a chunk, which the library does not verify: two running sums of big-endian 16-bit words, modulo 65,535. */
final class Fletcher32 {
    private static final int MODULUS = 65_535;

    private Fletcher32() {}

    /** The bytes before the checksum that ends them. */
    static byte[] withoutChecksum(byte[] data) throws IOException {
        int length = data.length - Integer.BYTES;
        int first = 0;
        int second = 0;
        for (int i = 0; i < length; i += 2) {
            first = (first
                            + (Byte.toUnsignedInt(data[i]) << 8)
                            + (i + 1 < length ? Byte.toUnsignedInt(data[i + 1]) : 0))
                    % MODULUS;
            second = (second + first) % MODULUS;
        }
        ByteBuffer stored = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        if (length < 0 || stored.getChar(length) % MODULUS != first || stored.getChar(length + 2) % MODULUS != second) {
            throw new IOException("a chunk fails its checksum");
        }
        return Arrays.copyOf(data, length);
    }
}
