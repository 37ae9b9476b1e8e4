package fmc.parquet;

import fmc.formats.files.Limits;
import fmc.formats.sheet.CellException;
import fmc.parquet.pages.ColumnBatch;
import fmc.parquet.pages.Leaf;
import fmc.parquet.pages.NumberEntries;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/**
 * Spark ML's vectors. A dense one has only its values. A sparse one has a size too, and the indices of its values, and
 * is 0 elsewhere. One column may hold both kinds.
 *
 * @param length 0 if every vector is null
 * @param isSparse whether any is sparse
 */
record VectorField(String name, Leaf size, Leaf indices, Leaf values, int length, boolean isSparse) implements Field {
    static VectorField of(String name, Leaf size, Leaf indices, Leaf values, RowGroups groups) {
        Optional<Integer> stated = groups.first(size, size::sample)
                .map(sizes -> (int) Math.min(Limits.SPARSE_COLUMNS + 1, Double.parseDouble(sizes.get(0))));
        int length = stated.or(() -> groups.first(values, values::length)).orElse(0);
        return new VectorField(name, size, indices, values, length, stated.isPresent());
    }

    @Override
    public List<String> columns() {
        return ListField.elements(name, length);
    }

    @Override
    public Optional<String> list() {
        return Optional.of(name);
    }

    @Override
    public boolean isBlank() {
        return length == 0;
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        NumberEntries sizes = groups.numbers(group, size);
        NumberEntries positions = groups.numbers(group, indices);
        NumberEntries entries = groups.numbers(group, values);
        double[] stated = new double[1];
        double[] at = new double[places.length];
        double[] given = new double[places.length];
        ObjIntConsumer<double[]> setter = batch.setter(places);
        ColumnBatch.Entries listed = isSparse ? batch.entries(places) : null;
        return Cursor.byRow(List.of(sizes, positions, entries), row -> {
            sizes.row(stated);
            int indexed = positions.row(at);
            int count = entries.row(given);
            boolean dense = Double.isNaN(stated[0]);
            if (dense && NumberEntries.isAbsent(given, count)) {
                Arrays.fill(given, Double.NaN);
            } else if (dense ? count != length : stated[0] != length) {
                throw ListField.uneven(places);
            }
            if (listed == null) {
                setter.accept(given, row);
                return;
            }
            listed.startRow(row);
            int stored = dense ? length : NumberEntries.isAbsent(at, indexed) ? 0 : count;
            for (int i = 0; i < stored; i++) {
                if (!dense && (count != indexed || count > length || !(at[i] >= 0 && at[i] < length))) {
                    throw new CellException(
                            places[0], "the sparse vector's indices do not fit its size and values; write it again");
                }
                listed.add(row, dense ? i : (int) at[i], given[i]);
            }
            listed.endRow();
        });
    }
}
