package fmc.image;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageInputStreamImpl;

/**
 * One plane of a TIFF page, shown to the library as a file of its own: simpler tags, and then the real file's bytes.
 * Given the real tags, the library would pass over the bands that are not colours, and apply colour profiles.
 */
final class PlainTiff extends ImageInputStreamImpl {
    /** Where the real file's bytes start. */
    private static final long SHIFT = 1L << 32;

    private static final int[] KEPT = {
        TIFF.TAG_IMAGE_WIDTH,
        TIFF.TAG_IMAGE_HEIGHT,
        TIFF.TAG_BITS_PER_SAMPLE,
        TIFF.TAG_COMPRESSION,
        TIFF.TAG_PHOTOMETRIC_INTERPRETATION,
        TIFF.TAG_FILL_ORDER,
        TIFF.TAG_SAMPLES_PER_PIXEL,
        TIFF.TAG_ROWS_PER_STRIP,
        TIFF.TAG_GROUP3OPTIONS,
        TIFF.TAG_GROUP4OPTIONS,
        TIFF.TAG_PREDICTOR,
        TIFF.TAG_TILE_WIDTH,
        TIFF.TAG_TILE_HEIGTH,
        TIFF.TAG_EXTRA_SAMPLES,
        TIFF.TAG_SAMPLE_FORMAT
    };

    private final ImageInputStream file;
    private final byte[] head;

    PlainTiff(ImageInputStream file, TiffPage page, int plane) throws IOException {
        this.file = file;
        Entry tables = page.tags().getEntryById(TIFF.TAG_JPEG_TABLES);
        head = head(tags(page, plane), tables == null ? new byte[0] : (byte[]) tables.getValue(), file.getByteOrder());
    }

    /** A BigTIFF header and directory, followed by the values that are too long for their entries. */
    private static byte[] head(Map<Integer, long[]> tags, byte[] jpegTables, ByteOrder order) {
        int entries = tags.size() + (jpegTables.length > 0 ? 1 : 0);
        int start = 32 + 20 * entries;
        int numbers = tags.values().stream().mapToInt(values -> values.length).sum();
        ByteBuffer head = ByteBuffer.allocate(start + Long.BYTES * numbers + jpegTables.length)
                .order(order);
        ByteBuffer rest = head.duplicate().order(order).position(start);
        byte mark = (byte) (order == ByteOrder.BIG_ENDIAN ? 'M' : 'I');
        head.put(mark)
                .put(mark)
                .putShort((short) TIFF.BIGTIFF_MAGIC)
                .putShort((short) Long.BYTES)
                .putShort((short) 0);
        head.putLong(16).putLong(entries);
        tags.forEach((tag, values) -> {
            head.putShort(tag.shortValue()).putShort(TIFF.TYPE_LONG8).putLong(values.length);
            head.putLong(values.length == 1 ? values[0] : rest.position());
            Arrays.stream(values).forEach(rest::putLong);
        });
        if (jpegTables.length > 0) {
            head.putShort((short) TIFF.TAG_JPEG_TABLES)
                    .putShort(TIFF.TYPE_UNDEFINED)
                    .putLong(jpegTables.length);
            head.putLong(rest.position());
            rest.put(jpegTables);
        }
        return head.array();
    }

    private static Map<Integer, long[]> tags(TiffPage page, int plane) {
        Map<Integer, long[]> tags = new TreeMap<>();
        for (int tag : KEPT) {
            put(tags, tag, page.numbers(tag));
        }
        put(tags, TIFF.TAG_STRIP_BYTE_COUNTS, page.ofPlane(TIFF.TAG_STRIP_BYTE_COUNTS, plane));
        put(tags, TIFF.TAG_TILE_BYTE_COUNTS, page.ofPlane(TIFF.TAG_TILE_BYTE_COUNTS, plane));
        for (int tag : new int[] {TIFF.TAG_STRIP_OFFSETS, TIFF.TAG_TILE_OFFSETS}) {
            put(
                    tags,
                    tag,
                    Arrays.stream(page.ofPlane(tag, plane))
                            .map(at -> at + SHIFT)
                            .toArray());
        }
        int samples = page.samples() / page.planes();
        // JPEG compression needs to know the colours.
        if (samples == 1 || page.compression() != TiffPage.JPEG) {
            int shown = page.isPacked() ? 1 : samples;
            put(tags, TIFF.TAG_PHOTOMETRIC_INTERPRETATION, TiffPage.BLACK_IS_ZERO);
            put(tags, TIFF.TAG_SAMPLES_PER_PIXEL, shown);
            put(tags, TIFF.TAG_EXTRA_SAMPLES, new long[shown - 1]);
        }
        if (page.isPacked()) {
            // A row is shown as its bytes. A tile's row is whole bytes, as its width is a multiple of 16.
            put(tags, TIFF.TAG_BITS_PER_SAMPLE, Byte.SIZE);
            put(tags, TIFF.TAG_SAMPLE_FORMAT);
            for (int tag : new int[] {TIFF.TAG_IMAGE_WIDTH, TIFF.TAG_TILE_WIDTH}) {
                put(
                        tags,
                        tag,
                        Arrays.stream(page.numbers(tag))
                                .map(pixels -> (pixels * samples * page.bits() + 7) / Byte.SIZE)
                                .toArray());
            }
        }
        return tags;
    }

    /** Sets a tag, or removes it if there are no values. */
    private static void put(Map<Integer, long[]> tags, int tag, long... values) {
        tags.compute(tag, (key, old) -> values.length == 0 ? null : values);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        bitOffset = 0;
        int count = -1;
        if (streamPos >= SHIFT) {
            file.seek(streamPos - SHIFT);
            count = file.read(into, offset, length);
        } else if (streamPos < head.length) {
            count = (int) Math.min(length, head.length - streamPos);
            System.arraycopy(head, (int) streamPos, into, offset, count);
        }
        streamPos += Math.max(count, 0);
        return count;
    }

    /** So long a file also escapes the library's refusal of one that packs more than 512 to 1, as a blank page does. */
    @Override
    public long length() {
        try {
            return SHIFT + file.length();
        } catch (IOException e) {
            return -1;
        }
    }
}
