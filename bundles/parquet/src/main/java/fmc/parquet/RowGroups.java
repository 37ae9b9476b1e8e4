package fmc.parquet;

import blue.strategic.parquet.ParquetReader;
import fmc.api.InputException;
import fmc.formats.DataFile;
import fmc.formats.Limits;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** A file's row groups, which any thread may read. Whatever the library throws becomes a complaint about the file. */
final class RowGroups {
    final DataFile file;
    private final ParquetMetadata footer;
    private final long[] firstRows;
    private final Map<List<String>, Integer> places = new HashMap<>();

    RowGroups(DataFile file) {
        this.file = file;
        footer = guarded(() -> footer(file));
        firstRows = new long[count() + 1];
        for (int g = 0; g < count(); g++) {
            firstRows[g + 1] = firstRows[g] + rows(g);
        }
        schema().getPaths().forEach(path -> places.put(List.of(path), places.size()));
        for (BlockMetaData group : footer.getBlocks()) {
            Limits.check(file.toString(), group.getRowCount() == 0 ? 1 : group.getRowCount(), 1);
            group.getColumns()
                    .forEach(chunk -> file.require((double) chunk.getStartingPos() + (double) chunk.getTotalSize()));
        }
    }

    MessageType schema() {
        return footer.getFileMetaData().getSchema();
    }

    int count() {
        return footer.getBlocks().size();
    }

    long rows(int group) {
        return footer.getBlocks().get(group).getRowCount();
    }

    /** The rows before a group, or all of them for {@link #count}. */
    long firstRow(int group) {
        return firstRows[group];
    }

    Pages pages(int group, ColumnDescriptor column) {
        List<String> path = List.of(column.getPath());
        ColumnChunkMetaData chunk =
                footer.getBlocks().get(group).getColumns().get(Objects.requireNonNull(places.get(path)));
        Pages.require(List.of(chunk.getPath().toArray()).equals(path));
        return new Pages(file, chunk);
    }

    /** Reads a column of a group that is not empty, as far as is needed. */
    <T> T read(int group, ColumnDescriptor column, Function<ColumnReader, T> reading) {
        return guarded(() -> reading.apply(LibraryPages.reader(column, pages(group, column))));
    }

    <T> T guarded(Callable<T> reading) {
        try {
            return reading.call();
        } catch (InputException e) {
            throw e;
        } catch (Exception e) {
            throw file.fault("is cut short, damaged, encrypted or not a Parquet file; copy or write it again");
        }
    }

    private static ParquetMetadata footer(DataFile file) throws IOException {
        InputFile input = ParquetReader.makeInputFile(file.path().toFile());
        try (SeekableInputStream stream = input.newStream()) {
            return ParquetFileReader.readFooter(
                    input,
                    ParquetReadOptions.builder(new PlainParquetConfiguration()).build(),
                    stream);
        }
    }
}
