package fmc.image;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import fmc.formats.cells.Cells;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The tags of the image at an index in a TIFF file. */
record TiffPage(int index, Directory tags) {
    // Photometric interpretations.
    static final int WHITE_IS_ZERO = 0;
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int INKS = 5;
    static final int YCBCR = 6;

    // Sample formats.
    static final int UNSIGNED = 1;
    static final int SIGNED = 2;
    static final int FLOAT = 3;

    // Compressions.
    static final int OLD_JPEG = 6;
    static final int JPEG = 7;

    private static final int PLANAR = 2;
    private static final int PREVIEW_OR_MASK = 0b101;
    private static final int GDAL_NODATA = 42_113;

    long[] numbers(int tag) {
        Entry entry = tags.getEntryById(tag);
        if (entry == null) {
            return new long[0];
        }
        Object value = entry.getValue();
        return value instanceof Number one
                ? new long[] {one.longValue()}
                : IntStream.range(0, Array.getLength(value))
                        .mapToLong(i -> Array.getLong(value, i))
                        .toArray();
    }

    /** One plane's share of a tag that has a number for each strip or tile. */
    long[] ofPlane(int tag, int plane) {
        long[] all = numbers(tag);
        int share = all.length / planes();
        return Arrays.copyOfRange(all, plane * share, (plane + 1) * share);
    }

    int number(int tag, int otherwise) {
        return Math.toIntExact(Arrays.stream(numbers(tag)).findFirst().orElse(otherwise));
    }

    String text(int tag) {
        Entry entry = tags.getEntryById(tag);
        return entry == null ? "" : Cells.trim(entry.getValueAsString());
    }

    int width() {
        return number(TIFF.TAG_IMAGE_WIDTH, 0);
    }

    int height() {
        return number(TIFF.TAG_IMAGE_HEIGHT, 0);
    }

    int samples() {
        return number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
    }

    int planes() {
        return number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == PLANAR ? samples() : 1;
    }

    int bits() {
        return number(TIFF.TAG_BITS_PER_SAMPLE, 1);
    }

    int format() {
        return number(TIFF.TAG_SAMPLE_FORMAT, UNSIGNED);
    }

    int compression() {
        return number(TIFF.TAG_COMPRESSION, 1);
    }

    int photometric() {
        return number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, samples() < 3 ? BLACK_IS_ZERO : RGB);
    }

    /** Whether its samples are integers of a size that Java's rasters do not hold, such as 12 or 64 bits. */
    boolean isPacked() {
        boolean held = bits() == 8 || bits() == 16 || bits() == 32 || (bits() == 1 && samples() == planes());
        return format() != FLOAT && !held;
    }

    /** Whether it is neither a smaller copy of another page, nor a mask for one. */
    boolean isFrame() {
        return index == 0 || (number(TIFF.TAG_SUBFILE_TYPE, 0) & PREVIEW_OR_MASK) == 0;
    }

    /** The value that a GeoTIFF stores for a missing one; NaN if it names none. */
    double gap() {
        double gap = Cells.isNumber(text(GDAL_NODATA)) ? Double.parseDouble(text(GDAL_NODATA)) : Double.NaN;
        return format() == FLOAT && bits() == Float.SIZE ? (float) gap : gap;
    }
}
