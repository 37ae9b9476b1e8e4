package fmc.image;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.plugins.tiff.BigTIFFImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import fmc.formats.files.DataFile;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.stream.ImageInputStream;

/** The pages of a TIFF file. The library gives the stored samples, and a page's tags say what they mean. */
final class TiffDecoder extends ImageDecoder {
    // Kinds of extra sample.
    private static final int OTHER_BAND = 0;
    private static final int PREMULTIPLIED_ALPHA = 1;
    private static final int ALPHA = 2;

    private static final int IMAGE_DEPTH = 32_997;

    /** How ImageJ and tifffile describe a stack, which they may store behind the tags of its first frame alone. */
    private static final Pattern STACK = Pattern.compile("(?s)^ImageJ=.*\\nimages=(?!1\\b)|\"truncated\": true");

    private final ImageInputStream in;
    private final List<TiffPage> pages;

    TiffDecoder(DataFile file, ImageInputStream in) throws IOException {
        super(file, new TIFFImageReaderSpi().createReaderInstance(null));
        this.in = in;
        CompoundDirectory all = (CompoundDirectory) new TIFFReader().read(in);
        pages = IntStream.range(0, all.directoryCount())
                .mapToObj(index -> new TiffPage(index, all.getDirectory(index)))
                .filter(TiffPage::isFrame)
                .toList();
    }

    static boolean recognises(ImageInputStream in) throws IOException {
        return new TIFFImageReaderSpi().canDecodeInput(in) || new BigTIFFImageReaderSpi().canDecodeInput(in);
    }

    @Override
    int count() {
        return pages.size();
    }

    @Override
    protected List<Picture> decode(int from, int to) throws IOException {
        for (TiffPage page : pages.subList(from, to)) {
            check(page);
        }
        List<Picture> frames = new ArrayList<>();
        for (TiffPage page : pages.subList(from, to)) {
            boolean converted = page.photometric() >= TiffPage.YCBCR || page.compression() == TiffPage.OLD_JPEG;
            frames.add(converted ? converted(page) : stored(page));
        }
        return frames;
    }

    private void check(TiffPage page) throws IOException {
        if (page.number(IMAGE_DEPTH, 1) > 1 || isUnpagedStack(page)) {
            throw file.fault("holds a stack in a single page; save it with a page for each frame");
        }
        if (page.format() > TiffPage.FLOAT
                || (page.bits() > Short.SIZE && page.bits() != Integer.SIZE && page.bits() != Long.SIZE)
                || Arrays.stream(page.numbers(TIFF.TAG_BITS_PER_SAMPLE)).anyMatch(bits -> bits != page.bits())
                || (page.isPacked() && page.number(TIFF.TAG_PREDICTOR, 1) > 1)) {
            throw new IOException("its samples are complex, or of an unusual size");
        }
        // The library makes each raster twice.
        reserve(
                Math.max(page.width(), page.number(TIFF.TAG_TILE_WIDTH, 0)),
                page.height(),
                2L * page.samples() * page.bits());
    }

    /** A frame that was cut from a stack may keep the stack's description, but not its length. */
    private boolean isUnpagedStack(TiffPage page) {
        return pages.size() == 1
                && STACK.matcher(page.text(TIFF.TAG_IMAGE_DESCRIPTION)).find()
                && file.size() >= 2.0 * page.width() * page.height() * page.samples() * page.bits() / Byte.SIZE;
    }

    /** YCbCr and Lab, as the library converts them to red, green and blue. */
    private Picture converted(TiffPage page) throws IOException {
        if (!in.equals(reader.getInput())) {
            in.seek(0);
            reader.setInput(in);
        }
        return Picture.of(reader.read(page.index()));
    }

