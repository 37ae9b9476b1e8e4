package fmc.data.transform;

import java.util.stream.IntStream;

/** Logarithms within a few ulps. Like StrictMath's they have the same bits everywhere, but they take far less time. */
final class Logarithm {
    private static final int STEPS = 128;
    private static final int FRACTION_BITS = 52;
    private static final long ONE = Double.doubleToRawLongBits(1);
    private static final double LN_2 = StrictMath.log(2);

    /** For c = 1 + i / 128: 1 / c, and ln c, or from 1.5 on ln(c / 2), so that nothing cancels just below 1. */
    private static final double[] INVERSES =
            IntStream.rangeClosed(0, STEPS).mapToDouble(i -> 1 / centre(i)).toArray();

    private static final double[] LOGS = IntStream.rangeClosed(0, STEPS)
            .mapToDouble(i -> StrictMath.log(i < STEPS / 2 ? centre(i) : centre(i) / 2))
            .toArray();

    private Logarithm() {}

    private static double centre(int step) {
        return 1 + (double) step / STEPS;
    }

    /** With x = 2^e · c · (1 + r) and |r| ≤ 1/256, ln x = e ln 2 + ln c + r − r²/2 + … + r⁷/7. */
    static double of(double x) {
        if (!(x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE)) {
            return Double.isNaN(x) ? x : StrictMath.log(x);
        }
        long bits = Double.doubleToRawLongBits(x);
        long fraction = bits & ((1L << FRACTION_BITS) - 1);
        int step = (int) ((fraction >> (FRACTION_BITS - 8)) + 1) >> 1;
        int exponent = (int) (bits >> FRACTION_BITS) - Double.MAX_EXPONENT + ((step + STEPS / 2) >> 7);
        double centre = Double.longBitsToDouble(ONE + ((long) step << (FRACTION_BITS - 7)));
        double r = (Double.longBitsToDouble(ONE | fraction) - centre) * INVERSES[step];
        double s = r * r;
        double rest = (r * (1.0 / 3) - 0.5) + s * ((r * 0.2 - 0.25) + s * (r * (1.0 / 7) - 1.0 / 6));
        return (exponent * LN_2 + LOGS[step]) + (r + s * rest);
    }

    /** For z ≥ 0. */
    static double asinh(double z) {
        return asinh(z, asinhStart(z));
    }

    /** The u for which asinh z = ln(1 + u). It is NaN if z² overflows. */
    static double asinhStart(double z) {
        return z + z * z / (1 + Math.sqrt(1 + z * z));
    }

    /** Finishes what {@link #asinhStart} began. */
    static double asinh(double z, double u) {
        if (Double.isNaN(u)) {
            return of(z) + LN_2;
        }
        double sum = 1 + u;
        // The second term gives back what rounding took from the sum.
        return of(sum) + (u - (sum - 1)) / sum;
    }
}
