package fmc.image;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One decoded frame, with a name for each of its bands. */
record Picture(int width, int height, List<String> names, List<Band> bands) {
    private static final List<String> GREY = List.of("grey");
    private static final List<String> COLOURS = List.of("red", "green", "blue");

    /** A picture of one colour or of three, and of other bands, which go by their numbers. */
    static Picture of(int width, int height, List<Band> colours, List<Band> others) {
        List<Band> bands = Stream.concat(colours.stream(), others.stream()).toList();
        List<String> names = new ArrayList<>(colours.size() > 1 ? COLOURS : others.isEmpty() ? GREY : List.of());
        while (names.size() < bands.size()) {
            names.add("band" + (names.size() + 1));
        }
        return new Picture(width, height, names, bands);
    }

    /** The numbers that an image of integers stores. Its getRGB would round them, and apply a profile or a gamma curve. */
    static Picture of(BufferedImage image) {
        ColorModel model = image.getColorModel();
        Raster raster = image.getRaster();
        List<Band> colours = model instanceof IndexColorModel palette
                ? Band.coloured((x, y) -> raster.getSample(x, y, 0), Band.palette(palette))
                : IntStream.range(0, model.getNumColorComponents())
                        .mapToObj(band ->
                                Band.unsigned((x, y) -> raster.getSample(x, y, band), model.getComponentSize(band)))
                        .toList();
        boolean inks = model.getColorSpace().getType() == ColorSpace.TYPE_CMYK;
        return of(image.getWidth(), image.getHeight(), inks ? Band.underInks(colours) : colours, List.of());
    }

    /** Frames of one size as the bands of one picture. */
    static Picture stacked(List<Picture> frames) {
        List<String> names = new ArrayList<>();
        List<Band> bands = new ArrayList<>();
        for (int f = 0; f < frames.size(); f++) {
            for (String name : frames.get(f).names) {
                names.add("frame" + f + "_" + name);
            }
            bands.addAll(frames.get(f).bands);
        }
        return new Picture(frames.get(0).width, frames.get(0).height, names, bands);
    }

    /** The picture with white at 255. Unless it is given, white is each band's own. */
    Picture scaled(@Nullable Double white) {
        return new Picture(
                width,
                height,
                names,
                bands.stream()
                        .map(band -> band.scaled(white == null ? band.white() : white))
                        .toList());
    }

    /** The picture with one grey band in place of red, green and blue. */
    Picture greyed() {
        if (!names.containsAll(COLOURS)) {
            return this;
        }
        Band red = bands.get(0);
        Band green = bands.get(1);
        Band blue = bands.get(2);
        Band grey = new Band(
                (x, y) -> (299 * red.at(x, y) + 587 * green.at(x, y) + 114 * blue.at(x, y)) / 1000, red.white());
        return new Picture(
                width,
                height,
                Stream.concat(GREY.stream(), names.stream().skip(3)).toList(),
                Stream.concat(Stream.of(grey), bands.stream().skip(3)).toList());
    }

    boolean isLike(Picture other) {
        return width == other.width && height == other.height && names.equals(other.names);
    }
}
