package fmc.parquet;

import fmc.formats.cells.NumberColumns;
import fmc.formats.sheet.ColumnRole;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnReader;

/** One value a row. */
record ScalarField(Leaf leaf, ColumnRole role, boolean isText) implements Field {
    /** Strings are numbers if most of them are, since one typo is enough for a writer to store numbers so. */
    static ScalarField of(Leaf leaf, RowGroups groups) {
        boolean numeric = leaf.numeric
                || (leaf.holdsStrings()
                        && groups.first(leaf, leaf::sample)
                                .filter(NumberColumns::holdsNumbers)
                                .isPresent());
        return new ScalarField(leaf, numeric ? ColumnRole.NUMBER : ColumnRole.TEXT, !numeric);
    }

    /** The same values, in a role that keeps them out of training unless they are asked for. */
    ScalarField as(ColumnRole other) {
        return new ScalarField(leaf, other, isText);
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
            return Cursor.byRow(List.of(), row -> leaf.cell(reader, batch, row, at));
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
