package fmc.image;

import fmc.api.data.Block;
import fmc.formats.ArraySheet;
import fmc.formats.Heading;
import fmc.formats.Limits;
import java.util.ArrayList;
import java.util.List;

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

    private static Heading heading(String place, List<String> bands, int height, int width) {
        Limits.check(place, 1, (long) height * width * bands.size());
        List<String> names = new ArrayList<>();
        for (int pixel = 0; pixel < height * width; pixel++) {
            for (String band : bands) {
                names.add(height * width == 1 ? band : band + "_" + pixel / width + "_" + pixel % width);
            }
        }
        return Heading.numbers(names);
    }

    @Override
    protected Block block(long first, int count) {
        int perFrame = (int) blocks(frames.get(0), height, width);
        int across = (frames.get(0).width() + width - 1) / width;
        float[] values = new float[count * heading.width()];
        int at = 0;
        for (int row = (int) first; row < first + count; row++) {
            Picture frame = frames.get(row / perFrame);
            List<Band> bands = frame.bands();
            int top = row % perFrame / across * height;
            int left = row % perFrame % across * width;
            for (int y = top; y < top + height; y++) {
                for (int x = left; x < left + width; x++) {
                    for (int b = 0; b < bands.size(); b++) {
                        values[at++] = (float)
                                bands.get(b).at(Math.min(x, frame.width() - 1), Math.min(y, frame.height() - 1));
                    }
                }
            }
        }
        return Block.of(first, count, heading.width(), values);
    }

    @Override
    public boolean sharesUnit() {
        return true;
    }
}
