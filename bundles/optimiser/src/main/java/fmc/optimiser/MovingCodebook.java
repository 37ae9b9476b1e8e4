package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.chain.BregmanError;
import fmc.api.chain.SquaredError;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.Arithmetic;
import fmc.compute.Chain;
import fmc.compute.Simd;
import fmc.compute.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One branch's codebook under the online rule: it takes a row, is given that row's codes, and moves. */
final class MovingCodebook {
    /** The most numbers in the remembered neighbourhoods. */
    private static final int MOST_REMEMBERED = 1 << 22;

    /** Just short of 1, so that rounding cannot carry a vector past a tiny positive value to zero. */
    private static final double WHOLE_STEP = 1 - 0x1p-50;

    private static final double[] NOTHING = {};

    private final Dataset data;
    private final Matrix byColumn;
    private final Arithmetic arithmetic;
    private double[][] rows = {};
    private double[] row = NOTHING;
    private final double[] errors;
    private final double[] steps;
    private Chain chain = Chain.of(0, List.of());
    private @Nullable BregmanError general;
    private double[][] neighbourhoods = {};
    private double[] shares = NOTHING;
    private int sharedAmong;
    private int lastCode;
    private double rate;

    MovingCodebook(Matrix codebook, Dataset data) {
        this.data = data;
        byColumn = codebook.transpose();
        arithmetic = Simd.forWork(4.0 * data.rows() * codebook.values().length);

        errors = new double[codebook.rows()];
        steps = new double[codebook.rows()];
    }

    void wire(Chain kernels, BregmanError error) {
        chain = kernels.store();
        general = error instanceof SquaredError ? null : error;
        neighbourhoods = new double[Math.min(chain.inputs(), Math.max(1, MOST_REMEMBERED / steps.length))][];
        shares = new double[chain.inputs()];
    }

    void setRate(DoubleUnaryOperator ofPeak) {
        int samples = Math.min(chain.inputs(), 16);
        double peaks = 0;
        for (int i = 0; i < samples; i++) {
            // The golden ratio spreads the samples over every axis of a lattice.
            int code = samples == chain.inputs() ? i : (int) ((i + 1) * 0.6180339887 % 1 * chain.inputs());
            peaks += Arrays.stream(neighbourhood(code)).max().orElseThrow();
        }
        rate = ofPeak.applyAsDouble(peaks / samples);
    }

    /** Shuffled rows are far apart in memory; fetched together, their waits overlap. */
    void fetch(int[] order, int from, int to) {
        if (rows.length < to - from) {
            rows = new double[to - from][byColumn.rows()];
        }
        for (int i = from; i < to; i++) {
            data.blocks().get(order[i] / Block.ROWS).row(order[i] % Block.ROWS, rows[i - from]);
        }
    }

    /** Takes one of the fetched rows, and returns its costs: none if it has nothing in this branch. */
    double[] take(int fetched, boolean throughKernels) {
        row = rows[fetched];
        if (Targets.observed(row) == 0) {
            return NOTHING;
        }
        if (general == null) {
            arithmetic.distances(row, byColumn.values(), errors);
        } else {
            Arrays.fill(errors, 0);
            for (int c = 0; c < row.length; c++) {
                for (int j = 0; j < errors.length && !Double.isNaN(row[c]); j++) {
                    errors[j] += general.inColumn(row[c], byColumn.get(c, j));
                }
            }
        }
        return throughKernels ? chain.expect(errors) : errors;
    }

    void share(int code, double probability) {
        shares[code] += probability;
        sharedAmong++;
        lastCode = code;
    }

    /** A row of r times the mean weight steps by 1 − (1 − ε P)^r. No step passes the row. */
    void move(double relativeWeight) {
        if (sharedAmong == 0) {
            return;
        }
        int from = 0;
        int to = steps.length;
        if (sharedAmong == 1 && chain.isIdentity()) {
            from = lastCode;
            to = lastCode + 1;
        }
        double[] received = sharedAmong == 1 && !chain.isIdentity() ? neighbourhood(lastCode) : chain.push(shares);
        for (int j = from; j < to; j++) {
            double step = rate * received[j];
            steps[j] = step < WHOLE_STEP ? step : WHOLE_STEP;
        }
        for (int j = from; j < to && relativeWeight != 1; j++) {
            steps[j] = Math.min(WHOLE_STEP, -Math.expm1(relativeWeight * Math.log1p(-steps[j])));
        }
        arithmetic.pull(row, steps, from, to, byColumn.values());
        Arrays.fill(shares, sharedAmong == 1 ? lastCode : 0, sharedAmong == 1 ? lastCode + 1 : shares.length, 0);
        sharedAmong = 0;
    }

    private double[] neighbourhood(int code) {
        if (code >= neighbourhoods.length) {
            return chain.row(code);
        }
        if (neighbourhoods[code] == null) {
            neighbourhoods[code] = chain.row(code);
        }
        return neighbourhoods[code];
    }

    Matrix codebook() {
        return byColumn.transpose();
    }
}
