package fmc.parquet;

import blue.strategic.parquet.ParquetReader;
import fmc.api.InputException;
import fmc.formats.DataFile;
import fmc.formats.Limits;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** A file's row groups, which any thread may read. Whatever the library throws becomes a complaint about the file. */
final class RowGroups {
    final DataFile file;
    private final InputFile input;
    private final ParquetReadOptions options;
    private final ParquetMetadata footer;

    RowGroups(DataFile file) {
        this.file = file;
        input = ParquetReader.makeInputFile(file.path().toFile());
        options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new Pages(file))
                .usePageChecksumVerification()
                .build();
        footer = streaming(stream -> ParquetFileReader.readFooter(input, options, stream));
        for (BlockMetaData group : footer.getBlocks()) {
            Limits.check(file.toString(), group.getRowCount() == 0 ? 1 : group.getRowCount(), 1, 0);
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

    /** Reads some columns of a group that is not empty. */
    <T> T read(int group, List<ColumnDescriptor> columns, Function<List<ColumnReader>, T> reading) {
        return streaming(stream -> {
            try (ParquetFileReader reader = ParquetFileReader.open(input, footer, options, stream)) {
                reader.setRequestedSchema(columns);
                ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                        reader.readRowGroup(group),
                        new DummyRecordConverter(schema()).getRootConverter(),
                        schema(),
                        footer.getFileMetaData().getCreatedBy());
                return reading.apply(
                        columns.stream().map(store::getColumnReader).toList());
            }
        });
    }

    private <T> T streaming(DataFile.Reading<SeekableInputStream, T> reading) {
        try (SeekableInputStream stream = input.newStream()) {
            return reading.from(stream);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw file.fault("is cut short, damaged, encrypted or not a Parquet file; copy or write it again");
        }
    }
}
