package fmc.api.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows without their zeros, in the compressed sparse row layout. A row's entries are numbered from {@link #start} up to
 * {@link #end}, in rising order of their columns. The arrays are shared, and nobody changes them.
 *
 * @param starts where each row's entries start, and then where the last row's end
 * @param columns each entry's column
 * @param floats each entry's value, if the values are float32
 * @param doubles each entry's value, if they are float64
 */
public record SparseMatrix(
        int width, int[] starts, int[] columns, float @Nullable [] floats, double @Nullable [] doubles)
        implements Serializable {
    public SparseMatrix {
        int size = floats != null ? floats.length : Objects.requireNonNull(doubles).length;
        boolean fits = size == columns.length && starts[0] == 0 && starts[starts.length - 1] == size;
        for (int r = 0; r < starts.length - 1 && fits; r++) {
            fits = starts[r] <= starts[r + 1] && isRising(columns, starts[r], starts[r + 1], width);
        }
        if (!fits) {
            throw new IllegalArgumentException("the arrays are not rows of rising columns below " + width);
        }
    }

    private static boolean isRising(int[] columns, int from, int to, int width) {
        int last = -1;
        for (int i = from; i < to; i++) {
            if (columns[i] <= last) {
                return false;
            }
            last = columns[i];
        }
        return last < width;
    }

    public static SparseMatrix of(int width, int[] starts, int[] columns, float[] values) {
        return new SparseMatrix(width, starts, columns, values, null);
    }

    public static SparseMatrix of(int width, int[] starts, int[] columns, double[] values) {
        return new SparseMatrix(width, starts, columns, null, values);
    }

    /** The rows of some matrices of one width, in turn. They stay float32 if all are. */
    public static SparseMatrix stacked(List<SparseMatrix> parts) {
        Builder all = new Builder(parts.get(0).width);
        for (SparseMatrix part : parts) {
            IntStream.range(0, part.rows()).forEach(r -> all.addRow(part, r));
        }
        return all.build(parts.stream().allMatch(SparseMatrix::isFloat32));
    }

    public int rows() {
        return starts.length - 1;
    }

    /** The number of entries. */
    public int size() {
        return columns.length;
    }

    public boolean isFloat32() {
        return floats != null;
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return starts[row + 1];
    }

    public int column(int entry) {
        return columns[entry];
    }

    public double value(int entry) {
        return floats != null ? floats[entry] : Objects.requireNonNull(doubles)[entry];
    }

    public double get(int row, int column) {
        int entry = Arrays.binarySearch(columns, start(row), end(row), column);
        return entry < 0 ? 0 : value(entry);
    }

    /** Copies a row, with its zeros, into an array. */
    public void row(int row, double[] into) {
        Arrays.fill(into, 0, width, 0);
        for (int i = start(row); i < end(row); i++) {
            into[columns[i]] = value(i);
        }
    }

    /** A copy of the values of a row's entries. */
    public double[] values(int row) {
        double[] values = new double[end(row) - start(row)];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(starts[row] + i);
        }
        return values;
    }

    /** The sum of the squares of a row's values. */
    public double squaredLength(int row) {
        double sum = 0;
        for (int i = start(row); i < end(row); i++) {
            sum += value(i) * value(i);
        }
        return sum;
    }

    /** The squared distance from a row to one of another matrix, summed in the order of the columns. */
    public double squaredDistance(int row, SparseMatrix other, int otherRow) {
        double sum = 0;
        for (int i = start(row), j = other.start(otherRow); i < end(row) || j < other.end(otherRow); ) {
            int own = i < end(row) ? columns[i] : Integer.MAX_VALUE;
            int theirs = j < other.end(otherRow) ? other.columns[j] : Integer.MAX_VALUE;
            double offset = (own <= theirs ? value(i++) : 0) - (theirs <= own ? other.value(j++) : 0);
            sum += offset * offset;
        }
        return sum;
    }

    /** The same entries with other values, kept in this matrix's precision unless they would overflow it. */
    public SparseMatrix withValues(double[] values) {
        return of(width, starts, columns, values, isFloat32());
    }

    private static SparseMatrix of(int width, int[] starts, int[] columns, double[] values, boolean float32) {
        float[] narrow = float32 ? Block.narrowed(values) : null;
        return new SparseMatrix(width, starts, columns, narrow, narrow == null ? values : null);
    }

    /** Some of the rows, in this order. */
    public SparseMatrix pick(int[] rows) {
        Builder picked = new Builder(width);
        for (int row : rows) {
            picked.addRow(this, row);
        }
        return picked.build(isFloat32());
    }

    /** Only these columns, in this order. One that is past the last is all zeros. */
    public SparseMatrix select(int[] chosen) {
        // A column may be chosen more than once, so its places form a list. They count from 1, and 0 ends it.
        int[] firstPlace = new int[width];
        int[] nextPlace = new int[chosen.length + 1];
        for (int place = chosen.length; place > 0; place--) {
            if (chosen[place - 1] < width) {
                nextPlace[place] = firstPlace[chosen[place - 1]];
                firstPlace[chosen[place - 1]] = place;
            }
        }
        Builder selected = new Builder(chosen.length);
        for (int r = 0; r < rows(); r++) {
            for (int i = start(r); i < end(r); i++) {
                for (int place = firstPlace[columns[i]]; place > 0; place = nextPlace[place]) {
                    selected.add(place - 1, value(i));
                }
            }
            selected.endRow();
        }
        return selected.build(isFloat32());
    }

    /** A row for each column. */
    public SparseMatrix transpose() {
        int[] turned = new int[width + 1];
        for (int column : columns) {
            turned[column + 1]++;
        }
        for (int c = 0; c < width; c++) {
            turned[c + 1] += turned[c];
        }
        int[] next = turned.clone();
        int[] places = new int[size()];
        double[] values = new double[size()];
        for (int r = 0; r < rows(); r++) {
            for (int i = start(r); i < end(r); i++) {
                places[next[columns[i]]] = r;
                values[next[columns[i]]++] = value(i);
            }
        }
        return of(rows(), turned, places, values, isFloat32());
    }

    /** Gathers rows. A row's entries may come in any order. Those in one column are added up, and zeros are left out. */
    public static final class Builder {
        private final int width;
        private int[] starts = new int[2];
        private int[] columns = new int[16];
        private double[] values = new double[16];
        private int rows;
        private int size;
        private int lastColumn = -1;
        private boolean rising = true;

        public Builder(int width) {
            this.width = width;
        }

        /** Adds a value to the row in hand. */
        public void add(int column, double value) {
            if (value == 0) {
                return;
            }
            if (size == columns.length) {
                columns = Arrays.copyOf(columns, 2 * size);
                values = Arrays.copyOf(values, 2 * size);
            }
            rising &= column > lastColumn;
            lastColumn = column;
            columns[size] = column;
            values[size++] = value;
        }

        /** Adds a row of a matrix, and ends it. */
        public void addRow(SparseMatrix from, int row) {
            for (int i = from.start(row); i < from.end(row); i++) {
                add(from.column(i), from.value(i));
            }
            endRow();
        }

        /** The same for a row with all its values. */
        public void addRow(double[] row) {
            for (int c = 0; c < row.length; c++) {
                add(c, row[c]);
            }
            endRow();
        }

        public void endRow() {
            if (!rising) {
                sortRow(starts[rows]);
            }
            rising = true;
            lastColumn = -1;
            if (++rows == starts.length) {
                starts = Arrays.copyOf(starts, 2 * rows);
            }
            starts[rows] = size;
        }

        private void sortRow(int from) {
            double[] given = Arrays.copyOfRange(values, from, size);
            long[] keys = new long[given.length];
            for (int i = 0; i < keys.length; i++) {
                keys[i] = (long) columns[from + i] << Integer.SIZE | i;
            }
            Arrays.sort(keys);
            size = from;
            for (long key : keys) {
                int column = (int) (key >> Integer.SIZE);
                if (size > from && columns[size - 1] == column) {
                    values[size - 1] += given[(int) key];
                } else {
                    columns[size] = column;
                    values[size++] = given[(int) key];
                }
            }
        }

        /** The rows that have been ended. */
        public int rows() {
            return rows;
        }

        /** Hands over those rows, in float32 if that is asked for and holds them, and starts again. */
        public SparseMatrix build(boolean float32) {
            SparseMatrix built = of(
                    width,
                    Arrays.copyOf(starts, rows + 1),
                    Arrays.copyOf(columns, size),
                    Arrays.copyOf(values, size),
                    float32);
            rows = 0;
            size = 0;
            return built;
        }
    }
}
