package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.compute.channel.TransitionOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Improves which code each cell is sent as over a noisy channel, by exchanging pairs (binary switching; Zeger and
 * Gersho, 1990). With the cells fixed and the vectors at their centroids, D falls as Σ_j ‖Σ_k P(j|k) S_k‖² / Σ_k P(j|k)
 * n_k rises, where cell k has the sum S_k and the weight n_k. With gaps, n is per column.
 */
public final class IndexAssignment {
    /** Trying every exchange costs K² J columns. */
    public static final int MOST_CODES = 512;

    private final double[][] kernel;

    /** A row per code: its sum about the mean of all rows, then its weight, or with gaps its weight in each column. */
    private final Matrix cells;

    private final int width;

    private final int[] order;
    private final TransitionOperator kernels;
    private Matrix received;

    private IndexAssignment(TransitionOperator kernels, Matrix sums, double[] whole, @Nullable Matrix partial) {
        this.kernels = kernels;
        kernel = IntStream.range(0, kernels.inputs()).mapToObj(kernels::row).toArray(double[][]::new);
        order = IntStream.range(0, kernel.length).toArray();
        width = sums.columns();
        cells = new Matrix(kernel.length, partial == null ? width + 1 : 2 * width);
        for (int c = 0; c < width; c++) {
            int weight = partial == null ? width : width + c;
            double sum = 0;
            double total = 0;
            for (int k = 0; k < whole.length; k++) {
                cells.set(k, weight, whole[k] + (partial == null ? 0 : partial.get(k, c)));
                sum += sums.get(k, c);
                total += cells.get(k, weight);
            }
            double mean = total > 0 ? sum / total : 0;
            for (int k = 0; k < whole.length; k++) {
                cells.set(k, c, sums.get(k, c) - mean * cells.get(k, weight));
            }
        }
        received = kernels.push(cells);
    }

    /**
     * One round of exchanges, as a mapping from each cell to its new code.
     *
     * @param masses each cell's weight of whole rows
     * @param partial its further weight in each column, if there are gaps
     */
    static TransitionOperator improve(
            TransitionOperator kernels, Matrix sums, double[] masses, @Nullable Matrix partial) {
        IndexAssignment assignment = new IndexAssignment(kernels, sums, masses, partial);
        for (int a = 0; a < masses.length; a++) {
            assignment.exchangeBest(a);
        }
        int[] codes = new int[masses.length];
        for (int code = 0; code < codes.length; code++) {
            codes[assignment.order[code]] = code;
        }
        return TransitionOperator.mapping(codes.length, codes.length, cell -> codes[cell]);
    }

    private void exchangeBest(int a) {
        int best = a;
        double most = explained(a, a) * (1 + 1e-9);
        for (int b = 0; b < order.length; b++) {
            double explained = explained(a, b);
            if (explained > most) {
                most = explained;
                best = b;
            }
        }
        if (best != a) {
            double[] cell = cells.row(a);
            cells.setRow(a, cells.row(best));
            cells.setRow(best, cell);
            int held = order[a];
            order[a] = order[best];
            order[best] = held;
            received = kernels.push(cells);
        }
    }

    /** The variance that the received code would explain if two codes exchanged cells. */
    private double explained(int a, int b) {
        int weights = cells.columns() - width;
        int each = width / weights;
        double sum = 0;
        for (int j = 0; j < received.rows(); j++) {
            double change = kernel[a][j] - kernel[b][j];
            for (int w = 0; w < weights; w++) {
                double before = received.get(j, width + w);
                double mass = before + change * (cells.get(b, width + w) - cells.get(a, width + w));
                double length = 0;
                for (int c = w * each; c < (w + 1) * each; c++) {
                    double value = received.get(j, c) + change * (cells.get(b, c) - cells.get(a, c));
                    length += value * value;
                }
                // A mass that the subtraction has all but cancelled is rounding.
                sum += mass > 1e-9 * before && mass > EpochSums.LEAST_WEIGHT ? length / mass : 0;
            }
        }
        return sum;
    }
}
