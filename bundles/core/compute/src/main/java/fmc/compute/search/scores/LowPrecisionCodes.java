package fmc.compute.search.scores;

import fmc.compute.simd.Arithmetic;

/**
 * {@link CentredCodes} with about eight good bits a value, laid out for {@link Arithmetic#shortDots}. Reading a code is
 * most of the cost of an inner product that is taken on its own, and these are half as much to read.
 *
 * @param errors for each code, a bound on the error of its score for a row of length 1
 */
record LowPrecisionCodes(int[] pairs, double[] errors) {
    static LowPrecisionCodes of(CentredCodes codes, int lanes) {
        int stride = Arithmetic.dotStride(codes.width, lanes);
        int half = Arithmetic.dotStride(codes.width, 2 * lanes) / 2;
        int[] pairs = new int[codes.size * half];
        double[] errors = new double[codes.size];
        for (int k = 0; k < codes.size; k++) {
            double square = 0;
            for (int c = 0; c < half; c += lanes) {
                square += pack(codes.rows, k * stride + 2 * c, 2 * c + lanes < stride, pairs, k * half + c, lanes);
            }
            errors[k] = 2.001 * (Math.sqrt(square) + 1.01 * Candidates.rounding(codes.width, lanes) * codes.lengths[k]);
        }
        return new LowPrecisionCodes(pairs, errors);
    }

    /** Packs two vectors of values, or one, and returns the sum of their squared errors. */
    private static double pack(float[] values, int from, boolean both, int[] pairs, int to, int lanes) {
        double square = 0;
        for (int l = 0; l < lanes; l++) {
            float first = values[from + l];
            float second = both ? values[from + lanes + l] : 0;
            int low = (Float.floatToRawIntBits(second) + 0x8000) >>> 16;
            // The low half is part of the first value too, so the high half is rounded to allow for it.
            int size = Math.max(0, Float.floatToRawIntBits(Math.abs(first)) + 0x8000 - low) & 0xFFFF0000;
            int pair = (Float.floatToRawIntBits(first) & Integer.MIN_VALUE) | size | low;
            pairs[to + l] = pair;
            double firstError = (double) first - Float.intBitsToFloat(pair);
            double secondError = (double) second - Float.intBitsToFloat(pair << 16);
            square += firstError * firstError + secondError * secondError;
        }
        return square;
    }
}
