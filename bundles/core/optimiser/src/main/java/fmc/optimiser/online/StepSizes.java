package fmc.optimiser.online;

import fmc.compute.channel.TransitionOperator;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** How far each reference vector moves towards a row, ε P(j|x), at one point of the schedule. */
final class StepSizes {
    /** The most numbers that are remembered. */
    private static final int MOST_REMEMBERED = 1 << 18;

    /** Just short of 1, so that rounding cannot carry a vector past a tiny positive value to zero. */
    private static final double WHOLE_STEP = 1 - 0x1p-50;

    final TransitionOperator kernels;
    private final double rate;
    private final double[][] byWinner;

    /**
     * The rate is a function of the typical peak of P(j|k). The table is made now if so many rows would fill it anyway.
     */
    StepSizes(TransitionOperator kernels, DoubleUnaryOperator rateOfPeak, int rows) {
        this.kernels = kernels;
        int codes = kernels.inputs();
        int samples = Math.min(codes, 16);
        double peaks = 0;
        for (int i = 0; i < samples; i++) {
            // The golden ratio spreads the samples over every axis of a lattice.
            int code = samples == codes ? i : (int) ((i + 1) * 0.6180339887 % 1 * codes);
            peaks += Arrays.stream(kernels.row(code)).max().orElseThrow();
        }
        rate = rateOfPeak.applyAsDouble(peaks / samples);
        byWinner = new double[Math.min(codes, MOST_REMEMBERED / kernels.outputs())][];
        for (int code = 0; code < byWinner.length && codes <= rows && !kernels.isIdentity(); code++) {
            byWinner[code] = of(kernels.row(code));
        }
    }

    /** No step passes the row. */
    double of(double probability) {
        return rate * probability < WHOLE_STEP ? rate * probability : WHOLE_STEP;
    }

    /** Padded with zeros, as {@link Arithmetic#pullAndMeasure} needs. */
    double[] of(double[] received) {
        double[] steps = new double[Arithmetic.padded(received.length)];
        for (int j = 0; j < received.length; j++) {
            steps[j] = of(received[j]);
        }
        return steps;
    }

    /** The array is shared. */
    double[] ofWinner(int code) {
        if (code >= byWinner.length) {
            return of(kernels.row(code));
        }
        if (byWinner[code] == null) {
            byWinner[code] = of(kernels.row(code));
        }
        return byWinner[code];
    }

    /** A row of r times the mean weight steps by 1 − (1 − ε P)^r. */
    static double weighted(double step, double relativeWeight) {
        return relativeWeight == 1 ? step : Math.min(WHOLE_STEP, -Math.expm1(relativeWeight * Math.log1p(-step)));
    }
}
