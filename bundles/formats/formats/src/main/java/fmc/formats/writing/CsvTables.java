package fmc.formats.writing;

import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a table as CSV: a header, and then a line per row. A missing cell is empty. */
public final class CsvTables {
    private CsvTables() {}

    public static void write(OutputTable table, OutputStream out) throws IOException {
        OutputColumn.Type[] types =
                table.columns().stream().map(OutputColumn::type).toArray(OutputColumn.Type[]::new);
        new CsvBuilder()
                .header(table.columns().stream().map(OutputColumn::name).toList())
                .drainTo(out);
        if (table instanceof RepeatedRows repeated) {
            repeated.write(batch -> lines(types, batch), out);
        } else {
            table.inOrder(batch -> lines(types, batch), out::write);
        }
    }

    private static byte[] lines(OutputColumn.Type[] types, RowBatch batch) {
        CsvBuilder csv = new CsvBuilder();
        for (int r = 0; r < batch.rows(); r++) {
            for (int c = 0; c < types.length; c++) {
                if (types[c] == OutputColumn.Type.TEXT) {
                    csv.text(batch.text(r, c));
                } else if (types[c] == OutputColumn.Type.INTEGER && batch.integer(r, c) >= 0) {
                    csv.integer(batch.integer(r, c));
                } else {
                    csv.number(batch.number(r, c));
                }
            }
            csv.endRow();
        }
        return csv.bytes();
    }
}
