package fmc.parquet;

import fmc.formats.sheet.ColumnRole;
import fmc.parquet.pages.ColumnBatch;
import java.util.List;
import java.util.Objects;

/** An index that counts, of which pandas stores only the start and the step. */
record RangeField(String name, long start, long step) implements Field {
    /** What pandas calls an index that has no name. */
    static final String UNNAMED = "__index_level_0__";

    /** Whether it says no more than the rows' positions do. */
    boolean isDefault() {
        return name.equals(UNNAMED) && start == 0 && step == 1;
    }

    @Override
    public ColumnRole role() {
        return ColumnRole.ID;
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        long[] next = {start + step * groups.firstRow(group)};
        return Cursor.byRow(List.of(), row -> {
            batch.set(row, places[0], (double) next[0]);
            if (batch.texts[places[0]] != null) {
                Objects.requireNonNull(batch.texts[places[0]])[row] = Long.toString(next[0]);
            }
            next[0] += step;
        });
    }
}
