package fmc.ingest.table;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A checksum that identifies a set of rows: CRC-32 and CRC-32C of each block, and then of those checksums. */
public final class RowChecksum {
    private static final int CHUNK = 4096;

    private final CRC32 plain = new CRC32();
    private final CRC32C castagnoli = new CRC32C();
    private final ByteBuffer buffer;

    /** {@code chunk} is the most values that are added at one time. */
    private RowChecksum(int chunk) {
        buffer = ByteBuffer.allocate(chunk * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Covers the values, the weights and the texts. */
    public static String of(Dataset rows) {
        RowChecksum whole = new RowChecksum(1);
        rows.<Long>inOrder(RowChecksum::of, whole::add);
        return HexFormat.of().toHexDigits(whole.value());
    }

    public static String of(String text) {
        RowChecksum digest = new RowChecksum(0);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        digest.add(bytes, 0, bytes.length);
        return HexFormat.of().toHexDigits(digest.value());
    }

    private static long of(Block block) {
        RowChecksum digest = new RowChecksum(CHUNK);
        SparseMatrix sparse = block.sparse();
        if (sparse != null) {
            digest.add(Arrays.hashCode(sparse.starts()));
            digest.add(Arrays.hashCode(sparse.columns()));
        }
        float[] floats = sparse != null ? sparse.floats() : block.floats();
        for (int at = 0; floats != null && at < floats.length; at += CHUNK) {
            int count = Math.min(CHUNK, floats.length - at);
            digest.buffer.asFloatBuffer().put(floats, at, count);
            digest.addBuffered(count * Float.BYTES);
        }
        digest.add(sparse != null ? sparse.doubles() : block.doubles());
        digest.add(block.weights());
        new TreeMap<>(block.texts()).values().forEach(cells -> digest.add(Arrays.hashCode(cells)));
        return digest.value();
    }

    private void add(double @Nullable [] values) {
        for (int at = 0; values != null && at < values.length; at += CHUNK) {
            int count = Math.min(CHUNK, values.length - at);
            buffer.asDoubleBuffer().put(values, at, count);
            addBuffered(count * Double.BYTES);
        }
    }

    private void add(long value) {
        buffer.putLong(0, value);
        addBuffered(Long.BYTES);
    }

    private void addBuffered(int length) {
        add(buffer.array(), buffer.arrayOffset(), length);
    }

    private void add(byte[] bytes, int from, int length) {
        plain.update(bytes, from, length);
        castagnoli.update(bytes, from, length);
    }

    private long value() {
        return plain.getValue() << 32 | castagnoli.getValue();
    }
}
