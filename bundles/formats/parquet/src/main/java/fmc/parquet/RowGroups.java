package fmc.parquet;

import blue.strategic.parquet.ParquetReader;
import fmc.api.InputException;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.parquet.pages.Leaf;
import fmc.parquet.pages.LibraryPages;
import fmc.parquet.pages.NumberEntries;
import fmc.parquet.pages.Pages;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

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

    /** What the writer noted under a key. */
    @Nullable
    String metadata(String key) {
        return footer.getFileMetaData().getKeyValueMetaData().get(key);
    }

    ColumnReader reader(int group, Leaf leaf) {
        return LibraryPages.reader(leaf.column, pages(group, leaf));
    }

    NumberEntries numbers(int group, Leaf leaf) {
        return NumberEntries.of(leaf, pages(group, leaf));
    }

    private Pages pages(int group, Leaf leaf) {
        List<String> path = List.of(leaf.column.getPath());
        ColumnChunkMetaData chunk =
                footer.getBlocks().get(group).getColumns().get(Objects.requireNonNull(places.get(path)));
        Pages.require(List.of(chunk.getPath().toArray()).equals(path));
        return new Pages(file, chunk);
    }

    /** Reads a column of a group that is not empty, as far as is needed. */
    <T> T read(int group, Leaf leaf, Function<ColumnReader, T> reading) {
        return guarded(() -> reading.apply(reader(group, leaf)));
    }

    /** The first thing that is found in a column's values, in any group that is not known to hold only nulls there. */
    <T> Optional<T> first(Leaf leaf, Function<ColumnReader, Optional<T>> search) {
        for (int g = 0; g < count(); g++) {
            ColumnChunkMetaData chunk = rows(g) == 0 ? null : pages(g, leaf).chunk();
            if (chunk != null && chunk.getStatistics().getNumNulls() != chunk.getValueCount()) {
                Optional<T> found = read(g, leaf, search);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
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
