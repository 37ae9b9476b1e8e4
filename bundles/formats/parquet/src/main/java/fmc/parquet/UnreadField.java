package fmc.parquet;

import fmc.formats.sheet.CellException;
import fmc.parquet.pages.ColumnBatch;
import java.util.List;

/**
 * Values that have no fixed columns. Numbers of that kind are refused, since to read them by position would be wrong.
 *
 * @param what their kind, in the plural
 */
record UnreadField(String name, boolean isText, String what) implements Field {
    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        return Cursor.byRow(List.of(), row -> {
            if (!isText || batch.numbers[places[0]] != null) {
                throw new CellException(
                        places[0], "holds " + what + "; write them as equally long lists, or \"ignore\" the column");
            }
            batch.set(row, places[0], Double.NaN);
        });
    }
}
