package fmc.api.data;

import fmc.api.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows, row-major, in their source's precision. NaN is a missing value; nothing is infinite. The arrays
 * are shared, and nobody changes them.
 */
public final class Block {
    /** The rows in every block of a data set but its last. It is fixed, so that sums do not depend on the machine. */
    public static final int ROWS = 1024;

    private final long first;
    private final int rows;
    private final int width;
    private final float @Nullable [] floats;
    private final double @Nullable [] doubles;
    private final double @Nullable [] weights;
    private final Map<String, String[]> texts;
    private final Memos memos = new Memos();

    private Block(
            long first,
            int rows,
            int width,
            float @Nullable [] floats,
            double @Nullable [] doubles,
            double @Nullable [] weights,
            Map<String, String[]> texts) {
        int length = floats != null ? floats.length : Objects.requireNonNull(doubles).length;
        if (length != (long) rows * width || (weights != null && weights.length != rows)) {
            throw new IllegalArgumentException("the arrays do not fit " + rows + " rows of " + width);
        }
        this.first = first;
        this.rows = rows;
        this.width = width;
        this.floats = floats;
        this.doubles = doubles;
        this.weights = weights;
        this.texts = texts;
    }

    public static Block of(long first, int rows, int width, float[] values) {
        return new Block(first, rows, width, values, null, null, Map.of());
    }

    public static Block of(long first, int rows, int width, double[] values) {
        return new Block(first, rows, width, null, values, null, Map.of());
    }

    /** How many blocks so many rows fill. */
    public static int count(long rows) {
        return (int) ((rows + ROWS - 1) / ROWS);
    }

    /** A matrix's rows in blocks, with a weight each or none. */
    public static List<Block> split(Matrix matrix, double @Nullable [] weights) {
        List<Block> blocks = new ArrayList<>();
        int width = matrix.columns();
        for (int from = 0; from < matrix.rows(); from += ROWS) {
            int to = Math.min(from + ROWS, matrix.rows());
            blocks.add(of(from, to - from, width, Arrays.copyOfRange(matrix.values(), from * width, to * width))
                    .withWeights(weights == null ? null : Arrays.copyOfRange(weights, from, to)));
        }
        return blocks;
    }

    /** The same rows with these weights, which are finite and not negative. */
    public Block withWeights(double @Nullable [] newWeights) {
        return new Block(first, rows, width, floats, doubles, newWeights, texts);
    }

    /** The same rows with these columns of text, such as an id or a label, by name. */
    public Block withTexts(Map<String, String[]> newTexts) {
        return new Block(first, rows, width, floats, doubles, weights, newTexts);
    }

    /** The same rows with other numbers, kept in this block's precision unless they would overflow it. */
    public Block withValues(int newWidth, double[] values) {
        if (floats != null) {
            float[] narrow = new float[values.length];
            boolean fits = true;
            for (int i = 0; i < narrow.length; i++) {
                narrow[i] = (float) values[i];
                fits &= !Float.isInfinite(narrow[i]);
            }
            if (fits) {
                return new Block(first, rows, newWidth, narrow, null, weights, texts);
            }
        }
        return new Block(first, rows, newWidth, null, values, weights, texts);
    }

    /** The same rows with only these columns, in this order. */
    public Block select(int[] columns) {
        double[] chosen = new double[rows * columns.length];
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < columns.length; c++) {
                chosen[r * columns.length + c] = get(r, columns[c]);
            }
        }
        return withValues(columns.length, chosen);
    }

    /** The rows from one up to another, counted within this block. */
    public Block slice(int from, int to) {
        return pick(IntStream.range(from, to).toArray());
    }

    /** Some of the rows, counted within this block, in this order. They are numbered on from the first of them. */
    public Block pick(int[] chosen) {
        float[] narrow = floats == null ? null : new float[chosen.length * width];
        double[] wide = floats == null ? new double[chosen.length * width] : null;
        Object from = floats != null ? floats : doubles;
        Object to = floats != null ? narrow : wide;
        for (int r = 0; r < chosen.length; r++) {
            System.arraycopy(from, chosen[r] * width, to, r * width, width);
        }
        Map<String, String[]> cut = new LinkedHashMap<>();
        texts.forEach((name, cells) ->
                cut.put(name, IntStream.of(chosen).mapToObj(r -> cells[r]).toArray(String[]::new)));
        return new Block(
                first + (chosen.length == 0 ? 0 : chosen[0]),
                chosen.length,
                width,
                narrow,
                wide,
                weights == null
                        ? null
                        : IntStream.of(chosen).mapToDouble(this::weight).toArray(),
                cut);
    }

    /** The index of the first row in the whole data set. */
    public long first() {
        return first;
    }

    /** Its place among the blocks of its data set. */
    public int index() {
        return (int) (first / ROWS);
    }

    public int rows() {
        return rows;
    }

    public int width() {
        return width;
    }

    /** The values if they are float32, or else null. */
    public float @Nullable [] floats() {
        return floats;
    }

    /** The values if they are float64, or else null. */
    public double @Nullable [] doubles() {
        return doubles;
    }

    /** The weights, or null if every row counts once. */
    public double @Nullable [] weights() {
        return weights;
    }

    public Map<String, String[]> texts() {
        return texts;
    }

    public double weight(int row) {
        return weights == null ? 1 : weights[row];
    }

    public double get(int row, int column) {
        return floats != null ? floats[row * width + column] : Objects.requireNonNull(doubles)[row * width + column];
    }

    /** Copies a row into an array, and returns that array. */
    public double[] row(int row, double[] into) {
        if (floats == null) {
            System.arraycopy(Objects.requireNonNull(doubles), row * width, into, 0, width);
        } else {
            for (int c = 0; c < width; c++) {
                into[c] = floats[row * width + c];
            }
        }
        return into;
    }

    public double[] row(int row) {
        return row(row, new double[width]);
    }

    /**
     * A value that depends on these rows alone, remembered under its own type. An engine may drop a block and its memos
     * at any time, so a memo may change how long a pass takes, never its result.
     */
    public <T> T memo(Class<T> type, Supplier<T> compute) {
        return memos.get(type, compute);
    }

    /** The same for a value that depends on these rows and on a key. */
    public <T> T memo(MemoKey<T> key, Supplier<T> compute) {
        return memos.get(key, compute);
    }
}
