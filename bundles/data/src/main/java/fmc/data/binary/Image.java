package fmc.data.binary;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Block;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.ArraySheet;
import fmc.formats.DataFile;
import fmc.formats.Heading;
import fmc.formats.Limits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads an image as rows of pixels or of blocks, in reading order, with values from 0 to 255. Transparency is ignored.")
public record Image(
        @Param("The file: PNG, JPEG, GIF, BMP or TIFF") Path path,

        @Param(
                value =
                        "A block's height and width in pixels, or one number for both; blocks at the edges repeat the last pixel",
                otherwise = "1",
                min = 1,
                max = 4096)
        List<Integer> block,

        @Param(value = "Whether the whole image is one row, whatever the block", otherwise = "false")
        boolean whole,

        @Param(value = "Whether to turn colour into one grey value, 0.299 R + 0.587 G + 0.114 B", otherwise = "false")
        boolean grey)
        implements Source {
    public Image {
        if (block.isEmpty() || block.size() > 2) {
            throw new InputException("block", "give one number, or a height and a width");
        }
    }

    @Override
    public Sheet open(long seed) {
        DataFile file = new DataFile(path);
        Picture picture = Picture.read(file);
        int height = whole ? picture.height() : block.get(0);
        int width = whole ? picture.width() : block.get(block.size() - 1);
        List<String> channels = grey || picture.isGrey() ? List.of("grey") : List.of("red", "green", "blue");
        int across = (picture.width() + width - 1) / width;
        long rows = (long) across * ((picture.height() + height - 1) / height);
        Limits.check(file.toString(), rows, (long) height * width * channels.size());
        return new ArraySheet(file.toString(), rows, Heading.numbers(names(height, width, channels))) {
            @Override
            protected Block block(long first, int count) {
                float[] values = new float[count * heading.width()];
                int at = 0;
                for (long row = first; row < first + count; row++) {
                    for (int pixel = 0; pixel < height * width; pixel++) {
                        int y = Math.min((int) (row / across) * height + pixel / width, picture.height() - 1);
                        int x = Math.min((int) (row % across) * width + pixel % width, picture.width() - 1);
                        picture.copy(x, y, channels.size(), values, at);
                        at += channels.size();
                    }
                }
                return Block.of(first, count, heading.width(), values);
            }

            @Override
            public boolean sharesUnit() {
                return true;
            }
        };
    }

    private static List<String> names(int height, int width, List<String> channels) {
        List<String> names = new ArrayList<>();
        for (int pixel = 0; pixel < height * width; pixel++) {
            for (String channel : channels) {
                names.add(height * width == 1 ? channel : channel + "_" + pixel / width + "_" + pixel % width);
            }
        }
        return names;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "image",
            extensions = {"png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff"})
    public static final class Provider implements StageProvider {}
}
