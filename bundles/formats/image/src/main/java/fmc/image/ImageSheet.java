package fmc.image;

import fmc.api.data.Block;
import fmc.api.source.GridField;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ArraySheet;
import fmc.formats.sheet.SheetColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Frames of one size, cut into blocks of pixels in reading order, with a row for each block. */
final class ImageSheet extends ArraySheet {
    private final List<Picture> frames;
    private final int height;
    private final int width;

    ImageSheet(String place, List<Picture> frames, int height, int width) {
        super(
                place,
                frames.size() * blocks(frames.get(0), height, width),
                heading(place, frames.get(0).names(), height, width));
        this.frames = frames;
        this.height = height;
        this.width = width;
    }

    private static long blocks(Picture frame, int height, int width) {
        return (long) ((frame.width() + width - 1) / width) * ((frame.height() + height - 1) / height);
    }

    private static SheetColumns heading(String place, List<String> bands, int height, int width) {
        Limits.check(place, 1, (long) height * width * bands.size());
        List<String> names = new ArrayList<>();
        for (int pixel = 0; pixel < height * width; pixel++) {
            for (String band : bands) {
                names.add(height * width == 1 ? band : band + "_" + pixel / width + "_" + pixel % width);
            }
        }
        return SheetColumns.numbers(names);
    }

    @Override
    protected Block block(long first, int count) {
        Picture shape = frames.get(0);
        int perFrame = (int) blocks(shape, height, width);
        int across = (shape.width() + width - 1) / width;
        float[] values = new float[count * heading.width()];
        // Each step fills the blocks that lie side by side in one frame.
        for (int done = 0; done < count; ) {
            int row = (int) first + done;
            int left = row % perFrame % across;
            int blocks = Math.min(count - done, across - left);
            List<Band> bands = frames.get(row / perFrame).bands();
            for (int c = 0; c < heading.width(); c++) {
                Band.Values band = bands.get(c % bands.size()).values();
                int pixel = c / bands.size();
                int y = Math.min(row % perFrame / across * height + pixel / width, shape.height() - 1);
                int x = left * width + pixel % width;
                fill(values, done * heading.width() + c, blocks, band, x, y);
            }
            done += blocks;
        }
        return Block.of(first, count, heading.width(), values);
    }

    /** Fills one column of some rows, from a pixel and those that are whole blocks to its right. */
    private void fill(float[] values, int start, int rows, Band.Values band, int x, int y) {
        int last = frames.get(0).width() - 1;
        int stride = heading.width();
        for (int r = 0; r < rows; r++) {
            values[start + r * stride] = (float) band.at(Math.min(x + r * width, last), y);
        }
    }

    @Override
    public boolean sharesUnit() {
        return true;
    }

    /** A field for each band, if a row has several pixels. */
    @Override
    public List<GridField> fields() {
        List<String> bands = frames.get(0).names();
        List<GridField.Dimension> axes =
                List.of(new GridField.Dimension("y", height), new GridField.Dimension("x", width));
        return IntStream.range(0, height * width == 1 ? 0 : bands.size())
                .mapToObj(band -> new GridField(
                        bands.get(band),
                        axes,
                        IntStream.range(0, height * width)
                                .mapToObj(pixel -> names().get(pixel * bands.size() + band))
                                .toList()))
                .toList();
    }
}
