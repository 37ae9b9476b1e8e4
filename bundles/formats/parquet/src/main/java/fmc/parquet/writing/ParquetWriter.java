package fmc.parquet.writing;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.output.OutputTable;
import fmc.api.output.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.service.component.annotations.Component;

@Description(
        "A Parquet file with columns of integers, doubles and strings, compressed by Snappy. A missing value is null.")
public record ParquetWriter() implements TableWriter {
    /** The library's classes are named only in {@link ParquetOutput}, so listing this stage loads none of them. */
    @Override
    public void write(OutputTable table, OutputStream out) throws IOException {
        ParquetOutput file = new ParquetOutput(table.columns(), out);
        table.inOrder(batch -> batch, file::add);
        file.finish();
    }

    @Component
    @Stage(
            kind = Kind.WRITER,
            type = "parquet",
            extensions = {"parquet", "pq"})
    public static final class Provider implements StageProvider {}
}
