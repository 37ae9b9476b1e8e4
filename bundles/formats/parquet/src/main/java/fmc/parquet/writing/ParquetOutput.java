package fmc.parquet.writing;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.output.OutputColumn;
import fmc.api.output.RowBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * A Parquet file that is being written. Rows are held until they fill a row group, which then goes out with one page
 * for each column. The footer lists the groups. The library supplies the format's Thrift structures.
 */
final class ParquetOutput {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    /** A row group ends at whichever of these it reaches first. */
    private static final int GROUP_ROWS = 1 << 17;

    private static final long GROUP_BYTES = 32L << 20;

    private final List<OutputColumn> columns;
    private final OutputStream out;
    private final List<RowGroup> groups = new ArrayList<>();
    private final BitSet withNulls = new BitSet();
    private final List<RowBatch> held = new ArrayList<>();
    private int heldRows;
    private long heldBytes;
    private long position;

    ParquetOutput(List<OutputColumn> columns, OutputStream out) throws IOException {
        this.columns = columns;
        this.out = out;
        write(MAGIC);
    }

    void add(RowBatch batch) throws IOException {
        held.add(batch);
        heldRows += batch.rows();
        heldBytes += (long) batch.numbers().values().length * Double.BYTES;
        for (List<String> cells : batch.texts().values()) {
            heldBytes += cells.stream().mapToLong(String::length).sum();
        }
        if (heldRows >= GROUP_ROWS || heldBytes >= GROUP_BYTES) {
            writeGroup();
        }
    }

    void finish() throws IOException {
        if (heldRows > 0) {
            writeGroup();
        }
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        columns.forEach(column -> schema.add(schemaOf(column)));
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        FileMetaData footer = new FileMetaData(1, schema, rows, groups)
                .setCreated_by("fmc")
                .setKey_value_metadata(List.of(new KeyValue("pandas").setValue(pandasTypes())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        bytes.writeTo(out);
        write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .array());
        write(MAGIC);
    }

    private void writeGroup() throws IOException {
        List<ColumnChunk> chunks = new ArrayList<>();
        long unpackedBytes = 0;
        for (int c = 0; c < columns.size(); c++) {
            Type type = physicalType(columns.get(c));
            DataPage page = DataPage.of(held, heldRows, c, type);
            ColumnMetaData about = new ColumnMetaData(
                            type,
                            List.of(Encoding.PLAIN, Encoding.RLE),
                            List.of(columns.get(c).name()),
                            CompressionCodec.SNAPPY,
                            heldRows,
                            page.unpackedBytes(),
                            page.bytes().length,
                            position)
                    .setStatistics(new Statistics().setNull_count(page.nulls()));
            chunks.add(new ColumnChunk(position).setMeta_data(about));
            write(page.bytes());
            unpackedBytes += page.unpackedBytes();
            if (page.nulls() > 0) {
                withNulls.set(c);
            }
        }
        groups.add(new RowGroup(chunks, unpackedBytes, heldRows));
        held.clear();
        heldRows = 0;
        heldBytes = 0;
    }

    private static Type physicalType(OutputColumn column) {
        return switch (column.type()) {
            case INTEGER -> column.max() <= Integer.MAX_VALUE ? Type.INT32 : Type.INT64;
            case REAL -> Type.DOUBLE;
            case TEXT -> Type.BYTE_ARRAY;
        };
    }

    private static SchemaElement schemaOf(OutputColumn column) {
        SchemaElement element = new SchemaElement(column.name())
                .setType(physicalType(column))
                .setRepetition_type(FieldRepetitionType.OPTIONAL);
        return column.type() == OutputColumn.Type.TEXT
                ? element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()))
                : element;
    }

    /** Without this, pandas reads integers that have a null among them as floats. Its nullable types have a capital. */
    private String pandasTypes() {
        JsonArray described = new JsonArray();
        for (int c = 0; c < columns.size(); c++) {
            Type type = physicalType(columns.get(c));
            String plain = switch (type) {
                case INT32 -> "int32";
                case INT64 -> "int64";
                case DOUBLE -> "float64";
                default -> "object";
            };
            JsonObject column = new JsonObject();
            column.addProperty("name", columns.get(c).name());
            column.addProperty("field_name", columns.get(c).name());
            column.addProperty("pandas_type", type == Type.BYTE_ARRAY ? "unicode" : plain);
            column.addProperty("numpy_type", withNulls.get(c) ? plain.replace("int", "Int") : plain);
            column.add("metadata", null);
            described.add(column);
        }
        JsonObject pandas = new JsonObject();
        pandas.add("index_columns", new JsonArray());
        pandas.add("column_indexes", new JsonArray());
        pandas.add("columns", described);
        return pandas.toString();
    }

    private void write(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }
}
