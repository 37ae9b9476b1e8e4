package fmc.ingest.table;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.compute.stats.WeightsAndGaps;
import fmc.formats.sheet.ColumnNames;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the data's units. Their blocks hold texts under the names in the layout.
 *
 * @param files what the user calls each file
 * @param fileColumn the text that says which of several files a row is from
 * @param notes what the user should know about the choice of columns
 */
public record Table(
        Dataset rows,
        TrainedColumns layout,
        List<String> files,
        @Nullable String fileColumn,
        List<String> notes) {
    /** With fewer columns, names or ranges that are alike may be chance. */
    public static final int FEWEST_ALIKE = 8;

    /** With fewer columns, a table is not taken to have one for each word of a vocabulary. */
    public static final int FEWEST_WORDS = 32;

    private static final int MOST_LISTED = 40;

    /** Names for a note: all of them, or the first few and the last. */
    public static String listed(List<String> names) {
        return names.size() <= MOST_LISTED
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, FEWEST_ALIKE)) + ", ..., " + names.get(names.size() - 1) + " ("
                        + names.size() + " in all)";
    }

    /** The letters of a name, such as "pixel" for both pixel_0_1 and pixel_7_7. */
    public static String stem(String name) {
        return name.replaceAll("\\P{L}", "").toLowerCase(Locale.ROOT);
    }

    /** Rows from memory, which new data matches by position. */
    public static Table of(Matrix rows, List<String> columns, Runner runner) {
        if (rows.values().length == 0) {
            throw new InputException("rows", "are empty; give at least one row and one column");
        }
        List<TrainedColumns.Field> fields = IntStream.range(0, columns.size())
                .mapToObj(c -> new TrainedColumns.Field(columns.get(c), c))
                .toList();
        TrainedColumns layout = new TrainedColumns(false, columns.size(), fields, List.of(), null, null, null);
        return new Table(
                new Dataset(columns, runner.map(Block.count(rows.rows()), b -> block(rows, b)), runner),
                layout,
                List.of(),
                null,
                List.of());
    }

    /** A copy of one block of rows in memory. */
    public static Block block(Matrix rows, int index) {
        int first = index * Block.ROWS;
        int count = Math.min(Block.ROWS, rows.rows() - first);
        int width = rows.columns();
        double[] values = Arrays.copyOfRange(rows.values(), first * width, (first + count) * width);
        Block block = Block.of(first, count, width, values);
        for (int i = 0;
                i < values.length && Double.isInfinite(WeightsAndGaps.of(block).longest());
                i++) {
            if (Double.isInfinite(values[i])) {
                throw new InputException(
                        "rows." + (first + i / width) + "." + i % width,
                        "is infinite; give a finite number, or NaN for a gap");
            }
        }
        return block;
    }

    /** The same rows with more columns of numbers, whose values are all missing. */
    public Table widenedTo(List<TrainedColumns.Field> numbers) {
        if (numbers.size() == rows.width()) {
            return this;
        }
        TrainedColumns wide = layout.with(numbers);
        int[] sources = ColumnNames.indices(wide.columns(), rows.columns());
        Dataset widened = rows.view(wide.columns(), block -> {
            double[] values = new double[block.rows() * sources.length];
            Arrays.setAll(values, i -> {
                int source = sources[i % sources.length];
                return source < 0 ? Double.NaN : block.get(i / sources.length, source);
            });
            return block.withValues(sources.length, values);
        });
        return new Table(widened, wide, files, fileColumn, notes);
    }

    /** The name of the ids, if these rows have them. */
    public @Nullable String id() {
        return present(rows, layout.id());
    }

    /** The name of a column of text, if these rows have it. */
    public static @Nullable String present(Dataset rows, TrainedColumns.@Nullable Field field) {
        return field != null && rows.blocks().get(0).texts().containsKey(field.name()) ? field.name() : null;
    }

    /** Each row's file. A file's rows follow each other, so few are looked up. */
    public static int[] origins(Block block, String column, List<String> files) {
        String[] names = text(block, column);
        int[] origins = new int[names.length];
        for (int r = 0; r < names.length; r++) {
            origins[r] = r > 0 && names[r].equals(names[r - 1]) ? origins[r - 1] : files.indexOf(names[r]);
        }
        return origins;
    }

    /** A column of text that is known to be there. */
    public static String[] text(Block block, String name) {
        return Objects.requireNonNull(block.texts().get(name));
    }
}
