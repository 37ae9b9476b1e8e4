package fmc.parquet.pages;

import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.RequestedColumns;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows, column by column, with an array for each of the sheet's columns that is wanted. One that no field fills is missing. */
public final class ColumnBatch {
    public final double[] @Nullable [] numbers;
    public final String[] @Nullable [] texts;
    private final RequestedColumns selection;

    /** Each column's place among a block's values if it is listed, or else −1. Empty if the rows are dense. */
    private final int[] listedPlaces;

    /** The lists of each sparse field, by its first column. */
    private final Map<Integer, Entries> entries = new TreeMap<>();

    /** Of the columns of sparse fields, those that are only values get no array. Their entries are listed instead. */
    public ColumnBatch(RequestedColumns selection, int rows, BitSet sparse) {
        this.selection = selection;
        int[] chosen = selection.numbers();
        listedPlaces = new int[sparse.isEmpty() ? 0 : selection.width()];
        Arrays.fill(listedPlaces, -1);
        for (int place = 0; place < chosen.length; place++) {
            if (sparse.get(chosen[place]) && chosen[place] != selection.weight()) {
                listedPlaces[chosen[place]] = place;
            }
        }
        numbers = new double[selection.width()][];
        texts = new String[selection.width()][];
        for (int c = 0; c < numbers.length; c++) {
            if (selection.wantsNumber(c) && (sparse.isEmpty() || listedPlaces[c] < 0)) {
                numbers[c] = new double[rows];
                Arrays.fill(numbers[c], Double.NaN);
            }
            if (selection.wantsText(c)) {
                texts[c] = new String[rows];
                Arrays.fill(texts[c], "");
            }
        }
    }

    public void set(int row, int column, double value) {
        double[] into = numbers[column];
        if (into != null) {
            into[row] = value;
        }
        String[] spelled = texts[column];
        if (spelled != null) {
            spelled[row] = Cells.of(value);
        }
    }

    /** Takes a row's values for some columns, and puts them in the columns that are wanted. */
    public ObjIntConsumer<double[]> setter(int[] columns) {
        if (Arrays.stream(columns).anyMatch(c -> numbers[c] == null || texts[c] != null)) {
            return (values, row) -> {
                for (int i = 0; i < columns.length; i++) {
                    set(row, columns[i], values[i]);
                }
            };
        }
        double[][] into = Arrays.stream(columns)
                .mapToObj(c -> Objects.requireNonNull(numbers[c]))
                .toArray(double[][]::new);
        return (values, row) -> {
            for (int i = 0; i < into.length; i++) {
                into[i][row] = values[i];
            }
        };
    }

    /** Where a sparse field with these columns puts its entries. */
    public Entries entries(int[] columns) {
        return entries.computeIfAbsent(columns[0], first -> new Entries(columns));
    }

    /** One sparse field's entries, for one thread to add row by row. */
    public final class Entries {
        private final int[] columns;

        /** Those of its columns that have an array all the same. */
        private final int[] held;

        private final SparseMatrix.Builder rows = new SparseMatrix.Builder(selection.numbers().length);
        private @Nullable SparseMatrix built;

        private Entries(int[] columns) {
            this.columns = columns;
            held = Arrays.stream(columns)
                    .filter(c -> numbers[c] != null || texts[c] != null)
                    .toArray();
        }

        public void startRow(int row) {
            built = null;
            for (int column : held) {
                set(row, column, 0);
            }
        }

        /** {@code index} counts the field's own columns. */
        public void add(int row, int index, double value) {
            set(row, columns[index], value);
            if (listedPlaces[columns[index]] >= 0) {
                rows.add(listedPlaces[columns[index]], value);
            }
        }

        public void endRow() {
            rows.endRow();
        }

        private synchronized SparseMatrix all() {
            built = built == null ? rows.build(false) : built;
            return built;
        }
    }

    /** The rows from one on, which is the file's row {@code first}. */
    public Block block(int from, int rows, long first, boolean narrow, String place) {
        return selection.complete(
                listedPlaces.length > 0 ? sparse(from, rows, first) : dense(from, rows, first, narrow),
                place,
                (row, column) -> Objects.requireNonNull(numbers[column])[from + row],
                (row, column) -> Objects.requireNonNull(texts[column])[from + row]);
    }

    private Block sparse(int from, int rows, long first) {
        int[] columns = selection.numbers();
        int[] held = IntStream.range(0, columns.length)
                .filter(place -> listedPlaces[columns[place]] < 0)
                .toArray();
        List<SparseMatrix> fields = entries.values().stream().map(Entries::all).toList();
        SparseMatrix.Builder all = new SparseMatrix.Builder(columns.length);
        for (int r = from; r < from + rows; r++) {
            for (SparseMatrix field : fields) {
                for (int i = field.start(r); i < field.end(r); i++) {
                    all.add(field.column(i), field.value(i));
                }
            }
            for (int place : held) {
                all.add(place, Objects.requireNonNull(numbers[columns[place]])[r]);
            }
            all.endRow();
        }
        return Block.of(first, all.build(false));
    }

    private Block dense(int from, int rows, long first, boolean narrow) {
        int[] columns = selection.numbers();
        int width = columns.length;
        float[] floats = new float[narrow ? rows * width : 0];
        double[] doubles = new double[narrow ? 0 : rows * width];
        for (int c = 0; c < width; c++) {
            double[] column = Objects.requireNonNull(numbers[columns[c]]);
            if (narrow) {
                for (int r = 0; r < rows; r++) {
                    floats[r * width + c] = (float) column[from + r];
                }
            } else {
                for (int r = 0; r < rows; r++) {
                    doubles[r * width + c] = column[from + r];
                }
            }
        }
        return narrow ? Block.of(first, rows, width, floats) : Block.of(first, rows, width, doubles);
    }
}
