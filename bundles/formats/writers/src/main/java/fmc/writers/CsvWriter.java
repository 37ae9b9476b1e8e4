package fmc.writers;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.output.OutputTable;
import fmc.api.output.TableWriter;
import fmc.formats.writing.CsvTables;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.service.component.annotations.Component;

@Description("A header of column names, then a line per row. A missing value is an empty cell.")
public record CsvWriter() implements TableWriter {
    @Override
    public void write(OutputTable table, OutputStream out) throws IOException {
        CsvTables.write(table, out);
    }

    @Component
    @Stage(kind = Kind.WRITER, type = "csv", extensions = "csv")
    public static final class Provider implements StageProvider {}
}
