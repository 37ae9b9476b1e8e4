package fmc.netcdf.anndata;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import fmc.formats.sparse.MatrixSheet;
import fmc.netcdf.hdf5.Hdf5File;
import fmc.netcdf.hdf5.Hdf5Group;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a matrix of an AnnData file, dense or sparse, with the names in var. The index of obs is the id, and its columns can be the label or the weight.")
public record AnnData(
        @Param("The file") Path path,

        @Param(value = "Which matrix: X, raw/X, or one such as layers/counts or obsm/X_pca", otherwise = "\"X\"")
        String matrix)
        implements Source {
    private static final List<String> HOLDERS = List.of("layers", "obsm", "raw");

    @Override
    public Sheet open(long seed) {
        DataFile file = new DataFile(path);
        return read(file, root -> {
            String[] place = find(file, root).split("/", 2);
            String holder = place.length == 1 ? "" : place[0];
            String name = place[place.length - 1];
            Hdf5Group parent = holder.isEmpty() ? root : root.group(holder).orElseThrow();
            AnnMatrix stored = AnnMatrix.in(file, parent, name).orElseThrow();
            Optional<List<String>> names = holder.equals("obsm")
                    ? Optional.of(IntStream.range(0, stored.width())
                            .mapToObj(c -> name + "." + c)
                            .toList())
                    : (holder.equals("raw") ? parent : root)
                            .group("var")
                            .map(AnnFrame::new)
                            .map(frame -> Stream.of(sized(file, frame.cells(frame.index()), stored.width()))
                                    .map(Cells::text)
                                    .toList());
            return new MatrixSheet(
                    file.toString(),
                    names.map(SheetColumns::numbers).orElseGet(() -> SheetColumns.numbers(stored.width())),
                    stored.sparse(),
                    stored.feed(),
                    root.group("obs")
                            .map(obs -> annotations(file, new AnnFrame(obs), stored.rows()))
                            .orElse(List.of()),
                    root.dataset("obs").isEmpty()
                            ? List.of()
                            : List.of(
                                    file
                                            + " is from before AnnData 0.7, so its names are not read; write it again with anndata"));
        });
    }

    private static <T> T read(DataFile file, Function<Hdf5Group, T> reading) {
        return file.seek(in -> Hdf5File.orDamaged(
                file, "write it again with anndata", () -> reading.apply(Hdf5File.root(file, in.getChannel()))));
    }

    /** The path of the matrix that is asked for. Its name alone is enough, if only one has that name. */
    private String find(DataFile file, Hdf5Group root) {
        List<String> all = new ArrayList<>(AnnMatrix.isIn(root, "X") ? List.of("X") : List.of());
        for (String holder : HOLDERS) {
            root.group(holder)
                    .ifPresent(group -> group.names().stream()
                            .filter(name -> AnnMatrix.isIn(group, name))
                            .forEach(name -> all.add(holder + "/" + name)));
        }
        List<String> found = all.contains(matrix)
                ? List.of(matrix)
                : all.stream()
                        .filter(own -> own.endsWith("/" + matrix) && !matrix.equals("X"))
                        .toList();
        if (found.size() != 1) {
            throw file.fault(
                    all.isEmpty()
                            ? "holds no matrix of numbers that AnnData wrote; write it with anndata's write_h5ad"
                            : "has " + (found.isEmpty() ? "no matrix " : "several matrices called ")
                                    + Cells.show(matrix) + "; set data.matrix to one of " + String.join(", ", all));
        }
        return found.get(0);
    }

    private static List<MatrixSheet.Annotation> annotations(DataFile file, AnnFrame obs, long rows) {
        return Stream.concat(Stream.of(obs.index()), obs.columns().stream())
                .map(name -> new MatrixSheet.Annotation(
                        name.equals("_index") ? "obs_names" : name,
                        name.equals(obs.index())
                                ? ColumnRole.ID
                                : obs.holdsNumbers(name) ? ColumnRole.AUXILIARY : ColumnRole.TEXT,
                        () -> read(
                                file,
                                root -> sized(
                                        file, new AnnFrame(root.group("obs").orElseThrow()).cells(name), rows))))
                .toList();
    }

    private static String[] sized(DataFile file, String[] cells, long count) {
        if (cells.length != count) {
            throw file.fault("has " + cells.length + " names or annotations where its matrix needs " + count
                    + "; write it again with anndata");
        }
        return cells;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "h5ad",
            extensions = {"h5ad"})
    public static final class Provider implements StageProvider {}
}
