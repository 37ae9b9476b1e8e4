package fmc.parquet.pages;

import fmc.api.InputException;
import fmc.formats.arrays.NumberType;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.files.Limits;
import fmc.formats.layout.TableLayout;
import fmc.formats.sheet.CellException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveStringifier;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** A column as a file stores it: values of one type, with levels that say which are null and where lists start. */
public final class Leaf {
    /** The Julian day of 1970-01-01. */
    private static final long EPOCH_DAY = 2_440_588;

    private static final Set<String> USUAL = Set.of("PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED");

    public final ColumnDescriptor column;
    public final boolean numeric;

    /** Whether its writer gave it no type, having only nulls for it. */
    public final boolean untyped;

    private final PrimitiveTypeName type;
    private final @Nullable LogicalTypeAnnotation meaning;
    private final boolean unsigned;
    private final boolean plain;

    public Leaf(ColumnDescriptor column) {
        this.column = column;
        type = column.getPrimitiveType().getPrimitiveTypeName();
        meaning = column.getPrimitiveType().getLogicalTypeAnnotation();
        boolean stored = EnumSet.of(
                        PrimitiveTypeName.INT32,
                        PrimitiveTypeName.INT64,
                        PrimitiveTypeName.FLOAT,
                        PrimitiveTypeName.DOUBLE)
                .contains(type);
        unsigned = meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole && !whole.isSigned();
        untyped = meaning instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
        plain = stored && (meaning == null || meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation);
        numeric = plain
                || untyped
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
            case INT32 -> unsigned ? NumberType.U4 : NumberType.I4;
            case INT64 -> unsigned ? NumberType.U8 : NumberType.I8;
            case FLOAT -> NumberType.F4;
            default -> NumberType.F8;
        };
    }

    public boolean isFloat() {
        return type == PrimitiveTypeName.FLOAT;
    }

    /** How many lists or maps it lies in. */
    public int depth() {
        return column.getMaxRepetitionLevel();
    }

    /** Its path, without the two levels that wrap a list's elements. */
    public String name() {
        List<String> path = List.of(column.getPath());
        boolean wrapped =
                depth() > 0 && path.size() > 2 && path.get(path.size() - 2).equals("list");
        return String.join(".", path.subList(0, path.size() - (wrapped ? 2 : 0)));
    }

    /** The length of the first list that has something in it. */
    public Optional<Integer> length(ColumnReader reader) {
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
                return Optional.of(length);
            }
        }
        return Optional.empty();
    }

    public boolean holdsStrings() {
        return meaning instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation;
    }

    public boolean holdsJson() {
        return meaning instanceof LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
    }

    /** The cells that are not null, among the first that is not and the rows just after it. */
    public Optional<List<String>> sample(ColumnReader reader) {
        List<String> cells = new ArrayList<>();
        int looked = 0;
        for (long left = reader.getTotalValueCount(); left > 0 && looked < TableLayout.SAMPLE; left--) {
            if (isPresent(reader)) {
                cells.add(Cells.trim(text(reader)));
            }
            looked += cells.isEmpty() ? 0 : 1;
            reader.consume();
        }
        return cells.isEmpty() ? Optional.empty() : Optional.of(cells);
    }

    /** Reads an entry into one of a batch's cells. */
    public void cell(ColumnReader reader, ColumnBatch batch, int row, int at, Notation notation) {
        String[] texts = batch.texts[at];
        double[] numbers = batch.numbers[at];
        boolean present = isPresent(reader);
        if (texts != null) {
            texts[row] = present ? text(reader) : "";
        }
        if (numbers != null) {
            numbers[row] = !present ? Double.NaN : numeric ? number(reader) : parse(text(reader), at, notation);
        } else if (present) {
            reader.skip();
        }
        reader.consume();
    }

    /** A text as a number, for one of the sheet's columns. The notation is of that column alone. */
    public static double parse(String text, int at, Notation notation) {
        try {
            return notation.parse(Cells.trim(text), 0);
        } catch (InputException e) {
            throw new CellException(at, e.problem());
        }
    }

    /** Reads an entry as text, which is empty for a null. */
    public String nextText(ColumnReader reader) {
        String text = isPresent(reader) ? text(reader) : "";
        reader.consume();
        return text;
    }

    public boolean isPresent(ColumnReader reader) {
        return reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel();
    }

    /** The entry in hand, which is a number and not null. */
    double number(ColumnReader reader) {
        if (!plain || unsigned) {
            return Double.parseDouble(text(reader));
        }
        return switch (type) {
            case INT32 -> reader.getInteger();
            case INT64 -> (double) reader.getLong();
            case FLOAT -> reader.getFloat();
            default -> reader.getDouble();
        };
    }

    /** The entry in hand, which is not null. */
    public String text(ColumnReader reader) {
        PrimitiveStringifier words = column.getPrimitiveType().stringifier();
        return switch (type) {
            case BOOLEAN -> words.stringify(reader.getBoolean());
            case INT32 -> words.stringify(reader.getInteger());
            case INT64 -> words.stringify(reader.getLong());
            case FLOAT -> Cells.ofFloat(reader.getFloat());
            case DOUBLE -> Cells.of(reader.getDouble());
            case INT96 -> timestamp(reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN));
            default -> words.stringify(reader.getBinary());
        };
    }

    /** Spark's default for a time: the nanoseconds into a day, and then that day's Julian number. */
    private static String timestamp(ByteBuffer bytes) {
        long nanos = bytes.getLong();
        return LocalDate.ofEpochDay(bytes.getInt() - EPOCH_DAY)
                .atStartOfDay()
                .plusNanos(nanos)
                .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }
}
