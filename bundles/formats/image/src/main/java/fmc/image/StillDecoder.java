package fmc.image;

import fmc.formats.files.DataFile;
import java.awt.color.ColorSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;

/** A PNG, JPEG or BMP file. Any further images in a JPEG file are previews, and no frames. */
final class StillDecoder extends ImageDecoder {
    private static final int PNG_SIGNATURE = 8;

    /** A PNG chunk's length, type and checksum. */
    private static final int CHUNK_FRAME = 12;

    StillDecoder(DataFile file, ImageReader reader) {
        super(file, reader);
    }

    /** An animated PNG gives its number of frames in a chunk before its pixels. */
    @Override
    int count() throws IOException {
        for (long at = PNG_SIGNATURE; reader.getFormatName().equalsIgnoreCase("png"); ) {
            ByteBuffer chunk = file.bytes(at, CHUNK_FRAME);
            String type = StandardCharsets.US_ASCII.decode(chunk.slice(4, 4)).toString();
            if (type.equals("acTL")) {
                return Math.max(1, chunk.getInt(8));
            }
            if (type.equals("IDAT")) {
                break;
            }
            at += CHUNK_FRAME + Integer.toUnsignedLong(chunk.getInt(0));
        }
        return 1;
    }

    @Override
    protected List<Picture> decode(int from, int to) throws IOException {
        if (to > 1) {
            throw file.fault("is an animated PNG, of which only the first frame can be read; set \"frame\" to 0,"
                    + " or save it as TIFF");
        }
        ImageTypeSpecifier type = storedType();
        reserve(reader.getWidth(0), reader.getHeight(0), type.getColorModel().getPixelSize());
        ImageReadParam wanted = reader.getDefaultReadParam();
        wanted.setDestinationType(type);
        return List.of(Picture.of(reader.read(0, wanted)));
    }

    /** The JPEG decoder converts colours unless it is asked for those of the file's own profile. */
    private ImageTypeSpecifier storedType() throws IOException {
        Iterator<ImageTypeSpecifier> types = reader.getImageTypes(0);
        ImageTypeSpecifier usual = types.next();
        while (types.hasNext() && usual.getColorModel().getColorSpace().isCS_sRGB()) {
            ImageTypeSpecifier type = types.next();
            ColorSpace space = type.getColorModel().getColorSpace();
            if (space.getType() == ColorSpace.TYPE_RGB && !space.isCS_sRGB()) {
                return type;
            }
        }
        return usual;
    }
}