    private Picture stored(TiffPage page) throws IOException {
        List<Band> bands = bands(page);
        int kind = page.photometric();
        int count = kind == TiffPage.INKS ? 4 : kind == TiffPage.RGB ? 3 : 1;
        List<Band> colours = new ArrayList<>(bands.subList(0, count));
        List<Band> others = new ArrayList<>();
        boolean unsigned = page.format() == TiffPage.UNSIGNED;
        long[] extras = page.numbers(TIFF.TAG_EXTRA_SAMPLES);
        for (int e = 0; count + e < bands.size(); e++) {
            Band band = bands.get(count + e);
            long use = e < extras.length ? extras[e] : kind == TiffPage.RGB && bands.size() == 4 ? ALPHA : OTHER_BAND;
            if (use == OTHER_BAND) {
                others.add(band);
            } else if (use == PREMULTIPLIED_ALPHA && unsigned) {
                colours.replaceAll(colour -> colour.over(band));
            }
        }
        if (kind == TiffPage.WHITE_IS_ZERO && unsigned) {
            colours.replaceAll(grey -> grey.map(value -> grey.white() - value));
        }
        return Picture.of(
                page.width(),
                page.height(),
                switch (kind) {
                    case TiffPage.INKS -> Band.underInks(colours);
                    case TiffPage.PALETTE -> Band.coloured(colours.get(0).values(), palette(page));
                    default -> colours;
                },
                others);
    }

    /** A colour map has all its reds, then its greens, then its blues, in 16 bits; old writers use only the low 8. */
    private static int[] palette(TiffPage page) {
        long[] map = page.numbers(TIFF.TAG_COLOR_MAP);
        int shift = Arrays.stream(map).allMatch(level -> level <= Band.WHITE) ? 0 : Byte.SIZE;
        int size = map.length / 3;
        return IntStream.range(0, 1 << Math.min(page.bits(), Short.SIZE))
                .map(i -> (int) (map[i] >> shift << 16 | map[size + i] >> shift << 8 | map[2 * size + i] >> shift))
                .toArray();
    }

    private List<Band> bands(TiffPage page) throws IOException {
        List<Band> bands = new ArrayList<>();
        for (int plane = 0; plane < page.planes(); plane++) {
            reader.setInput(new PlainTiff(in, page, plane));
            Raster raster = reader.readRaster(0, null);
            for (int sample = 0; sample < page.samples() / page.planes(); sample++) {
                Band.Values values = values(page, raster, sample);
                // Floats and signed integers are measurements with no white of their own, so they stay as they are.
                Band band = page.format() == TiffPage.UNSIGNED
                        ? Band.unsigned(values, page.bits())
                        : new Band(values, Band.WHITE);
                double gap = page.gap();
                // In a picture of bytes, the value that marks a gap is also a colour.
                boolean whole = Double.isNaN(gap) || page.bits() <= Byte.SIZE;
                bands.add(whole ? band : band.map(value -> value == gap ? Double.NaN : value));
            }
        }
        return bands;
    }

    private Band.Values values(TiffPage page, Raster raster, int sample) {
        if (page.format() == TiffPage.FLOAT) {
            return (x, y) -> raster.getSampleDouble(x, y, sample);
        }
        int bits = page.bits();
        int spare = Long.SIZE - bits;
        long samples = page.samples() / page.planes();
        boolean packed = page.isPacked();
        boolean swapped = bits == Long.SIZE && in.getByteOrder() == ByteOrder.LITTLE_ENDIAN;
        boolean signed = page.format() == TiffPage.SIGNED;
        return (x, y) -> {
            long stored =
                    packed ? bits(raster, (x * samples + sample) * bits, y, bits) : raster.getSample(x, y, sample);
            long high = swapped ? Long.reverseBytes(stored) : stored << spare;
            long value = signed ? high >> spare : high >>> spare;
            return signed || value >= 0 ? (double) value : (double) value + 0x1p64;
        };
    }

    /** Some bits from a row of bytes, the highest first. */
    private static long bits(Raster bytes, long from, int y, int count) {
        long value = 0;
        for (long at = from; at < from + count; at++) {
            value = value << 1 | (bytes.getSample((int) (at / Byte.SIZE), y, 0) >> (7 - at % Byte.SIZE) & 1);
        }
        return value;
    }
}
