package fmc.data.binary;

import fmc.api.InputException;
import fmc.formats.DataFile;
import fmc.formats.Limits;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** A decoded image. */
final class Picture {
    private static final long MOST_PIXELS = 200_000_000;

    private final BufferedImage image;

    /** What brings a stored grey value to 0-255; 0 if the image does not store such values. */
    private final double greyScale;

    private Picture(BufferedImage image) {
        this.image = image;
        ColorModel model = image.getColorModel();
        boolean integers =
                model.getTransferType() != DataBuffer.TYPE_FLOAT && model.getTransferType() != DataBuffer.TYPE_DOUBLE;
        double white = integers ? Math.pow(2, model.getComponentSize(0)) - 1 : 1;
        greyScale = model.getColorSpace().getType() == ColorSpace.TYPE_GRAY ? 255 / white : 0;
    }

    static Picture read(DataFile file) {
        try (ImageInputStream in = ImageIO.createImageInputStream(file.path().toFile())) {
            Iterator<ImageReader> readers = in == null ? Collections.emptyIterator() : ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw file.fault("cannot be read as a PNG, JPEG, GIF, BMP or TIFF image; save it as one");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(in, false, true);
                return new Picture(decode(reader, file));
            } finally {
                reader.dispose();
            }
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw file.fault("is a damaged image, or a kind that Java cannot decode (" + e.getMessage()
                    + "); save it again as PNG");
        }
    }

    private static BufferedImage decode(ImageReader reader, DataFile file) throws IOException {
        long pixels = (long) reader.getWidth(0) * reader.getHeight(0);
        if (pixels > MOST_PIXELS) {
            throw file.fault("claims " + pixels + " pixels; the limit is " + MOST_PIXELS);
        }
        int bits = reader.getImageTypes(0).next().getColorModel().getPixelSize();
        Limits.checkMemory(file.toString(), "the image", pixels * bits / Byte.SIZE, "cut it into smaller images");
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage image = reader.read(0);
        // The JPEG decoder only warns of a file that is cut short, and fills the rest with grey.
        if (warnings.stream().anyMatch(warning -> warning.matches("(?is).*(truncated|premature|corrupt).*"))) {
            throw new IOException(warnings.get(0));
        }
        return image;
    }

    int width() {
        return image.getWidth();
    }

    int height() {
        return image.getHeight();
    }

    boolean isGrey() {
        return greyScale > 0
                || (image.getColorModel() instanceof IndexColorModel palette
                        && IntStream.range(0, palette.getMapSize())
                                .allMatch(i -> palette.getRed(i) == palette.getGreen(i)
                                        && palette.getRed(i) == palette.getBlue(i)));
    }

    /** Copies a pixel as one grey value, or as red, green and blue. */
    void copy(int x, int y, int channels, float[] into, int at) {
        if (greyScale > 0) {
            // Not through getRGB, which would apply a gamma curve.
            into[at] = (float) (greyScale * image.getRaster().getSampleDouble(x, y, 0));
            return;
        }
        int rgb = image.getRGB(x, y);
        int red = (rgb >> 16) & 255;
        int green = (rgb >> 8) & 255;
        int blue = rgb & 255;
        if (channels == 1) {
            into[at] = (299 * red + 587 * green + 114 * blue) / 1000f;
        } else {
            into[at] = red;
            into[at + 1] = green;
            into[at + 2] = blue;
        }
    }
}
