package fmc.data.binary;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Block;
import fmc.api.source.GridField;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.arrays.Npy;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ArraySheet;
import fmc.formats.sheet.SheetColumns;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a NumPy array of real numbers or integers. The first axis counts rows; the others are flattened into columns, and the model keeps their shape.")
public record NpySource(@Param("The file") Path path) implements Source {
    @Override
    public Sheet open(long seed) {
        DataFile file = new DataFile(path);
        Npy header = file.stream(in -> Npy.header(in, file.toString()));
        int width = header.columns();
        int size = header.type().bytes();
        Limits.check(file.toString(), header.rows(), width);
        file.require(header.offset() + (double) header.rows() * width * size);
        return new ArraySheet(file.toString(), header.rows(), SheetColumns.numbers(width)) {
            @Override
            protected Block block(long first, int count) {
                if (!header.fortran()) {
                    ByteBuffer bytes = file.bytes(header.offset() + first * width * size, count * width * size);
                    return StoredNumbers.rowMajor(first, count, width, header.type(), bytes.order(header.order()), 0);
                }
                ByteBuffer columns = file.seek(in -> {
                    byte[] bytes = new byte[count * width * size];
                    for (int c = 0; c < width; c++) {
                        in.seek(header.offset() + header.index(first, c) * size);
                        in.readFully(bytes, c * count * size, count * size);
                    }
                    return ByteBuffer.wrap(bytes).order(header.order());
                });
                return StoredNumbers.strided(first, count, width, header.type(), columns, 1, count);
            }

            @Override
            public boolean sharesUnit() {
                return true;
            }

            @Override
            public List<GridField> fields() {
                return fieldsOf(header.shape(), names());
            }
        };
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "npy",
            extensions = {"npy"})
    public static final class Provider implements StageProvider {}
}
