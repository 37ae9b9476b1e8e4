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
 */
record VectorField(String name, Leaf size, Leaf indices, Leaf values, int length) implements Field {
    static VectorField of(String name, Leaf size, Leaf indices, Leaf values, RowGroups groups) {
        int length = groups.first(size, size::sample)
                .map(sizes -> (int) Math.min(Limits.COLUMNS + 1, Double.parseDouble(sizes.get(0))))
                .or(() -> groups.first(values, values::length))
                .orElse(0);
        return new VectorField(name, size, indices, values, length);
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
        double[] dense = new double[places.length];
        ObjIntConsumer<double[]> setter = batch.setter(places);
        return Cursor.byRow(List.of(sizes, positions, entries), row -> {
            sizes.row(stated);
            int indexed = positions.row(at);
            int count = entries.row(given);
            if (Double.isNaN(stated[0])) {
                if (NumberEntries.isAbsent(given, count)) {
                    Arrays.fill(given, Double.NaN);
                } else if (count != length) {
                    throw ListField.uneven(places);
                }
                setter.accept(given, row);
                return;
            }
            if (stated[0] != length) {
                throw ListField.uneven(places);
            }
            Arrays.fill(dense, 0);
            for (int i = 0; i < count && !NumberEntries.isAbsent(at, indexed); i++) {
                if (count != indexed || count > length || !(at[i] >= 0 && at[i] < length)) {
                    throw new CellException(
                            places[0], "the sparse vector's indices do not fit its size and values; write it again");
                }
                dense[(int) at[i]] = given[i];
            }
            setter.accept(dense, row);
        });
    }
}
