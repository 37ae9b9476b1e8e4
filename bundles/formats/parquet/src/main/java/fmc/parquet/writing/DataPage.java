package fmc.parquet.writing;

import fmc.api.output.RowBatch;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * One column of a row group, as a version 1 data page: a bit for each row that says whether it has a value, and then
 * those values in the plain encoding, all compressed by Snappy.
 *
 * @param bytes the page's header and its compressed contents
 * @param unpackedBytes their size without the compression
 */
record DataPage(byte[] bytes, int unpackedBytes, int nulls) {
    static DataPage of(List<RowBatch> batches, int rows, int column, Type type) throws IOException {
        BitSet present = new BitSet(rows);
        ByteArrayOutputStream values = new ByteArrayOutputStream();
        int first = 0;
        for (RowBatch batch : batches) {
            if (type == Type.BYTE_ARRAY) {
                addTexts(batch, column, first, present, values);
            } else {
                addNumbers(batch, column, type, first, present, values);
            }
            first += batch.rows();
        }
        ByteArrayOutputStream contents = new ByteArrayOutputStream(values.size() + rows / Byte.SIZE + 16);
        addWithLength(definitionLevels(present, rows), contents);
        values.writeTo(contents);

        SnappyCompressor snappy = new SnappyCompressor();
        byte[] packed = new byte[snappy.maxCompressedLength(contents.size())];
        int size = snappy.compress(contents.toByteArray(), 0, contents.size(), packed, 0, packed.length);
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, contents.size(), size)
                        .setData_page_header(new DataPageHeader(rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                page);
        int unpackedBytes = page.size() + contents.size();
        page.write(packed, 0, size);
        return new DataPage(page.toByteArray(), unpackedBytes, rows - present.cardinality());
    }

    private static void addNumbers(
            RowBatch batch, int column, Type type, int first, BitSet present, ByteArrayOutputStream values) {
        ByteBuffer buffer = ByteBuffer.allocate(batch.rows() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int r = 0; r < batch.rows(); r++) {
            double value = batch.number(r, column);
            if (!Double.isNaN(value)) {
                present.set(first + r);
                switch (type) {
                    case INT32 -> buffer.putInt((int) value);
                    case INT64 -> buffer.putLong((long) value);
                    default -> buffer.putDouble(value);
                }
            }
        }
        values.write(buffer.array(), 0, buffer.position());
    }

    private static void addTexts(RowBatch batch, int column, int first, BitSet present, ByteArrayOutputStream values) {
        for (int r = 0; r < batch.rows(); r++) {
            String text = batch.text(r, column);
            if (!text.isEmpty()) {
                present.set(first + r);
                addWithLength(text.getBytes(StandardCharsets.UTF_8), values);
            }
        }
    }

    private static void addWithLength(byte[] bytes, ByteArrayOutputStream to) {
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            to.write(bytes.length >>> shift);
        }
        to.writeBytes(bytes);
    }

    /**
     * One run of the format's hybrid encoding: a repeated 1 if no row is null, or else a bit for each row. It starts
     * with a varint of its length, in rows or in bytes, and of a last bit that says which.
     */
    private static byte[] definitionLevels(BitSet present, int rows) {
        boolean full = present.cardinality() == rows;
        byte[] run = full ? new byte[] {1} : Arrays.copyOf(present.toByteArray(), (rows + Byte.SIZE - 1) / Byte.SIZE);
        ByteArrayOutputStream levels = new ByteArrayOutputStream();
        for (int rest = full ? rows << 1 : (run.length << 1) | 1; rest != 0; rest >>>= 7) {
            levels.write(rest > 0x7f ? rest | 0x80 : rest);
        }
        levels.writeBytes(run);
        return levels.toByteArray();
    }
}
