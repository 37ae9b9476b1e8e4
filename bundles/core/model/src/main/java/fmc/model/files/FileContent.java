package fmc.model.files;

import com.google.gson.JsonElement;
import fmc.api.Matrix;
import fmc.api.output.OutputTable;
import fmc.config.json.Json;
import fmc.formats.writing.CsvBuilder;
import fmc.formats.writing.CsvTables;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What goes into a file. */
@FunctionalInterface
public interface FileContent {
    void writeTo(OutputStream out) throws IOException;

    static FileContent of(JsonElement json) {
        return out -> out.write(Json.print(json).getBytes(StandardCharsets.UTF_8));
    }

    /** A table as CSV. */
    static FileContent of(OutputTable table) {
        return out -> CsvTables.write(table, out);
    }

    /** A table of numbers under a header. */
    static FileContent of(List<String> header, Matrix values) {
        return out -> {
            CsvBuilder csv = new CsvBuilder().header(header);
            for (int r = 0; r < values.rows(); r++) {
                csv.numbers(values.row(r)).endRow().drainTo(out);
            }
        };
    }
}
