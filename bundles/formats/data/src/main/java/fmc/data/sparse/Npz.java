package fmc.data.sparse;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Feed;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.arrays.Npy;
import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sparse.CompressedMatrix;
import fmc.formats.sparse.MatrixSheet;
import fmc.formats.sparse.NumberStream;
import fmc.formats.sparse.ScatteredEntries;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a sparse matrix that scipy.sparse.save_npz wrote, in the layout CSR, CSC or COO. The rows stay sparse.")
public record Npz(@Param("The file") Path path) implements Source {
    private static final int STEP = 1 << 15;

    @Override
    public Sheet open(long seed) {
        DataFile file = new DataFile(path);
        return NpzArchive.read(file, archive -> {
            String layout = archive.word("format");
            if (archive.header("shape").rows() != 2) {
                throw file.fault("is not a matrix; give the array two dimensions, with a row for each item");
            }
            double[] shape = archive.numbers("shape", 0).next(2);
            long rows = (long) shape[0];
            Limits.checkSparse(file.toString(), rows, (long) shape[1]);
            int width = (int) shape[1];
            Npy values = archive.header("data");
            boolean float32 = values.type().fitsFloat();
            Feed matrix = switch (layout) {
                case "csr", "csc" ->
                    new CompressedMatrix(file.toString(), rows, width, layout.equals("csr"), values.rows(), float32)
                            .feed(reading -> NpzArchive.read(file, again -> compressed(again, reading)));
                case "coo" ->
                    new ScatteredEntries(file.toString(), rows, width, values.rows(), float32)
                            .feed(sink -> NpzArchive.read(file, again -> coordinates(again, sink)));
                default -> throw file.fault("has the layout " + Cells.show(layout) + "; save matrix.tocsr() instead");
            };
            return new MatrixSheet(file.toString(), width, matrix);
        });
    }

    private static boolean compressed(NpzArchive archive, CompressedMatrix.Reading reading) throws IOException {
        reading.from(new CompressedMatrix.Streams(
                archive.numbers("indptr", 0), archive.numbers("indices", 0), archive.numbers("data", 0)));
        return true;
    }

    /** The entries' rows and columns are two arrays, or the two rows of one. */
    private static boolean coordinates(NpzArchive archive, ScatteredEntries.Sink sink) throws IOException {
        long count = archive.header("data").rows();
        boolean joined = archive.has("coords");
        NumberStream rows = archive.numbers(joined ? "coords" : "row", 0);
        NumberStream columns = joined ? archive.numbers("coords", count) : archive.numbers("col", 0);
        NumberStream values = archive.numbers("data", 0);
        for (long done = 0; done < count; done += STEP) {
            int more = (int) Math.min(STEP, count - done);
            double[] someRows = rows.next(more);
            double[] someColumns = columns.next(more);
            double[] someValues = values.next(more);
            for (int i = 0; i < more; i++) {
                sink.add((long) someRows[i], (long) someColumns[i], someValues[i]);
            }
        }
        return true;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "npz",
            extensions = {"npz"})
    public static final class Provider implements StageProvider {}
}
