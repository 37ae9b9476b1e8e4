package fmc.image;

import fmc.api.InputException;
import fmc.formats.files.DataFile;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** Opens an image with the decoder that its first bytes call for. */
final class ImageFile {
    private ImageFile() {}

    /** The chosen frame, or else every frame, provided that there is only one or that several are wanted. */
    static List<Picture> frames(DataFile file, @Nullable Integer chosen, boolean several) {
        try (ImageInputStream in = new FileImageInputStream(file.path().toFile())) {
            ImageDecoder decoder = decoder(file, in);
            try {
                int count = decoder.count();
                if (chosen != null && chosen >= count) {
                    throw file.fault("has no frame " + chosen + "; set \"frame\" to at most " + (count - 1));
                }
                if (chosen == null && count > 1 && !several) {
                    throw file.fault("holds " + count + " frames; set \"frames\" to \"rows\" to read one after"
                            + " another, or to \"columns\" if they are channels, or choose one with \"frame\","
                            + " counted from 0");
                }
                return chosen == null ? decoder.read(0, Math.max(1, count)) : decoder.read(chosen, chosen + 1);
            } finally {
                decoder.reader.dispose();
            }
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw file.fault("is a damaged image, or a kind that cannot be decoded ("
                    + (e.getMessage() == null ? "it ends too soon" : e.getMessage())
                    + "); save it again as PNG, or as TIFF with LZW or Deflate compression");
        }
    }

    private static ImageDecoder decoder(DataFile file, ImageInputStream in) throws IOException {
        if (TiffDecoder.recognises(in)) {
            return new TiffDecoder(file, in);
        }
        Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
        if (!readers.hasNext()) {
            throw file.fault("cannot be read as a PNG, JPEG, GIF, BMP or TIFF image; save it as one");
        }
        ImageReader reader = readers.next();
        boolean gif = reader.getFormatName().equalsIgnoreCase("gif");
        reader.setInput(in, false, !gif);
        return gif ? new GifDecoder(file, reader) : new StillDecoder(file, reader);
    }
}
