package fmc.api.data;

import fmc.api.InputException;
import fmc.api.Matrix;
import java.lang.ref.WeakReference;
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
 *
 * <p>A block may be {@link #sparse}. Every method works on it all the same, so a stage need not know. One that asks for
 * {@link #floats} or {@link #doubles} gets a copy with the zeros filled in.
 */
public final class Block {
    /** The rows in every block of a data set but its last. It is fixed, so that sums do not depend on the machine. */
    public static final int ROWS = 1024;

    /** Threads and transforms hold several blocks at once, so the heap must have room for this many dense ones. */
    private static final int DENSE_COPIES = 8;

    private final long first;
    private final int rows;
    private final int width;
    private final float @Nullable [] floats;
    private final double @Nullable [] doubles;
    private final @Nullable SparseMatrix sparse;
    private final double @Nullable [] weights;
    private final Map<String, String[]> texts;
    private final Memos memos = new Memos();
    private volatile @Nullable WeakReference<Block> lastDense;

    private Block(
            long first,
            int rows,
            int width,
            float @Nullable [] floats,
            double @Nullable [] doubles,
            @Nullable SparseMatrix sparse,
            double @Nullable [] weights,
            Map<String, String[]> texts) {
        long length = sparse != null
                ? (long) sparse.rows() * sparse.width()
                : floats != null ? floats.length : Objects.requireNonNull(doubles).length;
        if (length != (long) rows * width || (weights != null && weights.length != rows)) {
            throw new IllegalArgumentException("the arrays do not fit " + rows + " rows of " + width);
        }
        this.first = first;
        this.rows = rows;
        this.width = width;
        this.floats = floats;
        this.doubles = doubles;
        this.sparse = sparse;
        this.weights = weights;
        this.texts = texts;
    }

    public static Block of(long first, int rows, int width, float[] values) {
        return new Block(first, rows, width, values, null, null, null, Map.of());
    }

    public static Block of(long first, int rows, int width, double[] values) {
        return new Block(first, rows, width, null, values, null, null, Map.of());
    }

    public static Block of(long first, SparseMatrix values) {
        return new Block(first, values.rows(), values.width(), null, null, values, null, Map.of());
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

    /** The same for sparse rows. */
    public static List<Block> split(SparseMatrix matrix, double @Nullable [] weights) {
        List<Block> blocks = new ArrayList<>();
        Reblocker reblocker = new Reblocker(0, blocks::add);
        reblocker.add(of(0, matrix).withWeights(weights));
        reblocker.finish();
        return blocks;
    }

    /** The same rows with these weights, which are finite and not negative. */
    public Block withWeights(double @Nullable [] newWeights) {
        return new Block(first, rows, width, floats, doubles, sparse, newWeights, texts);
    }

    /** The same rows with these columns of text, such as an id or a label, by name. */
    public Block withTexts(Map<String, String[]> newTexts) {
        return new Block(first, rows, width, floats, doubles, sparse, weights, newTexts);
    }

    /** The same rows with other numbers, kept in this block's precision unless they would overflow it. */
    public Block withValues(int newWidth, double[] values) {
        float[] narrow = isFloat32() ? narrowed(values) : null;
        return new Block(first, rows, newWidth, narrow, narrow == null ? values : null, null, weights, texts);
    }

    /** The same rows with other numbers, which are sparse. */
    public Block withValues(SparseMatrix values) {
        return new Block(first, rows, values.width(), null, null, values, weights, texts);
    }

    /** Values in float32, or null if any would overflow. */
    static float @Nullable [] narrowed(double[] values) {
        float[] narrow = new float[values.length];
        boolean fits = true;
        for (int i = 0; i < narrow.length; i++) {
            narrow[i] = (float) values[i];
            fits &= !Float.isInfinite(narrow[i]);
        }
        return fits ? narrow : null;
    }

    /** The same rows without their zeros. */
    public Block toSparse() {
        if (sparse != null) {
            return this;
        }
        SparseMatrix.Builder values = new SparseMatrix.Builder(width);
        double[] row = new double[width];
        IntStream.range(0, rows).forEach(r -> values.addRow(row(r, row)));
        return withValues(values.build(isFloat32()));
    }

    /**
     * The same rows with all their zeros.
     *
     * @throws InputException if they are sparse, and that would not fit in memory
     */
    public Block toDense() {
        if (sparse == null) {
            return this;
        }
        WeakReference<Block> last = lastDense;
        Block dense = last == null ? null : last.get();
        if (dense == null) {
            checkDense();
            float[] narrow = isFloat32() ? new float[rows * width] : null;
            double[] wide = isFloat32() ? null : new double[rows * width];
            for (int r = 0; r < rows; r++) {
                for (int i = sparse.start(r); i < sparse.end(r); i++) {
                    if (narrow != null) {
                        narrow[r * width + sparse.column(i)] = (float) sparse.value(i);
                    } else if (wide != null) {
                        wide[r * width + sparse.column(i)] = sparse.value(i);
                    }
                }
            }
            dense = new Block(first, rows, width, narrow, wide, null, weights, texts);
            lastDense = new WeakReference<>(dense);
        }
        return dense;
    }

    /**
     * For a stage that needs all of a row's zeros, to call before it starts.
     *
     * @throws InputException if the rows are sparse, and would not fit in memory with their zeros
     */
    public void checkDense() {
        long bytes = (long) Double.BYTES * rows * width;
        boolean fitsArray = bytes < Integer.MAX_VALUE;
        if (sparse != null
                && !(fitsArray && bytes * DENSE_COPIES <= Runtime.getRuntime().maxMemory())) {
            throw new InputException("needs the sparse rows with all their zeros, and " + rows + " rows of " + width
                    + " columns would take " + (bytes >> 20) + " MB at a time; do without it, "
                    + (fitsArray ? "raise -Xmx in JAVA_OPTS to " + (((bytes * DENSE_COPIES) >> 30) + 2) + "g, " : "")
                    + "or use fewer columns");
        }
    }

    /** The same rows with only these columns, in this order. */
    public Block select(int[] columns) {
        if (sparse != null) {
            return withValues(sparse.select(columns));
        }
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
        double[] wide = doubles == null ? null : new double[chosen.length * width];
        Object from = floats != null ? floats : doubles;
        Object to = floats != null ? narrow : wide;
        for (int r = 0; r < chosen.length && sparse == null; r++) {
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
                sparse == null ? null : sparse.pick(chosen),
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
        return sparse != null && sparse.isFloat32() ? toDense().floats : floats;
    }

    /** The values if they are float64, or else null. */
    public double @Nullable [] doubles() {
        return sparse != null && !sparse.isFloat32() ? toDense().doubles : doubles;
    }

    /** The values without their zeros, if that is how they are held, or else null. */
    public @Nullable SparseMatrix sparse() {
        return sparse;
    }

    public boolean isFloat32() {
        return sparse != null ? sparse.isFloat32() : floats != null;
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
        if (floats != null) {
            return floats[row * width + column];
        }
        return doubles != null
                ? doubles[row * width + column]
                : Objects.requireNonNull(sparse).get(row, column);
    }

    /** Copies a row into an array, and returns that array. */
    public double[] row(int row, double[] into) {
        if (doubles != null) {
            System.arraycopy(doubles, row * width, into, 0, width);
        } else if (floats != null) {
            for (int c = 0; c < width; c++) {
                into[c] = floats[row * width + c];
            }
        } else {
            Objects.requireNonNull(sparse).row(row, into);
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
