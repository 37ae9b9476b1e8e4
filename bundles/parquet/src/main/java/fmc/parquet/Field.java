package fmc.parquet;

import fmc.api.InputException;
import fmc.formats.CellException;
import fmc.formats.Cells;
import fmc.formats.Layout;
import fmc.formats.Limits;
import fmc.formats.Notation;
import fmc.formats.NumberType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveStringifier;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** One of a file's columns: a value per row, or a list that fills several of the sheet's columns. */
final class Field {
    private static final Set<String> USUAL = Set.of("PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED");

    final ColumnDescriptor column;
    final boolean list;
    final boolean numeric;
    final PrimitiveTypeName type;
    private final boolean plain;

    Field(ColumnDescriptor column) {
        this.column = column;
        list = column.getMaxRepetitionLevel() > 0;
        type = column.getPrimitiveType().getPrimitiveTypeName();
        LogicalTypeAnnotation meaning = column.getPrimitiveType().getLogicalTypeAnnotation();
        boolean stored = EnumSet.of(
                        PrimitiveTypeName.INT32,
                        PrimitiveTypeName.INT64,
                        PrimitiveTypeName.FLOAT,
                        PrimitiveTypeName.DOUBLE)
                .contains(type);
        plain = stored
                && (meaning == null
                        || (meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole
                                && (whole.isSigned() || whole.getBitWidth() < 32)));
        numeric = plain
                || meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation
                || meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation
                || meaning instanceof LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
    }

    /** Whether a row group holds it as {@link NumberPage} needs. Very old files pack their levels without runs. */
    boolean isPlainIn(ColumnChunkMetaData chunk) {
        Set<String> used = chunk.getEncodings().stream().map(Enum::name).collect(Collectors.toSet());
        return plain
                && USUAL.containsAll(used)
                && (column.getMaxDefinitionLevel() == 0 || used.contains("RLE") || !used.contains("BIT_PACKED"));
    }

    /** How a plain number is stored. */
    NumberType stored() {
        return switch (type) {
            case INT32 -> NumberType.I4;
            case INT64 -> NumberType.I8;
            case FLOAT -> NumberType.F4;
            default -> NumberType.F8;
        };
    }

    /** Its path, without the two levels that wrap a list's elements. */
    String name() {
        List<String> path = List.of(column.getPath());
        boolean wrapped = list && path.size() > 2 && path.get(path.size() - 2).equals("list");
        return String.join(".", path.subList(0, path.size() - (wrapped ? 2 : 0)));
    }

    /** The length of the first list that has something in it, or 1. */
    int length(ColumnReader reader) {
        for (long left = reader.getTotalValueCount(); left > 0; ) {
            int length = 0;
            boolean any = false;
            do {
                if (isPresent(reader)) {
                    any = true;
                    reader.skip();
                }
                reader.consume();
                length++;
            } while (--left > 0 && reader.getCurrentRepetitionLevel() > 0 && length <= Limits.COLUMNS);
            if (any) {
                return length;
            }
        }
        return 1;
    }

    /** Whether it holds strings. One typo is enough for a writer to store a column of numbers so. */
    boolean holdsStrings() {
        return !list
                && column.getPrimitiveType().getLogicalTypeAnnotation()
                        instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation;
    }

    /** Its first cells that are not null. */
    List<String> sample(ColumnReader reader) {
        List<String> cells = new ArrayList<>();
        for (long left = Math.min(reader.getTotalValueCount(), Layout.SAMPLE); left > 0; left--) {
            if (isPresent(reader)) {
                cells.add(Cells.trim(text(reader)));
            }
            reader.consume();
        }
        return cells;
    }

    /** Reads one row into the sheet's columns from {@code first} on. A null list is missing in all of them. */
    void read(ColumnReader reader, int first, int width, Batch batch, int row) {
        if (list && !numeric) {
            readWords(reader, first, batch, row);
            return;
        }
        int length = 0;
        boolean present;
        do {
            if (length == width) {
                throw uneven(first, width);
            }
            present = isPresent(reader);
            cell(present ? reader : null, first + length++, batch, row);
            reader.consume();
        } while (list && reader.getCurrentRepetitionLevel() > 0);
        if (length < width && (present || length > 1)) {
            throw uneven(first, width);
        }
        for (; length < width; length++) {
            cell(null, first + length, batch, row);
        }
    }

    private void readWords(ColumnReader reader, int at, Batch batch, int row) {
        if (batch.numbers[at] != null) {
            throw new CellException(at, "holds lists of text; \"ignore\" the column");
        }
        List<String> words = new ArrayList<>();
        do {
            words.add(isPresent(reader) ? text(reader) : "");
            reader.consume();
        } while (reader.getCurrentRepetitionLevel() > 0);
        Objects.requireNonNull(batch.texts[at])[row] = String.join(" ", words);
    }

    static CellException uneven(int first, int width) {
        return new CellException(
                first,
                "the list does not have " + width
                        + " values like the first; make the lists equally long, or \"ignore\" their columns");
    }

    private void cell(@Nullable ColumnReader reader, int at, Batch batch, int row) {
        String[] texts = batch.texts[at];
        if (texts != null) {
            texts[row] = reader == null ? "" : text(reader);
        }
        if (batch.numbers[at] != null) {
            try {
                batch.set(row, at, reader == null ? Double.NaN : number(reader));
            } catch (InputException e) {
                throw new CellException(at, e.problem());
            }
        } else if (reader != null) {
            reader.skip();
        }
    }

    private boolean isPresent(ColumnReader reader) {
        return reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel();
    }

    private double number(ColumnReader reader) {
        if (!plain) {
            return Notation.POINT.parse(Cells.trim(text(reader)));
        }
        return switch (type) {
            case INT32 -> reader.getInteger();
            case INT64 -> (double) reader.getLong();
            case FLOAT -> reader.getFloat();
            default -> reader.getDouble();
        };
    }

    private String text(ColumnReader reader) {
        PrimitiveStringifier words = column.getPrimitiveType().stringifier();
        return switch (type) {
            case BOOLEAN -> words.stringify(reader.getBoolean());
            case INT32 -> words.stringify(reader.getInteger());
            case INT64 -> words.stringify(reader.getLong());
            case FLOAT -> Cells.ofFloat(reader.getFloat());
            case DOUBLE -> Cells.of(reader.getDouble());
            default -> words.stringify(reader.getBinary());
        };
    }
}
