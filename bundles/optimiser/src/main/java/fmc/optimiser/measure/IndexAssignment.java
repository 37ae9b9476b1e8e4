package fmc.optimiser.measure;

import fmc.api.Matrix;
import fmc.compute.Chain;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Which code each cell is sent as, improved by exchanges (binary switching; Zeger and Gersho, 1990). With the cells
 * fixed and the vectors at their centroids, D falls as Σ_j ‖Σ_k P(j|k) S_k‖² / Σ_k P(j|k) n_k rises.
 */
public final class IndexAssignment {
    /** Trying every exchange costs K² J columns. */
    public static final int MOST_CODES = 512;

    private final double[][] kernel;

    /** A row per code: its sum about the mean of all rows, then its weight. */
    private final Matrix cells;

    private final int[] order;
    private final Chain chain;
    private Matrix received;

    private IndexAssignment(Chain chain, Matrix sums, double[] masses) {
        this.chain = chain;
        kernel = IntStream.range(0, chain.inputs()).mapToObj(chain::row).toArray(double[][]::new);
        order = IntStream.range(0, kernel.length).toArray();
        int width = sums.columns();
        cells = new Matrix(kernel.length, width + 1);
        double total = Arrays.stream(masses).sum();
        double[][] columns = sums.transpose().toRows();
        for (int c = 0; c <= width; c++) {
            double mean = c < width ? Arrays.stream(columns[c]).sum() / total : 0;
            for (int k = 0; k < masses.length; k++) {
                cells.set(k, c, c < width ? columns[c][k] - mean * masses[k] : masses[k]);
            }
        }
        received = chain.push(cells);
    }

    /** One round of exchanges, as a chain from each cell to its new code. */
    static Chain improve(Chain chain, Matrix sums, double[] masses) {
        IndexAssignment assignment = new IndexAssignment(chain, sums, masses);
        for (int a = 0; a < masses.length; a++) {
            assignment.exchangeBest(a);
        }
        int[] codes = new int[masses.length];
        for (int code = 0; code < codes.length; code++) {
            codes[assignment.order[code]] = code;
        }
        return Chain.mapping(codes.length, codes.length, cell -> codes[cell]);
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
            received = chain.push(cells);
        }
    }

    /** The variance that the received code would explain if two codes exchanged cells. */
    private double explained(int a, int b) {
        int width = cells.columns() - 1;
        double sum = 0;
        for (int j = 0; j < received.rows(); j++) {
            double change = kernel[a][j] - kernel[b][j];
            double mass = received.get(j, width) + change * (cells.get(b, width) - cells.get(a, width));
            double length = 0;
            for (int c = 0; c < width; c++) {
                double value = received.get(j, c) + change * (cells.get(b, c) - cells.get(a, c));
                length += value * value;
            }
            // A mass that the subtraction has all but cancelled is rounding.
            sum += mass > 1e-9 * received.get(j, width) && mass > Tally.LEAST_WEIGHT ? length / mass : 0;
        }
        return sum;
    }
}
