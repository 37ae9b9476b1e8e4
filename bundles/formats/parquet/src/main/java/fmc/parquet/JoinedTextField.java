package fmc.parquet;

import fmc.formats.sheet.CellException;
import fmc.formats.sheet.ColumnRole;
import fmc.parquet.pages.ColumnBatch;
import fmc.parquet.pages.Leaf;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.parquet.column.ColumnReader;

/** Several values a row as one text: a list's words, or the levels of an index. */
record JoinedTextField(String name, ColumnRole role, List<Leaf> leaves, String separator) implements Field {
    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch) {
        List<ColumnReader> readers =
                leaves.stream().map(leaf -> groups.reader(group, leaf)).toList();
        return Cursor.byRow(List.of(), row -> {
            if (batch.numbers[places[0]] != null) {
                throw new CellException(places[0], "holds lists of text; \"ignore\" the column");
            }
            StringJoiner words = new StringJoiner(separator);
            for (int i = 0; i < leaves.size(); i++) {
                do {
                    words.add(leaves.get(i).nextText(readers.get(i)));
                } while (readers.get(i).getCurrentRepetitionLevel() > 0);
            }
            Objects.requireNonNull(batch.texts[places[0]])[row] = words.toString();
        });
    }
}
