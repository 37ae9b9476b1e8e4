package fmc.optimiser.online;

import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.SquaredError;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;

/**
 * One branch's codebook under the online rule. It finds a row's error from each reference vector, is told the row's
 * codes, and moves towards the row. The move is put off until the next row comes, so that one loop over the codebook
 * does both jobs.
 */
final class OnlineCodebook {
    private static final double[] NOTHING = {};

    /** Where the codes that pad the last vector lie: so far off that they never win. */
    private static final double FAR_AWAY = 1e300;

    private final int size;
    private final Matrix byColumn;
    private final Arithmetic arithmetic;
    private final double[] errors;
    private final double[] shares;
    private final double[] own;
    private double[] row = NOTHING;
    private boolean whole;

    /** The steps towards the last row that have yet to be taken, if any. */
    private double[] pending = NOTHING;

    private int sharedAmong;
    private int lastCode;

    OnlineCodebook(Matrix codebook, int codes, long rows) {
        size = codebook.rows();
        double[] padded = Arrays.copyOf(codebook.values(), Arithmetic.padded(size) * codebook.columns());
        Arrays.fill(padded, codebook.values().length, padded.length, FAR_AWAY);
        byColumn = new Matrix(Arithmetic.padded(size), codebook.columns(), padded).transpose();
        arithmetic = Simd.forWork(4.0 * (double) rows * codebook.values().length);
        errors = new double[byColumn.columns()];
        own = new double[errors.length];
        shares = new double[codes];
    }

    /** Measures a row against every reference vector, and says whether it has anything in this branch. */
    boolean take(double[] next, BregmanError error) {
        int observed = BiasedCodebook.observed(next);
        if (observed == next.length && whole && pending.length > 0 && error instanceof SquaredError) {
            arithmetic.pullAndMeasure(row, pending, next, byColumn.values(), errors);
            pending = NOTHING;
        } else {
            applyPending();
            computeErrors(next, error);
        }
        row = next;
        whole = observed == next.length;
        return observed > 0;
    }

    private void computeErrors(double[] next, BregmanError error) {
        if (error instanceof SquaredError) {
            arithmetic.distances(next, byColumn.values(), errors);
            return;
        }
        Arrays.fill(errors, 0, size, 0);
        Arrays.fill(errors, size, errors.length, Double.POSITIVE_INFINITY);
        for (int c = 0; c < next.length; c++) {
            for (int j = 0; j < size && !Double.isNaN(next[c]); j++) {
                errors[j] += error.inColumn(next[c], byColumn.get(c, j));
            }
        }
    }

    private void applyPending() {
        arithmetic.pull(row, pending, 0, pending.length, byColumn.values());
        pending = NOTHING;
    }

    /** The row's error from each reference vector. */
    double[] errors() {
        return Arrays.copyOf(errors, size);
    }

    /** The best-matching unit, under the squared error. */
    int nearest() {
        return arithmetic.cheapest(errors);
    }

    void share(int code, double probability) {
        shares[code] += probability;
        sharedAmong++;
        lastCode = code;
    }

    void move(StepSizes steps, double relativeWeight) {
        if (sharedAmong == 1) {
            shares[lastCode] = 0;
            move(lastCode, steps, relativeWeight);
        } else if (sharedAmong > 1) {
            move(steps.of(steps.kernels.push(shares)), relativeWeight);
            Arrays.fill(shares, 0);
        }
        sharedAmong = 0;
    }

    /** For a row that goes wholly to one code. */
    void move(int winner, StepSizes steps, double relativeWeight) {
        if (steps.kernels.isIdentity()) {
            own[winner] = StepSizes.weighted(steps.of(1), relativeWeight);
            arithmetic.pull(row, own, winner, winner + 1, byColumn.values());
        } else {
            move(steps.ofWinner(winner), relativeWeight);
        }
    }

    private void move(double[] steps, double relativeWeight) {
        pending = relativeWeight == 1 ? steps : own;
        for (int j = 0; j < size && relativeWeight != 1; j++) {
            own[j] = StepSizes.weighted(steps[j], relativeWeight);
        }
    }

    Matrix codebook() {
        applyPending();
        return new Matrix(
                size, byColumn.rows(), Arrays.copyOf(byColumn.transpose().values(), size * byColumn.rows()));
    }
}
