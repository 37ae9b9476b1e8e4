package fmc.image;

import fmc.formats.files.DataFile;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;

/** A GIF file's frames as they are shown. The file holds only the patch that each paints over the one before. */
final class GifDecoder extends ImageDecoder {
    GifDecoder(DataFile file, ImageReader reader) {
        super(file, reader);
    }

    @Override
    int count() throws IOException {
        return reader.getNumImages(true);
    }

    @Override
    protected List<Picture> decode(int from, int to) throws IOException {
        IIOMetadata whole = reader.getStreamMetadata();
        Rectangle screen = new Rectangle(
                        number(whole, "LogicalScreenDescriptor", "logicalScreenWidth"),
                        number(whole, "LogicalScreenDescriptor", "logicalScreenHeight"))
                .union(patch(0));
        for (int f = 0; f < to; f++) {
            Rectangle painted = screen.union(patch(f));
            reserve(painted.width, painted.height, Integer.SIZE);
        }
        List<int[]> shown = new ArrayList<>();
        int[] under = new int[screen.width * screen.height];
        boolean grey = true;
        for (int f = 0; f < to; f++) {
            BufferedImage image = reader.read(f);
            IndexColorModel palette = (IndexColorModel) image.getColorModel();
            grey &= Band.isGrey(Band.palette(palette));
            int clear = palette.getTransparentPixel();
            int background =
                    palette.getRGB(clear >= 0 ? clear : number(whole, "GlobalColorTable", "backgroundColorIndex"));
            if (f == 0) {
                Arrays.fill(under, background);
            }
            int[] frame = under.clone();
            String disposal = text(reader.getImageMetadata(f), "GraphicControlExtension", "disposalMethod");
            boolean erased = disposal.equals("restoreToBackgroundColor");
            boolean kept = !erased && (f == 0 || !disposal.equals("restoreToPrevious"));
            Rectangle patch = patch(f).intersection(screen);
            for (int y = 0; y < patch.height; y++) {
                for (int x = 0; x < patch.width; x++) {
                    int at = (patch.y + y) * screen.width + patch.x + x;
                    int index = image.getRaster().getSample(x, y, 0);
                    frame[at] = index == clear ? under[at] : palette.getRGB(index);
                    under[at] = kept ? frame[at] : erased ? background : under[at];
                }
            }
            shown.add(frame);
        }
        List<Picture> frames = new ArrayList<>();
        for (int[] frame : shown.subList(from, to)) {
            List<Band> colours = Band.packed((x, y) -> frame[y * screen.width + x], grey);
            frames.add(Picture.of(screen.width, screen.height, colours, List.of()));
        }
        return frames;
    }

    private Rectangle patch(int frame) throws IOException {
        IIOMetadata metadata = reader.getImageMetadata(frame);
        return new Rectangle(
                number(metadata, "ImageDescriptor", "imageLeftPosition"),
                number(metadata, "ImageDescriptor", "imageTopPosition"),
                reader.getWidth(frame),
                reader.getHeight(frame));
    }

    /** 0 if the file does not say. */
    private static int number(IIOMetadata metadata, String element, String attribute) {
        return Integer.parseInt("0" + text(metadata, element, attribute));
    }

    private static String text(IIOMetadata metadata, String element, String attribute) {
        IIOMetadataNode root = (IIOMetadataNode) metadata.getAsTree(metadata.getNativeMetadataFormatName());
        return root.getElementsByTagName(element).item(0) instanceof IIOMetadataNode node
                ? node.getAttribute(attribute)
                : "";
    }
}
