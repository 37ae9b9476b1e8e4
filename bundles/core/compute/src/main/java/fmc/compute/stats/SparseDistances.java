package fmc.compute.stats;

import fmc.api.data.SparseMatrix;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the codes of a {@link BiasedCodebook} cost sparse rows with no gaps, in a time that follows the rows' entries. */
public final class SparseDistances {
    /** A distance below this share of its code's squared length has lost too many digits to a subtraction. */
    public static final double CANCELLED = 1e-4;

    private static final int CHUNK = 1024;

    private final BiasedCodebook targets;
    private final double[] means;
    private final int width;

    /** What a pass over a code's mean shows. */
    private record Scanned(double squaredLength, int[] support) {}

    private final AtomicReferenceArray<@Nullable Scanned> scanned;
    private final int[] everyColumn;

    SparseDistances(BiasedCodebook targets) {
        this.targets = targets;
        means = targets.means().values();
        width = targets.width();
        scanned = new AtomicReferenceArray<>(targets.size());
        everyColumn = IntStream.range(0, width).toArray();
    }

    public double squaredLength(int code) {
        return scanned(code).squaredLength;
    }

    /** In rising order, the columns in which a code's mean is not zero. If those are most columns, it is all. */
    public int[] support(int code) {
        return scanned(code).support;
    }

    private Scanned scanned(int code) {
        Scanned known = scanned.get(code);
        if (known == null) {
            int[] support = nonZero(code * width);
            double sum = 0;
            for (int column : support) {
                sum += means[code * width + column] * means[code * width + column];
            }
            known = new Scanned(sum, support);
            scanned.set(code, known);
        }
        return known;
    }

    private int[] nonZero(int at) {
        int[] columns = new int[2 * CHUNK];
        int count = 0;
        for (int from = 0; from < width; from += CHUNK) {
            columns = columns.length - count < CHUNK ? Arrays.copyOf(columns, 2 * columns.length) : columns;
            count = listNonZero(at, from, Math.min(width, from + CHUNK), columns, count);
            if (count > width / 2) {
                return everyColumn;
            }
        }
        return Arrays.copyOf(columns, count);
    }

    /** It has no branch to mispredict. Returns the list's new length. */
    private int listNonZero(int at, int from, int to, int[] columns, int listed) {
        int count = listed;
        for (int c = from; c < to; c++) {
            columns[count] = c;
            count += (int) (-(Double.doubleToRawLongBits(means[at + c]) & Long.MAX_VALUE) >>> 63);
        }
        return count;
    }

    /** One code's cost: Σ (x − m)² over the row's entries, and what the other columns have of ‖m‖². */
    public double cost(SparseMatrix rows, int row, int code) {
        double offsets = 0;
        double covered = 0;
        for (int i = rows.start(row), end = rows.end(row); i < end; i++) {
            double mean = means[code * width + rows.column(i)];
            double offset = rows.value(i) - mean;
            offsets += offset * offset;
            covered += mean * mean;
        }
        double squaredLength = squaredLength(code);
        double distance = offsets + (squaredLength - covered);
        return distance < CANCELLED * squaredLength ? orderedCost(rows, row, code) : distance + targets.bias(code);
    }

    /** The same, to the bit as {@link BiasedCodebook#costs} gives it for the row with its zeros. */
    public double orderedCost(SparseMatrix rows, int row, int code) {
        int[] support = support(code);
        double sum = 0;
        int s = 0;
        for (int i = rows.start(row); i <= rows.end(row); i++) {
            int column = i < rows.end(row) ? rows.column(i) : width;
            for (; s < support.length && support[s] <= column; s++) {
                double mean = support[s] < column ? means[code * width + support[s]] : 0;
                sum += mean * mean;
            }
            double offset = column < width ? rows.value(i) - means[code * width + column] : 0;
            sum += offset * offset;
        }
        return sum + targets.bias(code);
    }

    /** Every code's cost. The least are in the order that the row with its zeros would give them. */
    public double[] costs(SparseMatrix rows, int row) {
        int[] codes = IntStream.range(0, targets.size()).toArray();
        double[] costs = new double[codes.length];
        costs(rows, row, codes, codes.length, costs);
        return costs;
    }

    /**
     * The costs of the first codes of a list. Where rounding could change which is least or next least, they are those
     * of {@link #orderedCost}, so that a row gets the same codes with or without its zeros.
     */
    public void costs(SparseMatrix rows, int row, int[] codes, int count, double[] costs) {
        double least = Double.POSITIVE_INFINITY;
        double nextLeast = Double.POSITIVE_INFINITY;
        double rounding = 0;
        for (int i = 0; i < count; i++) {
            costs[i] = cost(rows, row, codes[i]);
            nextLeast = Math.min(nextLeast, Math.max(least, costs[i]));
            least = Math.min(least, costs[i]);
            rounding = Math.max(rounding, (width + 4) * 0x1p-50 * (costs[i] + squaredLength(codes[i])));
        }
        int close = 0;
        for (int i = 0; i < count; i++) {
            close += costs[i] <= nextLeast + rounding ? 1 : 0;
        }
        for (int i = 0; i < count && (close > 2 || nextLeast - least <= rounding); i++) {
            if (costs[i] <= nextLeast + rounding) {
                costs[i] = orderedCost(rows, row, codes[i]);
            }
        }
    }
}
