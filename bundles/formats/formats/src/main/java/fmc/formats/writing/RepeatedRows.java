package fmc.formats.writing;

import fmc.api.output.OutputTable;
import java.io.IOException;
import java.io.OutputStream;

/** A table that may have few distinct rows, as decoded codes do, and can then format each of them only once. */
public interface RepeatedRows {
    /** Writes every row. The format must give a row the same bytes in whatever batch it stands. */
    void write(OutputTable.BatchFunction<byte[]> format, OutputStream out) throws IOException;
}
