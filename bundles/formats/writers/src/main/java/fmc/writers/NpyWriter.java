package fmc.writers;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.TableWriter;
import fmc.formats.arrays.Npy;
import fmc.formats.arrays.NumberType;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.service.component.annotations.Component;

@Description(
        "A two-dimensional NumPy array. Codes take the smallest integer type that holds them, with -1 for none; other tables are float64.")
public record NpyWriter() implements TableWriter {
    @Override
    public boolean holdsOneArray() {
        return true;
    }

    @Override
    public void write(OutputTable table, OutputStream out) throws IOException {
        NumberType type = typeOf(table);
        Npy.writeHeader(out, type, table.rows(), table.columns().size());
        table.inOrder(batch -> type.bytesOf(batch.numbers().values()), out::write);
    }

    private static NumberType typeOf(OutputTable table) throws IOException {
        boolean integers = true;
        long max = 0;
        for (OutputColumn column : table.columns()) {
            if (column.type() == OutputColumn.Type.TEXT) {
                throw new InputException("a NumPy array cannot hold the text in the column \"" + column.name()
                        + "\"; write CSV or Parquet");
            }
            integers &= column.type() == OutputColumn.Type.INTEGER;
            max = Math.max(max, column.max());
        }
        return integers ? NumberType.narrowest(max, table.hasMissingIntegers()) : NumberType.F8;
    }

    @Component
    @Stage(kind = Kind.WRITER, type = "npy", extensions = "npy")
    public static final class Provider implements StageProvider {}
}
