package fmc.image;

import java.awt.image.IndexColorModel;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One number for each pixel of an image.
 *
 * @param white the stored value of full brightness
 */
record Band(Values values, double white) {
    static final int WHITE = 255;

    @FunctionalInterface
    interface Values {
        double at(int x, int y);
    }

    /** Integers without a sign, of which the greatest is white. */
    static Band unsigned(Values values, int bits) {
        return new Band(values, Math.pow(2, bits) - 1);
    }

    /** The colours that a palette gives to indices: grey if it has no others, or else red, green and blue. */
    static List<Band> coloured(Values indices, int[] palette) {
        return packed((x, y) -> palette[(int) indices.at(x, y)], isGrey(palette));
    }

    /** The bytes of colours that are given as 0xRRGGBB. */
    static List<Band> packed(Values colours, boolean grey) {
        return (grey ? Stream.of(0) : Stream.of(16, 8, 0))
                .map(shift -> new Band((x, y) -> (int) colours.at(x, y) >> shift & WHITE, WHITE))
                .toList();
    }

    static boolean isGrey(int[] palette) {
        return Arrays.stream(palette).allMatch(colour -> (colour & 0xFFFFFF) == (colour & WHITE) * 0x010101);
    }

    /** The colour of every index that a pixel can hold. */
    static int[] palette(IndexColorModel model) {
        return IntStream.range(0, 1 << model.getPixelSize()).map(model::getRGB).toArray();
    }

    /** The red, green and blue that cyan, magenta, yellow and black leave: red = (1 − cyan)(1 − black). */
    static List<Band> underInks(List<Band> inks) {
        Band black = inks.get(3);
        return inks.subList(0, 3).stream()
                .map(ink -> new Band(
                        (x, y) -> Math.rint((ink.white - ink.at(x, y)) * (1 - black.at(x, y) / black.white)),
                        ink.white))
                .toList();
    }

    double at(int x, int y) {
        return values.at(x, y);
    }

    Band map(DoubleUnaryOperator change) {
        return new Band((x, y) -> change.applyAsDouble(values.at(x, y)), white);
    }

    /** The values on a scale where the given one is 255. Fewer than 8 bits become whole bytes, as they are shown. */
    Band scaled(double brightest) {
        double factor = WHITE / brightest;
        Band scaled = new Band(factor == 1 ? values : (x, y) -> factor * values.at(x, y), WHITE);
        return brightest == white && white < WHITE ? scaled.map(Math::rint) : scaled;
    }

    /** The colour before it was multiplied by its opacity. */
    Band over(Band alpha) {
        return new Band(
                (x, y) -> alpha.at(x, y) == 0
                        ? 0
                        : Math.min(white, Math.floor(values.at(x, y) * alpha.white / alpha.at(x, y) + 0.5)),
                white);
    }
}
