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
import fmc.formats.arrays.NumberType;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ArraySheet;
import fmc.formats.sheet.SheetColumns;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

@Description("Reads a TEXMEX .fvecs file: each vector is its length and then its float32 values.")
public record Fvecs(@Param("The file") Path path) implements Source {
    @Override
    public Sheet open(long seed) {
        DataFile file = new DataFile(path);
        int width = file.bytes(0, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
        long stride = (width + 1L) * Float.BYTES;
        if (width < 1 || width > Limits.COLUMNS || file.size() % stride != 0) {
            throw file.fault("is not a whole number of vectors of the length that it starts with, " + width
                    + "; it is cut short or not a .fvecs file");
        }
        return new ArraySheet(file.toString(), file.size() / stride, SheetColumns.numbers(width)) {
            @Override
            protected Block block(long first, int count) {
                ByteBuffer bytes =
                        file.bytes(first * stride, (int) (count * stride)).order(ByteOrder.LITTLE_ENDIAN);
                for (int r = 0; r < count; r++) {
                    int length = bytes.getInt((int) (r * stride));
                    if (length != width) {
                        throw new InputException(
                                file + ", row " + (first + r + 1),
                                "claims " + length + " values, but the first has " + width
                                        + "; give vectors of one length");
                    }
                }
                return StoredNumbers.rowMajor(first, count, width, NumberType.F4, bytes, 1);
            }

            @Override
            public boolean sharesUnit() {
                return true;
            }
        };
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "fvecs",
            extensions = {"fvecs"})
    public static final class Provider implements StageProvider {}
}
