package fmc.image;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.files.DataFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads an image as rows of pixels or of blocks, in reading order, with a column for each colour or band. Transparency, colour profiles and orientation tags are ignored.")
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
        boolean grey,

        @Param(
                value =
                        "The stored value that is read as 255. By default it is the greatest unsigned integer of the file's size, while floats and signed integers stay as they are",
                otherwise = "null",
                above = 0)
        @Nullable
        Double white,

        @Param(value = "The one frame to read, from 0, in a file that holds several", otherwise = "null", min = 0)
        @Nullable
        Integer frame,

        @Param(
                value =
                        "How to read all the frames of such a file: as rows, one after another, or as columns of the same rows",
                otherwise = "null")
        @Nullable
        Frames frames)
        implements Source {
    /** What the frames of a stack or an animation become. */
    public enum Frames {
        ROWS,
        COLUMNS
    }

    public Image {
        if (block.isEmpty() || block.size() > 2) {
            throw new InputException("block", "give one number, or a height and a width");
        }
    }

    @Override
    public Sheet open(long seed) {
        DataFile file = new DataFile(path);
        List<Picture> pictures = ImageFile.frames(file, frame, frames != null).stream()
                .map(picture -> picture.scaled(white))
                .map(picture -> grey ? picture.greyed() : picture)
                .toList();
        Picture first = pictures.get(0);
        if (!pictures.stream().allMatch(first::isLike)) {
            throw file.fault("has frames of different sizes or colours; choose one with \"frame\", counted from 0");
        }
        return new ImageSheet(
                file.toString(),
                frames == Frames.COLUMNS ? List.of(Picture.stacked(pictures)) : pictures,
                whole ? first.height() : block.get(0),
                whole ? first.width() : block.get(block.size() - 1));
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "image",
            extensions = {"png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff"})
    public static final class Provider implements StageProvider {}
}
