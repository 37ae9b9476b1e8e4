package fmc.parquet;

import fmc.formats.sheet.CellException;
import fmc.parquet.pages.ColumnBatch;
import fmc.parquet.pages.Leaf;
import fmc.parquet.pages.NumberEntries;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Equally long lists of numbers, with a column for each element. A null or empty list is missing in all of them.
 *
 * @param length 0 if no list has anything in it
 */
record ListField(Leaf leaf, String title, int length) implements Field {
    static ListField of(Leaf leaf, String title, RowGroups groups) {
        return new ListField(leaf, title, groups.first(leaf, leaf::length).orElse(0));
    }

    /** The columns {@code name.0}, {@code name.1} and so on, of which there is at least one. */
    static List<String> elements(String name, int length) {
        return IntStream.range(0, Math.max(1, length))
                .mapToObj(i -> name + "." + i)
                .toList();
    }

    static CellException uneven(int[] places) {
        return new CellException(
                places[0],
                "the list does not have " + places.length
                        + " values like the first; make the lists equally long, or \"ignore\" their columns");
    }

    @Override
    public String name() {
        return leaf.name();
    }

    @Override
    public List<String> columns() {
        return elements(name(), length);
    }

    @Override
    public Optional<String> list() {
        return Optional.of(title);
    }

    @Override
    public boolean isBlank() {
        return length == 0;
    }

    @Override
    public boolean isFloat() {
        return leaf.isFloat();
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        NumberEntries numbers = groups.numbers(group, leaf);
        double[] values = new double[places.length];
        ObjIntConsumer<double[]> setter = batch.setter(places);
        return Cursor.byRow(List.of(numbers), row -> {
            int count = numbers.row(values);
            if (NumberEntries.isAbsent(values, count)) {
                Arrays.fill(values, Double.NaN);
            } else if (count != values.length) {
                throw uneven(places);
            }
            setter.accept(values, row);
        });
    }
}
