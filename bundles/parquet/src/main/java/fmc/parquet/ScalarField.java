package fmc.parquet;

import fmc.formats.NumberColumns;
import fmc.formats.Role;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnReader;

/** One value a row. */
record ScalarField(Leaf leaf, Role role, boolean isText) implements Field {
    /** Strings are numbers if most of them are, since one typo is enough for a writer to store numbers so. */
    static ScalarField of(Leaf leaf, RowGroups groups) {
        boolean numeric = leaf.numeric
                || (leaf.holdsStrings()
                        && groups.first(leaf, leaf::sample)
                                .filter(NumberColumns::holdsNumbers)
                                .isPresent());
        return new ScalarField(leaf, numeric ? Role.NUMBER : Role.TEXT, !numeric);
    }

    /** The same values, in a role that keeps them out of training unless they are asked for. */
    ScalarField as(Role other) {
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
    public Cursor cursor(RowGroups groups, int group, int[] places, Batch batch) {
        int at = places[0];
        if (!leaf.numeric || batch.texts[at] != null) {
            ColumnReader reader = groups.reader(group, leaf);
            return Cursor.byRow(List.of(), row -> leaf.cell(reader, batch, row, at));
        }
        Numbers numbers = groups.numbers(group, leaf);
        return new Cursor() {
            @Override
            void fill(int rows, long room) {
                numbers.fill(Objects.requireNonNull(batch.numbers[at]), rows);
                numbers.keepAtMost(room);
            }
        };
    }
}
