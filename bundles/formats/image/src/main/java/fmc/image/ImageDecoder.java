package fmc.image;

import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageReader;

/** The frames of an open image file. Their sizes are checked before memory is set aside. */
abstract class ImageDecoder {
    private static final long MOST_PIXELS = 200_000_000;

    protected final DataFile file;
    protected final ImageReader reader;
    private final List<String> damage = new ArrayList<>();
    private long pixels;
    private long bytes;

    ImageDecoder(DataFile file, ImageReader reader) {
        this.file = file;
        this.reader = reader;
        // The JPEG decoder only warns of a file that is cut short, and fills the rest with grey.
        reader.addIIOReadWarningListener((source, warning) -> {
            if (warning.matches("(?is).*(truncated|premature|corrupt).*")) {
                damage.add(warning);
            }
        });
    }

    abstract int count() throws IOException;

    protected abstract List<Picture> decode(int from, int to) throws IOException;

    /** The frames from one index up to another. */
    final List<Picture> read(int from, int to) throws IOException {
        List<Picture> frames = decode(from, to);
        if (!damage.isEmpty()) {
            throw new IOException(damage.get(0));
        }
        return frames;
    }

    /** Counts a frame that is about to be decoded towards the limits. */
    protected final void reserve(long width, long height, long bitsPerPixel) {
        pixels = Math.addExact(pixels, Math.multiplyExact(width, height));
        if (pixels > MOST_PIXELS) {
            throw file.fault("claims " + pixels + " pixels or more; the limit is " + MOST_PIXELS);
        }
        bytes += width * height * bitsPerPixel / Byte.SIZE;
        Limits.checkMemory(file.toString(), "the image", bytes, "cut it into smaller images");
    }
}
