package fmc.netcdf.anndata;

import fmc.netcdf.hdf5.Hdf5Dataset;
import fmc.netcdf.hdf5.Hdf5Group;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A data frame as AnnData stores it: a group with an index and some columns, each of which is an array or a group of arrays. */
record AnnFrame(Hdf5Group frame) {
    /** The name of the column that names the rows. */
    String index() {
        return frame.attribute("_index").stream().findFirst().orElse("_index");
    }

    /** The other columns that can be read, in order. */
    List<String> columns() {
        return frame.attribute("column-order").stream()
                .filter(name -> !name.equals(index()) && stored(name).isPresent())
                .toList();
    }

    /** The array with a value, or a category's number, for each row. */
    private Optional<Hdf5Dataset> stored(String name) {
        return frame.dataset(name)
                .or(() -> frame.group(name)
                        .flatMap(parts -> parts.dataset("codes").or(() -> parts.dataset("values"))));
    }

    /** Before AnnData 0.8, all the categories were in one group. */
    private Optional<Hdf5Dataset> categories(String name) {
        return frame.group(name)
                .flatMap(parts -> parts.dataset("categories")
                        .or(() -> parts.group("categories").flatMap(nullable -> nullable.dataset("values"))))
                .or(() -> frame.group("__categories").flatMap(all -> all.dataset(name)));
    }

    /** Truth values count as the numbers 1 and 0, so that a flag is not taken for the rows' class. */
    boolean holdsNumbers(String name) {
        Hdf5Dataset values = stored(name).orElseThrow();
        return categories(name).isEmpty() && (values.type() != null || values.isBoolean());
    }

    /** A column's cells, which are empty where they are missing. */
    String[] cells(String name) {
        Hdf5Dataset values = stored(name).orElseThrow();
        String[] cells = values.texts();
        if (values.isBoolean()) {
            Arrays.setAll(cells, r -> cells[r].equals("TRUE") ? "1" : "0");
        }
        categories(name)
                .map(Hdf5Dataset::texts)
                .ifPresent(names -> Arrays.setAll(cells, r -> {
                    int code = Integer.parseInt(cells[r]);
                    return code < 0 ? "" : names[code];
                }));
        frame.group(name)
                .flatMap(parts -> parts.dataset("mask"))
                .map(Hdf5Dataset::texts)
                .ifPresent(mask -> Arrays.setAll(cells, r -> mask[r].equals("TRUE") ? "" : cells[r]));
        return cells;
    }
}
