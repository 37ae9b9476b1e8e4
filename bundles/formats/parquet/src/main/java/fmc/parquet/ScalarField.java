package fmc.parquet;

import fmc.formats.cells.Notation;
import fmc.formats.cells.NumberColumns;
import fmc.formats.sheet.ColumnRole;
import fmc.parquet.pages.ColumnBatch;
import fmc.parquet.pages.Leaf;
import fmc.parquet.pages.NumberEntries;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.column.ColumnReader;

/** One value a row. The notation is that of its strings. */
record ScalarField(Leaf leaf, ColumnRole role, boolean isText, Notation notation) implements Field {
    /** Strings are numbers if most of them are, since one typo is enough for a writer to store numbers so. */
    static ScalarField of(Leaf leaf, RowGroups groups, List<String> missing) {
        List<String> strings =
                leaf.holdsStrings() ? groups.first(leaf, leaf::sample).orElse(List.of()) : List.of();
        boolean numeric = leaf.numeric || NumberColumns.holdsNumbers(strings, missing);
        Notation notation = Notation.ofStrings(Map.of(0, numeric ? strings : List.of()), missing);
        return new ScalarField(leaf, numeric ? ColumnRole.NUMBER : ColumnRole.TEXT, !numeric, notation);
    }

    /** The same values, in a role that keeps them out of training unless they are asked for. */
    ScalarField as(ColumnRole other) {
        return new ScalarField(leaf, other, isText, notation);
    }

    @Override
    public String name() {
        return leaf.name();
    }

    @Override
    public boolean isBlank() {
        return leaf.untyped;
    }

    @Override
    public boolean isFloat() {
        return leaf.isFloat();
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        int at = places[0];
        if (!leaf.numeric || batch.texts[at] != null) {
            ColumnReader reader = groups.reader(group, leaf);
            return Cursor.byRow(List.of(), row -> leaf.cell(reader, batch, row, at, notation));
        }
        NumberEntries numbers = groups.numbers(group, leaf);
        return new Cursor() {
            @Override
            void fill(int rows, long room) {
                numbers.fill(Objects.requireNonNull(batch.numbers[at]), rows);
                numbers.keepAtMost(room);
            }
        };
    }
}
